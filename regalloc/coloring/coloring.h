// Colors an interference graph by simplify and optimistic select (Chaitin, 1982; Briggs, Cooper and
// Torczon, 1994).
#pragma once

#include "regalloc/coloring/graph_trace.h"

namespace huecc::regalloc {

// What to do when the graph looks too crowded.
enum class Outlook : uint8_t {
  // The pressure has been lowered, so it is most likely colorable: try hard to find out how.
  kColorable,
  // Something will have to be spilled: see to it that this is cheap.
  kSpilling,
};

// Takes the nodes out of the graph one by one, and returns them in that order. Each node may count
// on `further_colors` besides its allowed ones.
std::vector<NodeId> Simplify(const Graph& graph, Outlook outlook, const GraphTrace* trace,
                             int further_colors = 0);

// Puts these nodes back in the opposite order, and gives each a color that no neighbor has.
Coloring Select(const Graph& graph, const Machine& machine, std::span<const NodeId> order,
                Outlook outlook, const GraphTrace* trace);

}  // namespace huecc::regalloc
