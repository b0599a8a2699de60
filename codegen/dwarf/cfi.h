// Call frame information: how to find the caller's registers from any instruction (DWARF 5, 6.4).
// The CFA is the value that the stack pointer had just before the call.
#pragma once

#include <cstdint>
#include <string_view>

#include "codegen/assembler/instruction.h"

namespace huecc::codegen {

// psABI, figure 3.36.
constexpr unsigned DwarfNumber(Register reg) {
  constexpr uint8_t kFirstEight[] = {0, 2, 1, 3, 7, 6, 4, 5};
  if (reg < Register::kR8) return kFirstEight[reg - Register::kRax];
  if (IsGeneral(reg)) return reg - Register::kRax;
  if (IsXmm(reg)) return 17 + (reg - Register::kXmm0);
  return IsX87(reg) ? 33 + (reg - Register::kSt0) : 16;
}

// One .cfi_ directive.
struct Cfi {
  enum class Kind : uint8_t {
    kStart,
    kEnd,
    kDefineCfa,
    kCfaRegister,
    kCfaOffset,
    kAdjustCfaOffset,
    kSaved,
    kSavedFromRegister,
    kMoved,
    kRestored,
    kUndefined,
    kUnchanged,
    kRememberState,
    kRestoreState,
    kEscape,
    kSignalFrame,
    kPersonality,
    kLsda,
  };

  // From here on, the CFA is `reg` + `offset`.
  static constexpr Cfi DefineCfa(Register reg, int64_t offset) {
    return {Kind::kDefineCfa, DwarfNumber(reg), offset};
  }
  static constexpr Cfi CfaRegister(Register reg) { return {Kind::kCfaRegister, DwarfNumber(reg)}; }
  static constexpr Cfi CfaOffset(int64_t offset) { return {Kind::kCfaOffset, 0, offset}; }
  // The caller's `reg` is at CFA + `offset`, which is negative.
  static constexpr Cfi Saved(Register reg, int64_t offset) {
    return {Kind::kSaved, DwarfNumber(reg), offset};
  }
  static constexpr Cfi Restored(Register reg) { return {Kind::kRestored, DwarfNumber(reg)}; }

  Kind kind;
  uint32_t reg = 0;  // a DWARF number, or for kPersonality and kLsda the encoding of the pointer
  int64_t number = 0;
  Label label;
};

struct CfiSyntax {
  enum Operands : uint8_t { kNothing = 0, kRegister = 1, kNumber = 2, kBoth = 3, kPointer = 4 };

  std::string_view name;
  Operands operands;
};

// By Cfi::Kind.
inline constexpr CfiSyntax kCfiSyntax[] = {
    {".cfi_startproc", CfiSyntax::kNothing},
    {".cfi_endproc", CfiSyntax::kNothing},
    {".cfi_def_cfa", CfiSyntax::kBoth},
    {".cfi_def_cfa_register", CfiSyntax::kRegister},
    {".cfi_def_cfa_offset", CfiSyntax::kNumber},
    {".cfi_adjust_cfa_offset", CfiSyntax::kNumber},
    {".cfi_offset", CfiSyntax::kBoth},
    {".cfi_rel_offset", CfiSyntax::kBoth},
    {".cfi_register", CfiSyntax::kBoth},
    {".cfi_restore", CfiSyntax::kRegister},
    {".cfi_undefined", CfiSyntax::kRegister},
    {".cfi_same_value", CfiSyntax::kRegister},
    {".cfi_remember_state", CfiSyntax::kNothing},
    {".cfi_restore_state", CfiSyntax::kNothing},
    {".cfi_escape", CfiSyntax::kNumber},
    {".cfi_signal_frame", CfiSyntax::kNothing},
    {".cfi_personality", CfiSyntax::kPointer},
    {".cfi_lsda", CfiSyntax::kPointer},
};

}  // namespace huecc::codegen
