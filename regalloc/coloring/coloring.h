// Colors an interference graph by simplify and optimistic select (Chaitin, 1982; Briggs, Cooper and
// Torczon, 1994).
#pragma once

#include "regalloc/coloring/graph.h"

namespace huecc::regalloc {

struct Coloring {
  IdVector<NodeId, Register> colors;
  // If there are any, the colors are incomplete: spill these, and build the graph again.
  std::vector<NodeId> to_spill;
};

Coloring Color(const Graph& graph, const Machine& machine);

}  // namespace huecc::regalloc
