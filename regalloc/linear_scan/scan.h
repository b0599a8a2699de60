// Linear scan with lifetime holes, splitting and hints: Wimmer and Mössenböck, "Optimized Interval
// Splitting in a Linear Scan Register Allocator" (2005), on SSA form as in Wimmer and Franz (2010).
#pragma once

#include "regalloc/linear_scan/intervals.h"
#include "regalloc/spilling/prices.h"

namespace huecc::regalloc {

// Cuts the intervals into pieces, and gives each a register or leaves it in memory.
void WalkIntervals(const Problem& problem, Intervals& intervals, const Prices& prices);

// Gives each piece in a register a name of its own, and adds the moves between the pieces.
Assignment Resolve(Problem& problem, const Liveness& liveness, const Intervals& intervals);

}  // namespace huecc::regalloc
