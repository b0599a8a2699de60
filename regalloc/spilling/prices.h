// What the spill heuristics make of a value, for those that put one price on its whole live range.
#pragma once

#include "regalloc/liveness.h"
#include "regalloc/settings.h"

namespace huecc::regalloc {

// What a use or a definition in `block` adds to a spill cost.
float SpillWeight(const Problem& problem, SpillHeuristic heuristic, BlockId block);

inline float SpillPrice(SpillHeuristic heuristic, float cost, int degree) {
  const bool is_per_neighbor = heuristic <= SpillHeuristic::kCostOverDegree;
  return is_per_neighbor ? cost / std::max(degree, 1) : cost;
}

// The cheapest value is spilled first. Empty for kNextUse, which decides point by point.
using Prices = IdVector<ValueId, float>;
Prices FindPrices(const Problem& problem, const Liveness& liveness, SpillHeuristic heuristic);

}  // namespace huecc::regalloc
