// Proves an allocation right, whatever allocator made it, by symbolic execution (after regalloc2's
// checker). It follows which of the original values each register and slot holds, through every
// move, clobber and phi, and demands that each instruction finds its operands where it looks.
#pragma once

#include "regalloc/allocation.h"

namespace huecc::regalloc {

// `original` is a copy of the problem's function from before allocation. Throws InternalError.
void CheckAllocation(const ssa::Function& original, const Problem& problem,
                     const Allocation& allocation);

}  // namespace huecc::regalloc
