#pragma once

#include <string>

#include "support/errors.h"
#include "support/source_location.h"

namespace huecc::codegen {

// The user's assembly is at fault. Code that knows where fills in the place as the error passes.
class AssemblyError : public FatalError {
 public:
  using FatalError::FatalError;

  SourceLocation location;  // of the asm statement, if it came from one
};

}  // namespace huecc::codegen
