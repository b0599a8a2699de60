#include "regalloc/spilling/prices.h"

#include <cmath>

#include "regalloc/coloring/graph.h"

namespace huecc::regalloc {

float SpillWeight(const Problem& problem, SpillHeuristic heuristic, BlockId block) {
  constexpr uint32_t kDeepest = 20;  // keeps sums finite
  switch (heuristic) {
    case SpillHeuristic::kUses: return 1;
    case SpillHeuristic::kLoopDepth:
      return std::pow(10.0F, static_cast<float>(std::min(problem.loops.depth(block), kDeepest)));
    default: return problem.frequencies[block];  // measured, if there is a profile
  }
}

Prices FindPrices(const Problem& problem, const Liveness& liveness, SpillHeuristic heuristic) {
  if (heuristic == SpillHeuristic::kNextUse) return {};
  const Graph graph = BuildInterference(problem, liveness, heuristic).graph;
  Prices prices(problem.function.value_count());
  for (const NodeId node : graph.nodes.ids())
    prices[graph.nodes[node].value] = graph.Price(node, graph.degree(node));
  return prices;
}

}  // namespace huecc::regalloc
