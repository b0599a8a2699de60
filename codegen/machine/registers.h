// The x86-64 registers as the allocator sees them, and where System V passes arguments (psABI 3.2).
#pragma once

#include <initializer_list>
#include <vector>

#include "codegen/assembler/instruction.h"
#include "regalloc/machine.h"
#include "ssa/parameter_placer.h"

namespace huecc::codegen {

using regalloc::RegisterSet;

// The allocator's numbers are those of the encoding, with the vector registers after the others.
constexpr regalloc::Register NumberOf(Register reg) {
  return reg == Register::kNone ? regalloc::kNoRegister : static_cast<regalloc::Register>(reg);
}
constexpr Register RegisterOf(regalloc::Register number) { return static_cast<Register>(number); }

constexpr RegisterSet SetOf(std::initializer_list<Register> registers) {
  RegisterSet set;
  for (const Register reg : registers) set.Insert(NumberOf(reg));
  return set;
}

inline constexpr RegisterSet kCalleeSaved = SetOf({Register::kRbx, Register::kRbp, Register::kR12,
                                                   Register::kR13, Register::kR14, Register::kR15});
inline constexpr RegisterSet kCallerSaved =
    RegisterSet(UINT32_MAX) - kCalleeSaved - SetOf({Register::kRsp});
// Never allocated, so that a move between two slots always has somewhere to pass through.
inline constexpr Register kMoveScratch = Register::kXmm15;

inline constexpr std::array kIntegerArguments{Register::kRdi, Register::kRsi, Register::kRdx,
                                              Register::kRcx, Register::kR8,  Register::kR9};
// Of the stack pointer before a call.
inline constexpr uint32_t kStackAlignment = 16;

// At most `limit` registers of each class.
regalloc::Machine DescribeMachine(unsigned limit, bool has_frame_pointer);

struct ArgumentLayout : ssa::ParameterPlacer {
  struct Place {
    Register reg = Register::kNone;
    uint32_t stack_offset = 0;  // if it has no register: from the stack pointer before the call
  };

  explicit ArgumentLayout(const ssa::Signature& signature);

  std::vector<Place> places;
};

// kSt0 for an f80, whichever of the x87 registers it is in.
Register ResultRegister(std::span<const ssa::Type> results, uint32_t index);

}  // namespace huecc::codegen
