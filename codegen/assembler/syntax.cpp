#include "codegen/assembler/syntax.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "codegen/assembler/forms.h"

namespace huecc::codegen {
namespace {

// clang-format off
constexpr std::string_view kGeneralNames[4][16] = {
    {"al", "cl", "dl", "bl", "spl", "bpl", "sil", "dil",
     "r8b", "r9b", "r10b", "r11b", "r12b", "r13b", "r14b", "r15b"},
    {"ax", "cx", "dx", "bx", "sp", "bp", "si", "di",
     "r8w", "r9w", "r10w", "r11w", "r12w", "r13w", "r14w", "r15w"},
    {"eax", "ecx", "edx", "ebx", "esp", "ebp", "esi", "edi",
     "r8d", "r9d", "r10d", "r11d", "r12d", "r13d", "r14d", "r15d"},
    {"rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi",
     "r8", "r9", "r10", "r11", "r12", "r13", "r14", "r15"}};
constexpr std::string_view kOtherNames[] = {
    "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7",
    "xmm8", "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15",
    "st", "st(1)", "st(2)", "st(3)", "st(4)", "st(5)", "st(6)", "st(7)",
    "ah", "ch", "dh", "bh", "rip"};
// clang-format on

}  // namespace

std::string_view RegisterName(Register reg, unsigned width) {
  if (!IsGeneral(reg)) return kOtherNames[reg - Register::kXmm0];
  return kGeneralNames[std::min(std::countr_zero(width), 3)][reg - Register::kRax];
}

Mnemonic SwapReversedX87(const Instruction& instruction) {
  using enum Mnemonic;
  constexpr std::pair<Mnemonic, Mnemonic> kPairs[] = {
      {kFsub, kFsubr}, {kFdiv, kFdivr}, {kFsubp, kFsubrp}, {kFdivp, kFdivrp}};
  const Form* form = &FormOf(instruction.mnemonic);
  const bool is_affected = form == &forms::kX87ArithmeticPop ||
                           (form == &forms::kX87Arithmetic && instruction.operand_count() == 2 &&
                            instruction.operands[0].reg != Register::kSt0);
  if (!is_affected) return instruction.mnemonic;
  for (const auto& [plain, reversed] : kPairs) {
    if (instruction.mnemonic == plain) return reversed;
    if (instruction.mnemonic == reversed) return plain;
  }
  return instruction.mnemonic;
}

void AppendQuoted(std::string& text, std::string_view bytes) {
  text += '"';
  for (const unsigned char byte : bytes) {
    if (byte == '"' || byte == '\\') {
      text += {'\\', static_cast<char>(byte)};
    } else if (byte == '\n') {
      text += "\\n";
    } else if (absl::ascii_isprint(byte)) {
      text += static_cast<char>(byte);
    } else {
      text += '\\';
      for (const int shift : {6, 3, 0}) text += static_cast<char>('0' + (byte >> shift & 7));
    }
  }
  text += '"';
}

void AppendName(std::string& text, std::string_view name) {
  const bool is_plain = !name.empty() && name[0] != '$' && !absl::ascii_isdigit(name[0]) &&
                        std::ranges::all_of(name, IsNameCharacter);
  if (is_plain) {
    text += name;
    return;
  }
  // Unlike a string, a quoted name has no numeric escapes.
  text += '"';
  for (const char c : name) {
    if (c == '"' || c == '\\') text += '\\';
    text += c;
  }
  text += '"';
}

}  // namespace huecc::codegen
