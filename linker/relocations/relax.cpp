#include "linker/relocations/relax.h"

#include <algorithm>

namespace huecc::linker {
namespace {

using namespace std::string_view_literals;

constexpr char kAdd = '\x03';
constexpr char kAddImmediate = '\x81';
constexpr char kMov = '\x8b';
constexpr char kLea = '\x8d';
constexpr char kMovImmediate = '\xc7';
constexpr auto kIndirectCall = "\xff\x15"sv;
constexpr auto kIndirectJump = "\xff\x25"sv;
constexpr auto kLoadThreadPointer = "\x64\x48\x8b\x04\x25\0\0\0\0"sv;  // mov %fs:0, %rax

char* Put(char* place, std::string_view bytes) { return std::ranges::copy(bytes, place).out; }

// Whether `before` ends with a 64-bit instruction `opcode x(%rip), %reg`, up to its displacement.
bool EndsWithRipOperand(std::string_view before, char opcode) {
  if (before.size() < 3) return false;
  const std::string_view bytes = before.substr(before.size() - 3);
  return (bytes[0] & 0xfb) == 0x48 && bytes[1] == opcode && (bytes[2] & 0xc7) == 0x05;
}

//   op x(%rip), %reg  =>  op $x, %reg
// The register moves from the `reg` field of the ModRM byte to `r/m`, and its REX bit with it.
void UseImmediate(char* field, char opcode) {
  field[-3] = field[-3] & 0x04 ? 0x49 : 0x48;
  field[-2] = opcode;
  field[-1] = static_cast<char>(0xc0 | (field[-1] >> 3 & 7));
}

//   mov x@GOTPCREL(%rip), %reg  =>  lea x(%rip), %reg
//   call *x@GOTPCREL(%rip)      =>  addr32 call x
//   jmp *x@GOTPCREL(%rip)       =>  nop; jmp x
void BypassGot(char* field) {
  if (field[-2] == kMov) {
    field[-2] = kLea;
  } else {
    Put(field - 2, field[-1] == kIndirectCall[1] ? "\x67\xe8" : "\x90\xe9");
  }
}

//   lea x@tlsld(%rip), %rdi; call __tls_get_addr  =>  mov %fs:0, %rax, padded with prefixes
void DropLocalDynamicCall(char* field) {
  const bool indirect = field[4] == kIndirectCall[0];
  Put(Put(field - 3, indirect ? "\x66\x66\x66\x66" : "\x66\x66\x66"), kLoadThreadPointer);
}

}  // namespace

bool CanRewrite(Action action, std::string_view code, uint64_t offset) {
  const std::string_view before = code.substr(0, offset);
  const std::string_view after = code.substr(std::min(offset + 4, code.size()));
  switch (action) {
    case Action::kBypassGot:
      return before.ends_with(kIndirectCall) || before.ends_with(kIndirectJump) ||
             (offset >= 2 && code[offset - 2] == kMov);
    case Action::kInitialExecToLocalExec:
      return EndsWithRipOperand(before, kMov) || EndsWithRipOperand(before, kAdd);
    case Action::kLocalDynamicToLocalExec:
      return before.ends_with("\x48\x8d\x3d") &&
             ((after.starts_with('\xe8') && after.size() >= 5) ||
              (after.starts_with(kIndirectCall) && after.size() >= 6));
    case Action::kGeneralDynamicToLocalExec:
    case Action::kGeneralDynamicToInitialExec:
      return before.ends_with("\x66\x48\x8d\x3d") && after.size() >= 8 &&
             (after.starts_with("\x66\x66\x48\xe8") || after.starts_with("\x66\x48\xff\x15"));
    case Action::kDescriptorToLocalExec:
    case Action::kDescriptorToInitialExec: return EndsWithRipOperand(before, kLea);
    case Action::kDropDescriptorCall: return code.substr(offset).starts_with("\xff\x10");
    default: return true;
  }
}

char* Rewrite(Action action, char* field) {
  switch (action) {
    case Action::kBypassGot: BypassGot(field); return field;
    case Action::kInitialExecToLocalExec:
      UseImmediate(field, field[-2] == kMov ? kMovImmediate : kAddImmediate);
      return field;
    case Action::kLocalDynamicToLocalExec: DropLocalDynamicCall(field); return nullptr;
    // lea x@tlsgd(%rip), %rdi; call __tls_get_addr  =>  mov %fs:0, %rax; and then one of
    case Action::kGeneralDynamicToLocalExec:  // lea x@tpoff(%rax), %rax
      return Put(Put(field - 4, kLoadThreadPointer), "\x48\x8d\x80");
    case Action::kGeneralDynamicToInitialExec:  // add x@gottpoff(%rip), %rax
      return Put(Put(field - 4, kLoadThreadPointer), "\x48\x03\x05");
    case Action::kDescriptorToLocalExec: UseImmediate(field, kMovImmediate); return field;
    case Action::kDescriptorToInitialExec: field[-2] = kMov; return field;
    case Action::kDropDescriptorCall: Put(field, "\x66\x90"); return nullptr;
    default: return field;
  }
}

}  // namespace huecc::linker
