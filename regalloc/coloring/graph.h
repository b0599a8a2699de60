// An interference graph. Two nodes are neighbors if they cannot have the same register.
#pragma once

#include <limits>

#include "regalloc/spilling/prices.h"
#include "support/grouped.h"

namespace huecc::regalloc {

using NodeId = Id<struct NodeTag>;

// The spill cost of a value that lives only from a reload to its use, or until its store.
inline constexpr float kUnspillable = std::numeric_limits<float>::infinity();

struct Graph {
  struct Node {
    RegisterSet allowed;
    float spill_cost = 0;  // its uses and definitions, as the heuristic weighs them
    ValueId value;         // or one of those that have been merged
  };
  // A copy, which disappears if both ends get the same register.
  struct Affinity {
    NodeId first;
    NodeId second;
    float weight;
  };
  // A copy to or from a fixed register.
  struct Hint {
    Register reg;
    float weight;
  };

  uint32_t degree(NodeId node) const { return neighbors[node].size(); }

  float Price(NodeId node, int degree) const {
    return SpillPrice(heuristic, nodes[node].spill_cost, degree);
  }

  SpillHeuristic heuristic = SpillHeuristic::kCostOverDegree;
  IdVector<NodeId, Node> nodes;
  Grouped<NodeId, NodeId> neighbors;
  std::vector<Affinity> affinities;  // heaviest first
  Grouped<NodeId, Hint>::Pairs hints;
};

struct Coloring {
  IdVector<NodeId, Register> colors;
  // If there are any, the colors are incomplete: spill these, and build the graph again.
  std::vector<NodeId> to_spill;
};

struct Interference {
  Graph graph;
  IdVector<ValueId, NodeId> node_of;  // none for a value that needs no register
};

// Two values interfere if one is live where the other is defined. Once the pressure has been
// lowered, each definition adds fewer edges than there are registers, so the graph is linear in the
// function. No edge joins two classes.
Interference BuildInterference(const Problem& problem, const Liveness& liveness,
                               SpillHeuristic heuristic);

}  // namespace huecc::regalloc
