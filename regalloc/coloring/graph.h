// An interference graph. Two nodes are neighbors if they cannot have the same register.
#pragma once

#include "regalloc/liveness.h"
#include "support/grouped.h"

namespace huecc::regalloc {

using NodeId = Id<struct NodeTag>;

struct Graph {
  struct Node {
    RegisterSet allowed;
    float spill_cost = 0;  // its uses and definitions, weighed by frequency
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

  IdVector<NodeId, Node> nodes;
  Grouped<NodeId, NodeId> neighbors;
  std::vector<Affinity> affinities;  // heaviest first
  Grouped<NodeId, Hint>::Pairs hints;
};

struct Interference {
  Graph graph;
  IdVector<ValueId, NodeId> node_of;  // none for a value that needs no register
};

// Two values interfere if one is live where the other is defined. Once the pressure has been
// lowered, each definition adds fewer edges than there are registers, so the graph is linear in the
// function. No edge joins two classes.
Interference BuildInterference(const Problem& problem, const Liveness& liveness);

}  // namespace huecc::regalloc
