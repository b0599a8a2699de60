// How AT&T syntax spells things, for both printing and parsing.
#pragma once

#include <string>
#include <string_view>

#include "codegen/assembler/instruction.h"
#include "codegen/object/fragment.h"

namespace huecc::codegen {

// Without the "%". The width, in bytes, matters only for a general register.
std::string_view RegisterName(Register reg, unsigned width);

// These are indexed by the enumerators.
inline constexpr std::string_view kConditionNames[] = {"o", "no", "b", "ae", "e", "ne", "be", "a",
                                                       "s", "ns", "p", "np", "l", "ge", "le", "g"};
inline constexpr std::string_view kModifierNames[] = {
    "", "PLT", "GOTPCREL", "GOTOFF", "TPOFF", "GOTTPOFF", "TLSGD", "TLSLD", "DTPOFF"};
inline constexpr std::string_view kPrefixNames[] = {"", "lock", "rep", "repne"};
inline constexpr std::string_view kSegmentNames[] = {"", "fs", "gs"};
// A trait that is not a directive of its own is the second operand of .type.
inline constexpr std::string_view kTraitNames[] = {".local",
                                                   ".globl",
                                                   ".weak",
                                                   ".internal",
                                                   ".hidden",
                                                   ".protected",
                                                   "notype",
                                                   "function",
                                                   "object",
                                                   "tls_object",
                                                   "gnu_indirect_function"};

// The first AT&T assembler confused fsub with fsubr, and fdiv with fdivr, whenever the destination
// is not st(0), and all later ones copy it. This translates in either direction.
Mnemonic SwapReversedX87(const Instruction& instruction);

constexpr bool IsNameCharacter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
         c == '.' || c == '$' || static_cast<unsigned char>(c) >= 0x80;
}

void AppendQuoted(std::string& text, std::string_view bytes);
// Quoted if it has to be.
void AppendName(std::string& text, std::string_view name);

}  // namespace huecc::codegen
