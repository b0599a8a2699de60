#include "codegen/emit/frame.h"

#include "support/errors.h"

namespace huecc::codegen {
namespace {

constexpr int64_t kRedZoneSize = 128;
constexpr int64_t kLargestFrame = (int64_t{1} << 30) - 1;
constexpr int kMostPrologues = 3;
constexpr float kLeastQuickExitShare = 0.08F;
constexpr int kMostFramelessInstructions = 80;

// Grows the set of blocks that need the frame until each path enters it once and never leaves, and
// each block that it is entered at has one predecessor. Gives up and takes all if that is too
// often.
void CloseFramedRegion(const Function& function, std::span<const BlockId> blocks,
                       IdVector<BlockId, uint8_t>& is_framed) {
  std::vector<BlockId> pending;
  const auto add = [&](BlockId block) {
    if (!std::exchange(is_framed[block], true)) pending.push_back(block);
  };
  if (!is_framed[Function::entry()]) {
    std::ranges::copy_if(blocks, std::back_inserter(pending),
                         [&](BlockId block) { return is_framed[block]; });
  }
  while (!pending.empty()) {
    const BlockId block = pending.back();
    pending.pop_back();
    for (const BlockId successor : function.successors(block)) add(successor);
    for (const BlockId predecessor : function.predecessors(block)) {
      if (function.successors(predecessor).size() == 1) add(predecessor);
    }
  }
  const auto is_entrance = [&](BlockId block) {
    return is_framed[block] && block != Function::entry() &&
           !is_framed[function.predecessors(block)[0]];
  };
  if (is_framed[Function::entry()] || std::ranges::count_if(blocks, is_entrance) > kMostPrologues) {
    is_framed.assign(is_framed.size(), true);
  }
}

bool IsOwnSlot(const MachineFunction& machine, ValueId operand) {
  const Function& function = machine.function;
  return (function.Is(operand, Opcode::kSlot) || function.Is(operand, Opcode::kHome)) &&
         !machine.IsIncoming(function.payload<SlotId>(operand));
}

// Whatever registers and slots it may be given.
bool AlwaysNeedsFrame(const MachineFunction& machine, const regalloc::Problem& problem,
                      ValueId instruction) {
  const regalloc::Constraint* constraint = problem.constraint(instruction);
  const MachineOpcode opcode = machine.opcode(instruction);
  return (constraint && constraint->is_call) || opcode == MachineOpcode::kAsm ||
         opcode == MachineOpcode::kAsmGoto;
}

Instruction AdjustStack(Mnemonic mnemonic, int64_t amount) {
  return {mnemonic, 8, {Register::kRsp, Operand::Immediate(amount)}};
}

}  // namespace

IdVector<BlockId, uint8_t> FindFramelessBlocks(const MachineFunction& machine,
                                               const regalloc::Problem& problem) {
  const Function& function = machine.function;
  if (!machine.options.optimize || machine.options.prefers_size || machine.has_frame_pointer ||
      !machine.has_calls)
    return {};
  IdVector<BlockId, uint8_t> is_framed(function.block_count());
  IdVector<BlockId, int> lengths(function.block_count());
  for (const BlockId block : problem.loops.blocks()) {
    for (const ValueId instruction : function.instructions(block)) {
      ++lengths[block];
      is_framed[block] = AlwaysNeedsFrame(machine, problem, instruction) ||
                         std::ranges::any_of(function.operands(instruction), [&](ValueId operand) {
                           return IsOwnSlot(machine, operand);
                         });
      if (is_framed[block]) break;
    }
    if (is_framed[Function::entry()]) return {};
  }
  CloseFramedRegion(function, problem.loops.blocks(), is_framed);

  float quick_exits = 0;
  int length = 0;
  IdVector<BlockId, uint8_t> is_frameless(function.block_count());
  for (const BlockId block : problem.loops.blocks()) {
    if (is_framed[block]) continue;
    is_frameless[block] = true;
    length += lengths[block];
    if (function.successors(block).empty()) quick_exits += problem.frequencies[block];
  }
  if (quick_exits < kLeastQuickExitShare || length > kMostFramelessInstructions) return {};
  return is_frameless;
}

Frame::Frame(const MachineFunction& machine, const regalloc::Problem& problem,
             const regalloc::Allocation& allocation)
    : machine_(machine),
      is_framed_(machine.function.block_count()),
      is_used_(machine.function.slots.size()),
      offsets_(machine.function.slots.size()) {
  FindNeeds(problem, allocation);
  is_framed_[Function::entry()] |= machine.has_frame_pointer || !machine.options.optimize;
  CloseFramedRegion(machine.function, problem.loops.blocks(), is_framed_);
  PlaceSlots();
}

void Frame::FindNeeds(const regalloc::Problem& problem, const regalloc::Allocation& allocation) {
  const Function& function = machine_.function;
  RegisterSet written;
  for (const BlockId block : problem.loops.blocks()) {
    RegisterSet written_here;
    bool needs_frame = false;
    const auto note = [&](regalloc::Location location) {
      if (location.is_register()) return written_here.Insert(location.reg());
      const bool is_address =
          location.is_constant() && function.Is(location.constant(), Opcode::kSlot);
      if (!location.is_slot() && !is_address) return;
      const SlotId slot =
          is_address ? function.payload<SlotId>(location.constant()) : location.slot();
      if (!machine_.IsIncoming(slot)) is_used_[slot] = true;
      needs_frame |= is_used_[slot];
    };
    for (const ValueId instruction : function.instructions(block)) {
      if (regalloc::Allocation::IsDoneByMoves(function.opcode(instruction))) continue;
      for (const regalloc::Move& move : allocation.MovesBefore(instruction)) {
        note(move.to);
        note(move.from);
      }
      if (function.type(instruction) != Type::kVoid) note(allocation.OfResult(instruction));
      for (const ValueId operand : function.operands(instruction)) {
        if (function.IsFloating(operand)) note(allocation.Of(operand));
      }
      if (const regalloc::Constraint* constraint = problem.constraint(instruction))
        written_here |= constraint->clobbers;
      needs_frame |= AlwaysNeedsFrame(machine_, problem, instruction);
    }
    is_framed_[block] = needs_frame || !(written_here & kCalleeSaved).empty();
    written |= written_here;
  }
  if (machine_.has_frame_pointer) saved_.push_back(Register::kRbp);
  for (const regalloc::Register reg : written& kCalleeSaved) saved_.push_back(RegisterOf(reg));
}

// The small slots go nearest the register that addresses them, where offsets take one byte.
void Frame::PlaceSlots() {
  const auto& slots = machine_.function.slots;
  std::vector<SlotId> order;
  for (const SlotId slot : slots.ids()) {
    if (machine_.IsIncoming(slot)) offsets_[slot] = *machine_.incoming_offsets[slot];
    if (is_used_[slot] && slot != machine_.outgoing) order.push_back(slot);
  }
  const bool is_small_first = machine_.has_frame_pointer && !machine_.canary;
  std::ranges::sort(order, {}, [&](SlotId slot) {
    const auto size = static_cast<int64_t>(slots[slot].size);
    return std::tuple(slot != machine_.canary, is_small_first ? size : -size, slot);
  });

  size_ = pushed_size();
  for (const SlotId slot : order) {
    if (slots[slot].size > static_cast<uint64_t>(kLargestFrame - size_)) {
      throw FatalError("the local variables of '" +
                       std::string(machine_.module.NameOf(machine_.function.symbol)) +
                       "' take more than 1 GiB");
    }
    size_ = AlignUp(size_ + slots[slot].size, slots[slot].alignment);
    offsets_[slot] = -size_;
  }
  if (machine_.outgoing) outgoing_size_ = AlignUp(slots[machine_.outgoing].size, kStackAlignment);
  const bool is_leaf = !machine_.has_calls && !machine_.has_dynamic_stack;
  if (is_leaf && machine_.options.uses_red_zone && size_ - pushed_size() <= kRedZoneSize) {
    size_ = pushed_size();
  } else {
    size_ = AlignUp(size_, is_leaf ? 8 : kStackAlignment) + outgoing_size_;
  }
}

bool Frame::Begins(BlockId block) const {
  return is_framed_[block] &&
         (block == Function::entry() || !is_framed_[machine_.function.predecessors(block)[0]]);
}

Operand Frame::AddressOf(SlotId slot, int64_t displacement) const {
  if (slot == machine_.outgoing) return Operand::Memory(Register::kRsp, displacement);
  if (machine_.has_frame_pointer)
    return Operand::Memory(Register::kRbp, offsets_[slot] + 16 + displacement);
  return Operand::Memory(Register::kRsp, offsets_[slot] + (is_set_up_ ? size_ : 8) + displacement);
}

void Frame::EnterBlock(BlockId block, FunctionWriter& out) {
  const bool finds_frame = is_framed_[block] && !Begins(block);
  if (is_set_up_ != finds_frame && size_ != 8) {
    out.Emit(finds_frame && machine_.has_frame_pointer ? Cfi::DefineCfa(Register::kRbp, 16)
                                                       : Cfi::CfaOffset(finds_frame ? size_ : 8));
  }
  is_set_up_ = finds_frame;
  if (are_saves_described_ != finds_frame) DescribeSaves(out, finds_frame);
  if (Begins(block)) EmitPrologue(out);
}

void Frame::DescribeSaves(FunctionWriter& out, bool are_saved) {
  int64_t offset = -8;
  for (const Register reg : saved_)
    out.Emit(are_saved ? Cfi::Saved(reg, offset -= 8) : Cfi::Restored(reg));
  are_saves_described_ = are_saved;
}

void Frame::EmitPrologue(FunctionWriter& out) {
  int64_t depth = 8;
  for (const Register reg : saved_) {
    const bool is_frame_pointer = machine_.has_frame_pointer && reg == Register::kRbp;
    out.Note(Event::kSave);
    out.Emit({Mnemonic::kPush, 8, {reg}});
    depth += 8;
    if (!machine_.has_frame_pointer || is_frame_pointer) out.Emit(Cfi::CfaOffset(depth));
    out.Emit(Cfi::Saved(reg, -depth));
    if (!is_frame_pointer) continue;
    out.Emit({Mnemonic::kMov, 8, {Register::kRbp, Register::kRsp}});
    out.Emit(Cfi::CfaRegister(Register::kRbp));
  }
  const int64_t rest = size_ - depth;
  if (rest >= kPageSize) EmitProbes(out);
  if (rest % kPageSize != 0) out.Emit(AdjustStack(Mnemonic::kSub, rest % kPageSize));
  if (rest != 0 && !machine_.has_frame_pointer) out.Emit(Cfi::CfaOffset(size_));
  is_set_up_ = are_saves_described_ = true;
}

// Lowers the stack pointer a page at a time, down to r11. A shrink-wrapped prologue may come where
// r11 is in use, so its value waits in the scratch register.
void Frame::EmitProbes(FunctionWriter& out) const {
  const int64_t whole_pages = (size_ - pushed_size()) / kPageSize * kPageSize;
  const Label again = out.NewLabel();
  out.Emit({Mnemonic::kMovq, 0, {kMoveScratch, Register::kR11}});
  out.Emit({Mnemonic::kLea, 8, {Register::kR11, Operand::Memory(Register::kRsp, -whole_pages)}});
  if (!machine_.has_frame_pointer)
    out.Emit(Cfi::DefineCfa(Register::kR11, pushed_size() + whole_pages));
  out.Define(again);
  out.Emit(AdjustStack(Mnemonic::kSub, kPageSize));
  EmitStackProbe(out);
  out.Emit({Mnemonic::kCmp, 8, {Register::kRsp, Register::kR11}});
  out.Emit({Mnemonic::kJcc, 0, {Operand::Target(again)}, Condition::kNotEqual});
  if (!machine_.has_frame_pointer) out.Emit(Cfi::CfaRegister(Register::kRsp));
  out.Emit({Mnemonic::kMovq, 0, {Register::kR11, kMoveScratch}});
}

// The popped registers stay in the red zone, so their entries in the unwind table remain true.
void Frame::EmitEpilogue(FunctionWriter& out) {
  if (!std::exchange(is_set_up_, false)) return;
  int64_t depth = pushed_size();
  if (machine_.has_frame_pointer && saved_.size() == 1 &&
      (size_ != depth || machine_.has_dynamic_stack)) {
    out.Note(Event::kRestore);
    out.Emit({Mnemonic::kLeave});
    out.Emit(Cfi::DefineCfa(Register::kRsp, 8));
    return;
  }
  if (machine_.has_dynamic_stack) {
    out.Emit({Mnemonic::kLea, 8, {Register::kRsp, Operand::Memory(Register::kRbp, 16 - depth)}});
  } else if (size_ != depth) {
    out.Emit(AdjustStack(Mnemonic::kAdd, size_ - depth));
    if (!machine_.has_frame_pointer) out.Emit(Cfi::CfaOffset(depth));
  }
  for (size_t index = saved_.size(); index-- > 0;) {
    out.Note(Event::kRestore);
    out.Emit({Mnemonic::kPop, 8, {saved_[index]}});
    depth -= 8;
    if (!machine_.has_frame_pointer) out.Emit(Cfi::CfaOffset(depth));
  }
  if (machine_.has_frame_pointer) out.Emit(Cfi::DefineCfa(Register::kRsp, 8));
}

void EmitStackProbe(FunctionWriter& out) {
  out.Emit({Mnemonic::kOr, 8, {Operand::Memory(Register::kRsp), Operand::Immediate(0)}});
}

}  // namespace huecc::codegen
