#include "regalloc/coloring/coalescing.h"

namespace huecc::regalloc {

void Coalesce(Interference& interference, Coalescing strategy, const GraphTrace* trace) {
  Graph& graph = interference.graph;
  if (strategy == Coalescing::kNone) graph.affinities.clear();
  if (graph.affinities.empty()) return;
  Merger merger(graph, strategy, trace);
  if (strategy == Coalescing::kIterated) {
    CoalesceIteratively(graph, merger);
  } else {
    for (const auto& [first, second, weight] : graph.affinities) {
      const Graph::Affinity copy{merger.LeaderOf(first), merger.LeaderOf(second), weight};
      if (copy.first != copy.second) merger.TryToMerge(copy);
    }
  }
  merger.Rebuild(interference.node_of);
}

}  // namespace huecc::regalloc
