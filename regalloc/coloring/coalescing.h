// Conservative coalescing (Briggs, Cooper and Torczon, 1994): merges the two ends of a copy, the
// hottest first, if that cannot make the graph harder to simplify.
#pragma once

#include "regalloc/coloring/graph.h"

namespace huecc::regalloc {

// Replaces the graph with the merged one. The copies that remain are still its affinities.
void Coalesce(Interference& interference);

}  // namespace huecc::regalloc
