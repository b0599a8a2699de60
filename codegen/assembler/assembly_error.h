#pragma once

#include <string>

#include "support/errors.h"
#include "support/source_location.h"

namespace huecc::codegen {

// The user's assembly is at fault.
class AssemblyError : public FatalError {
 public:
  explicit AssemblyError(const std::string& message, SourceLocation location = {})
      : FatalError(message), location(location) {}

  SourceLocation location;  // of the asm statement, if it is known to come from one
};

}  // namespace huecc::codegen
