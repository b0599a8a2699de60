// Runs one call of an interpreted function.
#pragma once

#include "ssa/interpreter/program.h"

namespace huecc::ssa::interpreter {

// `signature` is the caller's idea of the function, which need not be the function's own.
Results Call(const Program& program, const Routine& routine, const Signature& signature,
             std::span<const Bits> arguments);

}  // namespace huecc::ssa::interpreter
