// Decides where each spilled value is stored, once it is known which homes are read at all.
//
// The allocator has put a store wherever a value leaves its register. One store right after the
// definition may be cheaper. A phi has a third way: to have its operands stored, which costs
// nothing on the edges where they are in its slot already.
#pragma once

#include "regalloc/spilling/edges.h"

namespace huecc::regalloc {

// Also deletes the copies and phis that nothing turned out to need.
void PlaceStores(Problem& problem, SpillCode& spill_code, const Edges& edges);

}  // namespace huecc::regalloc
