// The spiller's notes on where values start and end. Few values get a slot, so finding just their
// lifetimes afterwards is quicker than finding all live ranges beforehand.
#pragma once

#include "regalloc/live_ranges.h"
#include "regalloc/spilling/spill_code.h"

namespace huecc::regalloc {

struct Timeline {
  IdVector<SlotId, Lifetime> LifetimesOfSlots(const Problem& problem, const Liveness& liveness,
                                              const SpillCode& spill_code) const;

  IdVector<BlockId, Span> blocks;
  IdVector<ValueId, Position> definitions;
  // Just after each use that no other follows, in order.
  Grouped<ValueId, Position>::Pairs deaths;
};

}  // namespace huecc::regalloc
