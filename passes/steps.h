// Declares every step. Each has a file of its own in its pass's folder, returns whether it
// changed anything, and leaves the function valid and without unreachable blocks.
#pragma once

#include "passes/context.h"

namespace huecc::passes {

#define FUNCTION_STEP(name, function) bool function(Context& context);
#define MODULE_STEP(name, function) bool function(Program& program);
#include "passes/steps.def"
#undef FUNCTION_STEP
#undef MODULE_STEP

}  // namespace huecc::passes
