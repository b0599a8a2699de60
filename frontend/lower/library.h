// What lowering knows about functions of the C library from their names alone.
#pragma once

#include <string_view>

#include "frontend/ast/builtins.h"

namespace huecc::frontend::lower {

struct LibraryFunction {
  enum Trait : uint8_t {
    kOrdinary,
    kNoReturn,
    kReturnsTwice,
    kReadsMemory,
    kConst,
    kRounds,  // to an integer, so its float version gives the same for a float; also const
    kConstButForErrno,
    kAllocates,
    kSquareRoot,
  };

  Trait trait = kOrdinary;
  Builtin builtin = Builtin::kNone;  // that does the same
};

LibraryFunction FindLibraryFunction(std::string_view name);

}  // namespace huecc::frontend::lower
