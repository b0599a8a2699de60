#include "codegen/machine/registers.h"

#include "codegen/assembler/syntax.h"

namespace huecc::codegen {

regalloc::Machine DescribeMachine(unsigned limit, bool has_frame_pointer) {
  using enum Register;
  // Both kinds take turns, so that a smaller machine keeps the proportions of the real one.
  constexpr std::array kOrder{kRax, kRcx, kRdx, kRbx, kRsi, kR12, kRdi, kR13,
                              kR8,  kR14, kR9,  kR15, kR10, kRbp, kR11};
  const auto name_of = [](regalloc::Register reg) { return RegisterName(RegisterOf(reg), 8); };
  regalloc::Machine machine{.callee_saved = kCalleeSaved, .name_of = name_of};
  RegisterSet& integers = machine.allocatable[regalloc::kIntegerClass];
  for (const Register reg : kOrder) {
    if (integers.size() == static_cast<int>(limit)) break;
    if (reg != kRbp || !has_frame_pointer) integers.Insert(NumberOf(reg));
  }
  for (unsigned index = 0; index < limit && kXmm0 + index != kMoveScratch; ++index) {
    machine.allocatable[regalloc::kVectorClass].Insert(NumberOf(kXmm0 + index));
  }
  return machine;
}

ArgumentLayout::ArgumentLayout(const ssa::Signature& signature) {
  places.reserve(signature.parameters.size());
  for (const ssa::Parameter& parameter : signature.parameters) {
    const auto [area, position] = Next(parameter);
    switch (area) {
      case Area::kIntegerRegisters: places.push_back({kIntegerArguments[position]}); break;
      case Area::kVectorRegisters: places.push_back({Register::kXmm0 + position}); break;
      case Area::kStack: places.push_back({.stack_offset = position}); break;
    }
  }
}

Register ResultRegister(std::span<const ssa::Type> results, uint32_t index) {
  if (results[index] == ssa::Type::kF80) return Register::kSt0;
  const bool is_second = index == 1 && IsInteger(results[0]) == IsInteger(results[1]);
  if (IsInteger(results[index])) return is_second ? Register::kRdx : Register::kRax;
  return Register::kXmm0 + is_second;
}

}  // namespace huecc::codegen
