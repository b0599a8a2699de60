// Coalescing merges the two ends of a copy, the hottest first. It is conservative if it does so
// only where that cannot make the graph harder to simplify (Briggs, Cooper and Torczon, 1994).
#pragma once

#include "regalloc/coloring/merger.h"

namespace huecc::regalloc {

// Replaces the graph with the merged one. The copies that remain are still its affinities.
void Coalesce(Interference& interference, Coalescing strategy, const GraphTrace* trace);

// George and Appel, "Iterated Register Coalescing" (1996).
void CoalesceIteratively(const Graph& graph, Merger& merger);

}  // namespace huecc::regalloc
