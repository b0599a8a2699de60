#include "regalloc/problem.h"

namespace huecc::regalloc {

void Problem::Constrain(ValueId instruction, Constraint constraint,
                        std::span<const Register> fixed) {
  for (const Register reg : fixed) {
    if (reg != kNoRegister) constraint.reserved.Insert(reg);
  }
  constraint.clobbers |= constraint.reserved;
  if (constraint.result != kNoRegister) constraint.clobbers.Insert(constraint.result);
  constraint_of_.Grow(instruction) = constraints_.Add(
      {constraint, static_cast<uint32_t>(fixed_.size()), static_cast<uint32_t>(fixed.size())});
  fixed_.append_range(fixed);
}

bool Problem::IsOnlyCopied(ValueId instruction, uint32_t index) const {
  const Opcode opcode = function.opcode(instruction);
  return opcode == Opcode::kPhi || opcode == Opcode::kCopy || opcode == Opcode::kSpill ||
         FixedOperand(instruction, index) != kNoRegister ||
         (index == 0 && Has(instruction, kTied) && !Has(instruction, kCommutes));
}

// Floating-point constants lie in memory; integers and addresses have to be built in a register.
bool Problem::IsInMemory(ValueId floating) const {
  return function.Is(floating, Opcode::kHome) ||
         (function.Is(floating, Opcode::kConstant) && ClassOf(floating) == kVectorClass);
}

bool Problem::Accepts(ValueId instruction, uint32_t index, ValueId home) const {
  if (IsOnlyCopied(instruction, index)) return true;
  if (!MayBeInMemory(instruction, index) || !IsInMemory(home)) return false;
  return Has(instruction, kTied) || function.operand_count(instruction) < 2 ||
         !IsInMemory(function.operand(instruction, 1 - index));
}

ValueId Problem::AfterDefinition(ValueId value) const {
  ValueId after = function.next(value);
  while (function.Is(after, Opcode::kPhi) || function.Is(after, Opcode::kResult)) {
    after = function.next(after);
  }
  return after;
}

}  // namespace huecc::regalloc
