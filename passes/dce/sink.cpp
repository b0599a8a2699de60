// dce.sink: moves a computation down to where it is used, if that runs less often. Then the paths
// that do not need it neither compute it nor hold it in a register.
//   t = a * b; if (rare) use(t);  =>  if (rare) use(a * b);
#include "passes/edit/edges.h"
#include "passes/steps.h"

namespace huecc::passes {
namespace {

class Sinker {
 public:
  explicit Sinker(Context& context)
      : context_(context),
        function_(context.function),
        loops_(context.analyses.loops()),
        dominators_(context.analyses.dominators()),
        needed_in_(function_.value_count()),
        is_clean_(function_.block_count()) {}

  bool Run() {
    const std::span<const BlockId> blocks = context_.analyses.order().blocks();
    for (const BlockId block : blocks) NotePhisAndWrites(block);
    // Users come before what they use, so a whole expression moves in one sweep.
    for (size_t index = blocks.size(); index-- > 0;) SweepBlock(blocks[index]);
    return changed_;
  }

 private:
  void NoteUse(ValueId value, BlockId block) {
    if (function_.IsFloating(value)) return;
    BlockId& needed = needed_in_[value];
    if (needed == function_.block_of(value)) return;
    needed = needed ? dominators_.CommonDominator(needed, block) : block;
  }

  void NotePhisAndWrites(BlockId block) {
    is_clean_[block] = true;
    for (const ValueId value : function_.instructions(block)) {
      if (IsBarrier(value)) is_clean_[block] = false;
      if (!function_.Is(value, kPhi)) continue;
      uint32_t index = 0;
      for (const ValueId operand : function_.operands(value))
        NoteUse(operand, function_.predecessors(block)[index++]);
    }
  }

  bool IsBarrier(ValueId value) const {
    return HasTrait(function_.opcode(value), kWritesMemory) || !function_[value].flags.is_plain();
  }

  // The results of an `asm goto` open its successors.
  ValueId FirstFreePlace(BlockId block) const {
    ValueId place = function_.FirstAfterPhis(block);
    while (function_.Is(place, kResult)) place = function_.next(place);
    return place;
  }

  void SweepBlock(BlockId block) {
    bool is_written_later = false;
    for (const ValueId value : function_.instructions_reversed(block)) {
      const Opcode opcode = function_.opcode(value);
      if (opcode == kPhi) break;
      is_written_later |= IsBarrier(value);
      const bool is_movable = opcode == kLoad
                                  ? !is_written_later
                                  : !HasTrait(opcode, kPinned | kWritesMemory | kTerminator);
      const BlockId target = is_movable ? ChooseBlock(value, block) : block;
      if (target != block) {
        function_.Unlink(value);
        function_.InsertBefore(value, FirstFreePlace(target));
        changed_ = true;
      }
      for (const ValueId operand : function_.operands(value)) NoteUse(operand, target);
    }
  }

  // The lowest block on the way to the uses that is in no further loop, and is the first of a
  // branch's arms: a join may run just as often, and would only keep the operands alive longer.
  BlockId ChooseBlock(ValueId value, BlockId home) const {
    constexpr uint32_t kMaxDistance = 24;
    const BlockId needed = needed_in_[value];
    if (!needed || needed == home ||
        dominators_.depth(needed) > dominators_.depth(home) + kMaxDistance)
      return home;
    const bool is_load = function_.Is(value, kLoad);
    BlockId best;
    for (BlockId block = needed; block != home; block = dominators_.parent(block)) {
      const bool is_arm = function_.predecessors(block).size() == 1 && !function_[block].label;
      if (is_load && !is_clean_[block]) best = {};
      if (is_load && !is_arm) best = {};
      const LoopId loop = loops_.loop_of(block);
      if (!best && is_arm && (!loop || loops_.Contains(loop, home))) best = block;
    }
    return best ? best : home;
  }

  Context& context_;
  Function& function_;
  const LoopForest& loops_;
  const DominatorTree& dominators_;
  IdVector<ValueId, BlockId> needed_in_;  // the lowest block that dominates all the uses
  IdVector<BlockId, uint8_t> is_clean_;   // of writes
  bool changed_ = false;
};

// Makes room for what a loop computes only to hand it to a phi outside.
bool SplitExits(Context& context) {
  Function& function = context.function;
  const LoopForest& loops = context.analyses.loops();
  std::vector<std::pair<BlockId, BlockId>> exits;
  for (const BlockId block : loops.blocks()) {
    if (!HasPhis(function, block)) continue;
    for (uint32_t index = 0; index < function.predecessors(block).size(); ++index) {
      const BlockId source = function.predecessors(block)[index];
      const LoopId loop = loops.loop_of(source);
      if (!loop || loops.Contains(loop, block) ||
          !function.Is(function.terminator(source), kBranch))
        continue;
      for (const ValueId phi : function.phis(block)) {
        const ValueId value = function.operand(phi, index);
        if (function.IsFloating(value) || HasTrait(function.opcode(value), kAnyEffect) ||
            !loops.Contains(loop, function.block_of(value))) {
          continue;
        }
        exits.emplace_back(source, block);
        break;
      }
    }
  }
  for (const auto& [source, block] : exits) function.SplitEdge(source, block);
  return !exits.empty();
}

}  // namespace

bool SinkValues(Context& context) {
  if (context.function.block_count() == 1) return false;
  const bool split = SplitExits(context);
  return Sinker(context).Run() || split;
}

}  // namespace huecc::passes
