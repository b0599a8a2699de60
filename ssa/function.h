// A function: a control-flow graph of blocks, each a list of instructions, in dense tables.
//
// - The entry block has no predecessors. Each block ends in exactly one terminator.
// - Two blocks are joined by at most one edge. Operand i of a phi comes from predecessor i, and the
//   edge operations below keep that true.
// - There are no use lists. Replace() leaves a forwarding address that operand reads follow.
// - Creating an instruction, a constant or an edge invalidates the spans and references that the
//   accessors have returned. IDs stay valid until Compact().
#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <vector>

#include "ssa/instruction.h"
#include "support/bits.h"
#include "support/interner.h"

namespace huecc::ssa {

using DebugVariableId = Id<struct DebugVariableTag>;

// Memory in the frame that lasts for the whole call.
struct Slot {
  uint64_t size = 0;
  uint32_t alignment = 1;
  NameId name;  // the source variable, if any
  // For -g: the variable that the slot always holds the value of, and which inlined copy of it.
  DebugVariableId variable;
  InlineSiteId inlined_at;
};

// The edges on one side of a block. Each also says where it stands in the list at its other end, so
// that an edge can be found from whichever end has fewer.
struct EdgeList {
  ListId blocks;
  ListId far_indices;
};

struct Block {
  ValueId first;
  ValueId last;
  EdgeList predecessors;
  EdgeList successors;
  SymbolId label;  // set if the block's address is taken; such a block is never cloned or merged
  bool is_removed = false;
};

class Function {
 public:
  // Makes an empty entry block.
  Function(SymbolId symbol, SignatureId signature);

  SymbolId symbol;
  SignatureId signature;
  SourceLocation location;
  // Calls setjmp or its kin: is never inlined, shares no stack slots and makes no tail calls.
  bool calls_returns_twice = false;
  uint64_t restrict_parameters = 0;  // bit i: parameter i is a `restrict` pointer
  IdVector<SlotId, Slot> slots;      // one that no instruction refers to takes no room
  IdVector<InlineSiteId, InlineSite> inline_sites;
  std::vector<SymbolId> labels;  // all that SetLabel has seen, since data may outlive their blocks

  // --- Reading values ---

  uint32_t value_count() const { return instructions_.size(); }
  // Those that are in a block. Takes a walk over all of them.
  uint32_t CountInstructions() const;
  const Instruction& operator[](ValueId value) const { return instructions_[value]; }
  Instruction& operator[](ValueId value) { return instructions_[value]; }
  Opcode opcode(ValueId value) const { return instructions_[value].opcode; }
  Type type(ValueId value) const { return instructions_[value].type; }
  bool Is(ValueId value, Opcode wanted) const { return opcode(value) == wanted; }
  bool IsFloating(ValueId value) const { return ssa::IsFloating(opcode(value)); }
  template <typename T>
  T payload(ValueId value) const {
    return instructions_[value].payload.As<T>();
  }

  uint32_t operand_count(ValueId value) const { return operands_.size((*this)[value].operands); }
  ValueId operand(ValueId value, uint32_t index) const {
    assert(index < operand_count(value));
    return Resolve(operands_[(*this)[value].operands][index]);
  }
  std::span<const ValueId> operands(ValueId value) const {
    const std::span<ValueId> list = operands_[(*this)[value].operands];
    if (has_forwards_) {
      for (ValueId& operand : list) operand = Resolve(operand);
    }
    return list;
  }
  // What stands for `value` now, after any replacements.
  ValueId Resolve(ValueId value) const {
    while (has_forwards_ && Is(value, Opcode::kForward)) value = payload<ValueId>(value);
    return value;
  }

  // None for a floating value, and for one that is not, or no longer, placed.
  BlockId block_of(ValueId value) const { return links_[value].block; }
  ValueId next(ValueId value) const { return links_[value].next; }
  ValueId previous(ValueId value) const { return links_[value].previous; }
  Origin origin(ValueId value) const { return notes_[value].origin; }
  NameId name(ValueId value) const { return notes_[value].name; }  // the source variable, for dumps
  void set_origin(ValueId value, Origin origin) { notes_[value].origin = origin; }
  void set_name(ValueId value, NameId name) { notes_[value].name = name; }

  // Rewrites all operands that have been replaced, which makes later reads faster.
  void ResolveForwards();

  // --- Floating values ---

  ValueId Integer(Type type, int64_t value);  // wraps `value` to the type
  ValueId Float(Type type, long double value);
  ValueId Constant(Type type, Uint128 bits);  // of any type, from its bytes in memory
  ValueId Undefined(Type type) { return Intern(Opcode::kUndefined, type, {}); }
  ValueId AddressOf(SymbolId global) {
    return Intern(Opcode::kGlobal, kAddressType, Payload::Of(global));
  }
  ValueId AddressOf(SlotId slot) { return Intern(Opcode::kSlot, kAddressType, Payload::Of(slot)); }
  ValueId ContentsOf(SlotId slot, Type type) {
    return Intern(Opcode::kHome, type, Payload::Of(slot));
  }
  // The equal of `value`, a constant, undef or global of `other`, in this function.
  ValueId Import(const Function& other, ValueId value);

  // The value of an integer constant, sign-extended from its type.
  std::optional<int64_t> AsInteger(ValueId value) const {
    if (!Is(value, Opcode::kConstant) || !IsInteger(type(value))) return std::nullopt;
    return payload<int64_t>(value);
  }
  long double FloatValue(ValueId constant) const;
  Uint128 ConstantBits(ValueId constant) const;  // zero-extended

  // --- Editing instructions ---

  // Makes an instruction that is in no block yet. Most code wants a Builder instead.
  ValueId Create(Opcode opcode, Type type, std::span<const ValueId> operands, Payload payload = {},
                 Flags flags = {}, Origin origin = {});
  ValueId Create(Opcode opcode, Type type, std::initializer_list<ValueId> operands,
                 Payload payload = {}, Flags flags = {}, Origin origin = {}) {
    return Create(opcode, type, std::span(operands), payload, flags, origin);
  }
  // Places `value` in `block` before `position`, or at the end if that is none.
  void Insert(ValueId value, BlockId block, ValueId position);
  void Append(ValueId value, BlockId block) { Insert(value, block, {}); }
  void InsertBefore(ValueId value, ValueId position) {
    Insert(value, block_of(position), position);
  }
  // Makes a phi at the start of `block`, with `initial` for each predecessor.
  ValueId AddPhi(BlockId block, Type type, ValueId initial);
  // Takes `value` out of its block, so that it can be placed elsewhere.
  void Unlink(ValueId value);
  // Deletes an instruction that nothing live uses.
  void Remove(ValueId value);
  // Deletes an instruction, and makes all its uses read `replacement`. Takes constant time.
  void Replace(ValueId value, ValueId replacement);

  void SetOperand(ValueId value, uint32_t index, ValueId operand) {
    operands_[(*this)[value].operands][index] = operand;
  }
  void SetOperands(ValueId value, std::span<const ValueId> operands);
  void SetOperands(ValueId value, std::initializer_list<ValueId> operands) {
    SetOperands(value, std::span(operands));
  }
  void AppendOperand(ValueId value, ValueId operand) {
    operands_.Append((*this)[value].operands, operand);
  }

  CaseList AddCases(std::span<const SwitchCase> cases);
  std::span<const SwitchCase> cases(ValueId switch_instruction) const {
    const auto [first, count] = payload<CaseList>(switch_instruction);
    return std::span(cases_).subspan(first, count);
  }

  // --- Reading blocks ---

  static constexpr BlockId entry() { return BlockId(0); }
  uint32_t block_count() const { return blocks_.size(); }
  // Includes removed blocks, which are empty. Analyses::order() lists just the reachable ones.
  IdRange<BlockId> block_ids() const { return blocks_.ids(); }
  const Block& operator[](BlockId block) const { return blocks_[block]; }
  ValueId terminator(BlockId block) const { return blocks_[block].last; }
  ValueId FirstAfterPhis(BlockId block) const;
  std::span<const BlockId> predecessors(BlockId block) const {
    return edges_[blocks_[block].predecessors.blocks];
  }
  std::span<const BlockId> successors(BlockId block) const {
    return edges_[blocks_[block].successors.blocks];
  }
  uint32_t PredecessorIndex(BlockId block, BlockId predecessor) const;
  uint32_t SuccessorIndex(BlockId block, BlockId successor) const;
  bool HasEdge(BlockId from, BlockId to) const;
  // The operand that `phi` takes from `predecessor`.
  ValueId Incoming(ValueId phi, BlockId predecessor) const {
    return operand(phi, PredecessorIndex(block_of(phi), predecessor));
  }

  // Walks over a block. The loop's body may remove, replace or move the current instruction, but
  // not the one that comes next. What it inserts next to the current one is not visited.
  enum class Walk : uint8_t { kForward, kBackward, kPhis };
  template <Walk kWalk>
  class Cursor;
  Cursor<Walk::kForward> instructions(BlockId block) const;
  Cursor<Walk::kBackward> instructions_reversed(BlockId block) const;
  Cursor<Walk::kPhis> phis(BlockId block) const;

  // --- Editing the graph (edges.cpp) ---

  BlockId AddBlock();
  void SetLabel(BlockId block, SymbolId label);
  void MoveLabel(BlockId from, BlockId to) {
    blocks_[to].label = std::exchange(blocks_[from].label, {});
  }
  // Appends to the successors of `from`. The phis of `to` get undef for the new, last predecessor.
  void AddEdge(BlockId from, BlockId to);
  // Makes the edge from `from` to `old_target` lead to `new_target`, whose phis get undef for it.
  // If `from` already leads there, the two edges become one and the phis stay as they are; a
  // branch or switch with one target left becomes a jump. Only they and jumps can be redirected.
  void RedirectEdge(BlockId from, BlockId old_target, BlockId new_target);
  // Puts a new block, holding only a jump, on an edge.
  BlockId SplitEdge(BlockId from, BlockId to);
  // Replaces the terminator with a jump to `kept`, one of the successors, and drops the others.
  void KeepOnlySuccessor(BlockId block, BlockId kept);
  // Deletes the terminator and the edges out, leaving the block open for a new one.
  void RemoveTerminator(BlockId block);
  // Moves `position`, all after it, and the edges out to a new block, leaving the old one open.
  BlockId SplitBlockBefore(ValueId position);
  // Gives the edges out of `from` to `to`, which has none. The successors' phis stay as they are.
  void TransferSuccessors(BlockId from, BlockId to);
  // Appends the only successor of `block`, which has no other predecessor, to `block`.
  void MergeSuccessorInto(BlockId block);
  // Deletes the blocks that the entry does not reach, and returns whether there were any.
  bool RemoveUnreachableBlocks();

  // Changes whenever a block or an edge does, so that cached analyses can tell.
  uint32_t cfg_version() const { return cfg_version_; }

  // Renumbers values and blocks densely, the blocks in `order`, which starts with the entry and
  // holds all that are not removed. Afterwards reading the function writes nothing, so several
  // threads may do it.
  void Compact(std::span<const BlockId> order);

 private:
  struct Links {
    BlockId block;
    ValueId previous;
    ValueId next;
  };
  struct Notes {
    Origin origin;
    NameId name;
  };

  ValueId Intern(Opcode opcode, Type type, Payload payload);
  ValueId& FindInterned(Opcode opcode, Type type, Payload payload);
  using EdgeIndex = Id<struct EdgeIndexTag>;
  using Side = EdgeList Block::*;
  uint32_t FindEdge(BlockId block, Side side, BlockId other) const;
  uint32_t FarIndex(BlockId block, Side side, uint32_t index) const;
  uint32_t AddEnd(BlockId block, Side side);
  void RemoveEnd(BlockId block, Side side, uint32_t index);
  void Join(BlockId from, uint32_t successor_index, BlockId to, uint32_t predecessor_index);
  void Attach(BlockId from, uint32_t successor_index, BlockId to);
  void Detach(BlockId from, uint32_t successor_index);
  void MergeSwitchEdges(BlockId block, uint32_t dropped, uint32_t kept);

  IdVector<ValueId, Instruction> instructions_;
  IdVector<ValueId, Links> links_;
  IdVector<ValueId, Notes> notes_;
  IdVector<BlockId, Block> blocks_;
  mutable ListPool<ValueId> operands_;  // reads shorten forwarding chains
  ListPool<BlockId> edges_;
  ListPool<EdgeIndex> far_indices_;
  std::vector<SwitchCase> cases_;
  std::vector<Uint128> wide_constants_;  // f80 and v128, which do not fit a payload
  std::vector<ValueId> interned_;        // the floating values, as an open-addressed hash set
  uint32_t interned_count_ = 0;
  uint32_t cfg_version_ = 0;
  bool has_forwards_ = false;
};

template <Function::Walk kWalk>
class Function::Cursor {
 public:
  Cursor(const Function& function, ValueId start) : function_(&function), upcoming_(start) {
    ++*this;
  }
  Cursor begin() const { return *this; }
  std::default_sentinel_t end() const { return {}; }

  ValueId operator*() const { return current_; }
  void operator++() {
    current_ = upcoming_;
    if (!current_) return;
    upcoming_ =
        kWalk == Walk::kBackward ? function_->previous(current_) : function_->next(current_);
  }
  bool operator==(std::default_sentinel_t) const {
    return !current_ || (kWalk == Walk::kPhis && !function_->Is(current_, Opcode::kPhi));
  }

 private:
  const Function* function_;
  ValueId current_;
  ValueId upcoming_;
};

inline Function::Cursor<Function::Walk::kForward> Function::instructions(BlockId block) const {
  return {*this, blocks_[block].first};
}
inline Function::Cursor<Function::Walk::kBackward> Function::instructions_reversed(
    BlockId block) const {
  return {*this, blocks_[block].last};
}
inline Function::Cursor<Function::Walk::kPhis> Function::phis(BlockId block) const {
  return {*this, blocks_[block].first};
}

}  // namespace huecc::ssa
