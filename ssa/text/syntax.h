// The words and conventions of the text form that the printer and the parser must agree on.
// docs/ir.md describes the form itself.
#pragma once

#include "ssa/module.h"

namespace huecc::ssa::text {

inline constexpr int kFormatVersion = 1;

// Each list follows its enumeration. An empty word is a default, which is never written.
using Words = std::span<const std::string_view>;
inline constexpr std::string_view kSymbolKinds[]{"function", "data", "thread_local", "label"};
inline constexpr std::string_view kLinkages[]{"",     "internal", "private",
                                              "weak", "common",   "inline_only"};
inline constexpr std::string_view kVisibilities[]{"", "protected", "hidden"};
inline constexpr std::string_view kInlinings[]{"", "inline", "always_inline", "noinline"};
inline constexpr std::string_view kPurities[]{"", "pure", "const"};
inline constexpr std::string_view kAtomicOrders[]{"",        "relaxed", "acquire",
                                                  "release", "acq_rel", "seq_cst"};
inline constexpr std::string_view kAsmOperandKinds[]{"out", "in", "mem", "imm"};

// A word that stands for a member: for `true` alone, and otherwise followed by the value.
template <typename Record, typename T>
struct Attribute {
  std::string_view word;
  T Record::* member;
};

inline constexpr Attribute<Symbol, bool> kSymbolFlags[]{
    {"used", &Symbol::is_kept},   {"constant", &Symbol::is_constant},
    {"ifunc", &Symbol::is_ifunc}, {"noreturn", &Symbol::is_noreturn},
    {"cold", &Symbol::is_cold},   {"malloc", &Symbol::is_malloc}};
inline constexpr Attribute<Symbol, int32_t> kSymbolPriorities[]{
    {"constructor", &Symbol::constructor_priority}, {"destructor", &Symbol::destructor_priority}};
inline constexpr Attribute<Symbol, NameId> kSymbolStrings[]{{"section", &Symbol::section},
                                                            {"error", &Symbol::call_error}};
inline constexpr Attribute<InlineAsm, bool> kAsmFlags[]{{"basic", &InlineAsm::is_basic},
                                                        {"volatile", &InlineAsm::is_volatile},
                                                        {"memory", &InlineAsm::clobbers_memory}};

constexpr bool IsDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool IsWordCharacter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || IsDigit(c) || c == '_' || c == '.';
}

// A test always gives an i32, so it is written with the type of its operands.
constexpr bool IsTest(Opcode opcode) {
  return opcode >= Opcode::kCompare && opcode <= Opcode::kSignedMulOverflows;
}

// The type of a literal that is operand `index` and has no type of its own in front. `written` is
// the type that follows the opcode, or void.
constexpr Type ImpliedType(Opcode opcode, Type written, uint32_t index) {
  if (InfoOf(opcode).payload == PayloadKind::kLanes || opcode == Opcode::kExtract) {
    return Type::kV128;
  }
  const bool is_address = index == 0 && InfoOf(opcode).payload == PayloadKind::kAccess;
  return is_address || written == Type::kVoid ? kAddressType : written;
}

}  // namespace huecc::ssa::text
