// The relocation types of the x86-64 psABI, and what the linker does for each.
//
// In the formulas, S is the symbol's address, A the addend, P the address of the field, GOT that
// of the global offset table, G that of the symbol's entry in it, and L that of its PLT entry.
#pragma once

#include <cstdint>
#include <string_view>

namespace huecc::linker {

enum class Action : uint8_t {
  kUnsupported,
  kNothing,
  kAbsolute,       // S + A
  kPcRelative,     // S + A - P
  kCall,           // L + A - P
  kGotPcRelative,  // G + A - P
  kGotEntry,       // G + A - GOT
  kGotBase,        // GOT + A - P
  kFromGot,        // S + A - GOT
  kPltFromGot,     // L + A - GOT
  kSize,           // the symbol's size + A
  kBypassGot,      // kGotPcRelative, rewritten to use the address itself

  // Thread-local storage, from the fastest model to the most general (Drepper, "ELF Handling For
  // Thread-Local Storage").
  kLocalExec,       // the offset from the thread pointer
  kInitialExec,     // a GOT entry that holds that offset
  kModuleOffset,    // the offset in the module's block
  kLocalDynamic,    // a GOT pair that names the module
  kGeneralDynamic,  // a GOT pair that names the module and the variable
  kDescriptor,      // a GOT pair with a function and its argument
  kDescriptorCall,  // marks the call of that function

  // An executable knows where its variables are, so the code is rewritten for a faster model.
  kInitialExecToLocalExec,
  kLocalDynamicToLocalExec,
  kGeneralDynamicToLocalExec,
  kGeneralDynamicToInitialExec,
  kDescriptorToLocalExec,
  kDescriptorToInitialExec,
  kDropDescriptorCall,
};

constexpr bool IsThreadLocal(Action action) { return action >= Action::kLocalExec; }

enum class Range : uint8_t { kSigned, kUnsigned, kEither };

struct RelocationKind {
  std::string_view name;
  Action action = Action::kUnsupported;
  uint8_t size = 0;  // of the field, in bytes
  Range range = Range::kSigned;
};

const RelocationKind& KindOf(uint32_t type);

}  // namespace huecc::linker
