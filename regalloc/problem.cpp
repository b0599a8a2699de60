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
  fixed_.insert(fixed_.end(), fixed.begin(), fixed.end());
}

bool Problem::Accepts(ValueId instruction, uint32_t index, ValueId home) const {
  const Opcode opcode = function.opcode(instruction);
  if (opcode == Opcode::kPhi || opcode == Opcode::kCopy || opcode == Opcode::kSpill) return true;
  if (FixedOperand(instruction, index) != kNoRegister) return true;
  if (index == 0 && Has(instruction, kTied) && !Has(instruction, kCommutes)) return true;

  // Floating-point constants lie in memory; integers and addresses have to be built in a register.
  const auto is_memory = [&](ValueId value) {
    return function.Is(value, Opcode::kHome) ||
           (function.Is(value, Opcode::kConstant) && ClassOf(value) == kVectorClass);
  };
  if (index > 1 || !is_memory(home)) return false;
  if (Has(instruction, kTied)) return Has(instruction, kMemory1);
  if (!Has(instruction, index == 0 ? kMemory0 : kMemory1)) return false;
  return function.operand_count(instruction) < 2 ||
         !is_memory(function.operand(instruction, 1 - index));
}

ValueId Problem::AfterDefinition(ValueId value) const {
  ValueId after = function.next(value);
  while (function.Is(after, Opcode::kPhi) || function.Is(after, Opcode::kResult)) {
    after = function.next(after);
  }
  return after;
}

}  // namespace huecc::regalloc
