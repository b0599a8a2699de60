// SSA destruction: phis, and the copies that fixed and tied operands imply, become parallel copies.
#include "regalloc/allocation.h"

#include <optional>

#include "regalloc/copy_trace.h"
#include "regalloc/parallel_copy.h"

namespace huecc::regalloc {

class Allocation::Sequencer {
 public:
  Sequencer(Allocation& allocation, Problem& problem)
      : allocation_(allocation), problem_(problem), function_(problem.function) {
    constexpr unsigned kLargestValue = SizeOf(ssa::Type::kV128);
    spare_ = Location::InSlot(function_.slots.Add({kLargestValue, kLargestValue}));
    if (problem.steps()) trace_.emplace(problem, allocation, spare_);
    for (const BlockId block : problem.loops.blocks()) SequenceBlock(block);
  }

 private:
  void SequenceBlock(BlockId block) {
    uint32_t first = allocation_.moves_.size();
    for (const ValueId instruction : function_.instructions(block)) {
      const Opcode opcode = function_.opcode(instruction);
      if (opcode == Opcode::kPhi) continue;
      if (opcode == Opcode::kResult) {
        CopyResultOut(instruction);  // together with the results before it
        continue;
      }
      const CopyGroup group =
          opcode == Opcode::kCopy ? function_.payload<CopyGroup>(instruction) : 0;
      if (std::exchange(group_, group) != group || group == 0) Flush(instruction);
      if (opcode == Opcode::kCopy) {
        Transfer(instruction, function_.operand(instruction, 0));
      } else if (opcode == Opcode::kSpill) {
        Transfer(function_.operand(instruction, 0), function_.operand(instruction, 1));
      } else {
        if (instruction == function_.terminator(block)) CopyPhis(block);
        CopyOperandsIn(instruction);
        Flush(instruction);
        const uint32_t end = allocation_.moves_.size();
        allocation_.ranges_[instruction] = {first, end - first};
        first = end;
        CopyResultOut(instruction);
      }
    }
  }

  void Transfer(ValueId to, ValueId from) {
    if (!function_.Is(from, Opcode::kUndefined))
      Add(allocation_.Of(to), allocation_.Of(from), function_.type(to));
  }

  void CopyPhis(BlockId block) {
    for (const BlockId successor : function_.successors(block)) {
      for (const ValueId phi : function_.phis(successor)) {
        Copy(allocation_.Of(phi), function_.Incoming(phi, block), function_.type(phi), phi);
      }
    }
  }

  void CopyOperandsIn(ValueId instruction) {
    if (problem_.Has(instruction, kTied)) {
      const Location result = allocation_.Of(instruction);
      const ValueId first = function_.operand(instruction, 0);
      if (problem_.Has(instruction, kCommutes)) {
        const ValueId second = function_.operand(instruction, 1);
        if (allocation_.Of(second) == result) {
          function_.SetOperand(instruction, 0, second);
          function_.SetOperand(instruction, 1, first);
        }
      }
      Copy(result, function_.operand(instruction, 0), function_.type(instruction));
    }
    if (!problem_.constraint(instruction)) return;
    for (uint32_t index = 0; index < function_.operand_count(instruction); ++index) {
      const Register fixed = problem_.FixedOperand(instruction, index);
      const ValueId operand = function_.operand(instruction, index);
      if (fixed != kNoRegister) Copy(Location::InRegister(fixed), operand, function_.type(operand));
    }
  }

  void CopyResultOut(ValueId instruction) {
    const Register fixed = problem_.FixedResult(instruction);
    if (fixed == kNoRegister || function_.type(instruction) == ssa::Type::kVoid) return;
    if (trace_)
      trace_->Add(allocation_.Of(instruction), Location::InRegister(fixed), instruction, {});
    Add(allocation_.Of(instruction), Location::InRegister(fixed), function_.type(instruction));
  }

  void Copy(Location to, ValueId from, ssa::Type type, ValueId phi = {}) {
    if (function_.Is(from, Opcode::kUndefined)) return;
    if (trace_) trace_->Add(to, allocation_.Of(from), from, phi);
    Add(to, allocation_.Of(from), type);
  }

  void Add(Location to, Location from, ssa::Type type) {
    copy_.Add(to, from, type);
    if (problem_.statistics && to.is_register() && from.is_register())
      problem_.statistics->Add(to == from ? "regalloc.copies_coalesced" : "regalloc.copies_left",
                               1);
  }

  void Flush(ValueId before) {
    const size_t first = allocation_.moves_.size();
    copy_.Sequence(spare_, allocation_.moves_);
    if (trace_) trace_->End(before, std::span(allocation_.moves_).subspan(first));
  }

  Allocation& allocation_;
  const Problem& problem_;
  ssa::Function& function_;

  ParallelCopy copy_;
  Location spare_;
  CopyGroup group_ = 0;
  std::optional<CopyTrace> trace_;
};

Allocation::Allocation(Problem& problem, Assignment registers)
    : problem_(problem), registers_(std::move(registers)), ranges_(problem.function.value_count()) {
  const Sequencer sequencer(*this, problem);
}

Location Allocation::Of(ValueId value) const {
  if (registers_[value] != kNoRegister) return Location::InRegister(registers_[value]);
  if (const ValueId home = problem_.born_in.GetOrDefault(value)) value = home;
  if (!problem_.function.Is(value, Opcode::kHome)) return Location::OfConstant(value);
  return Location::InSlot(problem_.RoomOf(problem_.function.payload<SlotId>(value)));
}

Location Allocation::OfOperand(ValueId instruction, uint32_t index) const {
  if (index == 0 && problem_.Has(instruction, kTied)) return Of(instruction);
  const Register fixed = problem_.FixedOperand(instruction, index);
  return fixed != kNoRegister ? Location::InRegister(fixed)
                              : Of(problem_.function.operand(instruction, index));
}

Location Allocation::OfResult(ValueId instruction) const {
  const Register fixed = problem_.FixedResult(instruction);
  return fixed != kNoRegister ? Location::InRegister(fixed) : Of(instruction);
}

}  // namespace huecc::regalloc
