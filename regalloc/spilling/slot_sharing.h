// Lets spilled values that are never live together use one slot. A phi that lives in memory is
// matched with its operands first, since each match spares a copy from slot to slot.
#pragma once

#include "regalloc/liveness.h"
#include "regalloc/spilling/spill_code.h"

namespace huecc::regalloc {

// Numbers the points of the function as it was before spilling, and notes where values start and
// end.
struct Timeline {
  struct Span {
    uint32_t start = 0;
    uint32_t end = 0;  // exclusive
  };

  IdVector<BlockId, Span> blocks;
  IdVector<ValueId, uint32_t> definitions;
  // Just after each use that no other follows, in order.
  Grouped<ValueId, uint32_t>::Pairs deaths;
};

// Fills in problem.shares_room_with. The phis must still have their original operands.
void ShareSlots(Problem& problem, const Liveness& liveness, const SpillCode& spill_code,
                const Timeline& timeline);

}  // namespace huecc::regalloc
