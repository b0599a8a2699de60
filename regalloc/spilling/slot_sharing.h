// Lets spilled values that are never live together use one slot. A phi is matched with its
// operands first, since each match may spare a store or a copy from slot to slot.
#pragma once

#include "regalloc/live_ranges.h"
#include "regalloc/spilling/spill_code.h"

namespace huecc::regalloc {

// Fills in problem.shares_room_with. The operands of phis must be the original ones, or their
// homes.
void ShareSlots(Problem& problem, const SpillCode& spill_code,
                IdVector<SlotId, Lifetime> lifetimes);
// The same, given the live ranges from before any spilling.
void ShareSlots(Problem& problem, const SpillCode& spill_code, const LiveRanges& ranges);

}  // namespace huecc::regalloc
