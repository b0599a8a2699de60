#pragma once

#include <cstdint>

#include "codegen/assembler/instruction.h"

namespace huecc::codegen {

// Where a debugger finds a value. The default is nowhere: "optimized out".
struct VariablePlace {
  enum class Kind : uint8_t { kNowhere, kRegister, kFromCfa };

  static VariablePlace InRegister(Register reg) { return {Kind::kRegister, reg}; }
  static VariablePlace FromCfa(int64_t offset) { return {Kind::kFromCfa, Register::kNone, offset}; }

  bool is_known() const { return kind != Kind::kNowhere; }
  bool operator==(const VariablePlace&) const = default;

  Kind kind = Kind::kNowhere;
  Register reg = Register::kNone;
  int64_t offset = 0;
};

}  // namespace huecc::codegen
