// Checks that IR obeys the rules of docs/ir.md: its structure, its types, and that definitions
// dominate their uses. Blocks that the entry does not reach are exempt from the last.
#pragma once

#include <string>

#include "ssa/module.h"
#include "support/errors.h"

namespace huecc::ssa {

// what() names the function, block and instruction by their IDs, and then gives the reason.
class VerifyError : public InternalError {
 public:
  VerifyError(const std::string& place, std::string reason, SourceLocation location)
      : InternalError(place + ": " + reason), reason(std::move(reason)), location(location) {}

  std::string reason;
  SourceLocation location;
};

// In machine IR only structure and dominance are checked. The last instruction of a block is its
// terminator, and an operand may be none.
enum class Form : uint8_t { kPortable, kMachine };

// These throw VerifyError at the first fault.
void Verify(const Module& module, const Function& function, Form form = Form::kPortable);
void Verify(const Module& module);

}  // namespace huecc::ssa
