// -flto links twice. The first link uses the objects' machine code, and stops once it knows which
// members and definitions count. The second takes the same inputs, but with one newly compiled
// object in place of each group of objects that have IR.
#pragma once

#include "linker/context.h"

namespace huecc::linker {

// Whether the second link is called for.
bool HasIr(const Context& first);

// Loads and resolves `second`, which is fresh. Returns false if the new code turns out to need a
// definition that has been optimized away; then only the machine code will do.
bool ResolveWithCompiledIr(Context& first, Context& second);

}  // namespace huecc::linker
