// Builds pruned SSA form (Cytron, Ferrante, Rosen, Wegman and Zadeck, 1991) out of stack slots.
// All blocks must be reachable.
#pragma once

#include "ssa/analysis/analyses.h"

namespace huecc::ssa {

// Turns into SSA values each slot that is only ever loaded and stored directly: plainly, at offset
// zero, and as one type. The module says where phis go. Returns whether any slot was such.
//   store $x, 1 ... store $x, 2 ... %v = load $x   =>   %v = phi 1, 2
bool PromoteSlots(Function& function, Analyses& analyses);

// The same for only the slots from this index on, always pruned, and not traced.
void PromoteSlotsFrom(uint32_t first_slot, Function& function, Analyses& analyses);

}  // namespace huecc::ssa
