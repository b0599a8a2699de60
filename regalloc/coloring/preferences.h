// Turns the copies that could not be coalesced into wishes for colors.
//
// Copy-related nodes that do not interfere are gathered into chunks, as aggressive coalescing would
// merge them, and the heaviest chunk picks its color first (after Hack and Goos, "Copy Coalescing
// by Graph Recoloring", 2008). No two neighbors get the same wish. A wish binds nobody, so unlike a
// merge it can never cause a spill.
#pragma once

#include "regalloc/coloring/graph.h"

namespace huecc::regalloc {

// A score for each register, and the best of them.
class Ballot {
 public:
  void Add(Register reg, float weight) { scores_[reg] += weight; }
  // Among equals, a register that is in `free_of_charge`, and then the lowest.
  Register Winner(RegisterSet candidates, RegisterSet free_of_charge) const;

 private:
  std::array<float, kRegisterCount> scores_{};
};

class Preferences {
 public:
  Preferences(const Graph& graph, const Machine& machine);

  Register wish(NodeId node) const { return nodes_[node].wish; }
  // The weight of the copies that a node has.
  float stake(NodeId node) const { return nodes_[node].stake; }
  // Votes for the registers that would remove a copy of `node`. A partner that has no color yet is
  // taken to get its wish.
  void Vote(NodeId node, const IdVector<NodeId, Register>& colors, Ballot& ballot) const;

  // Some wishes will have been broken. Given a complete coloring, lets each chunk that suffered
  // pick again from the colors that its neighbors have left, and keeps the result if it is better.
  void Realign(IdVector<NodeId, Register>& colors);

 private:
  struct Partner {
    NodeId node;
    float weight;
  };
  struct OfNode {
    float stake = 0;
    NodeId chunk;      // its leader
    RegisterSet open;  // allowed, and not wished for by a neighbor
    Register wish = kNoRegister;
    Graph::Hint best_hint{kNoRegister, 0};
  };

  void Grant(std::span<const NodeId> chunk);
  float CostOfCopies(std::span<const NodeId> chunk) const;
  Register ChooseFor(std::span<const NodeId> members) const;

  const Graph& graph_;
  Grouped<NodeId, Partner> partners_;
  Grouped<NodeId, Graph::Hint> hints_;
  IdVector<NodeId, OfNode> nodes_;
  RegisterSet free_of_charge_;
  using ChunkId = Id<struct ChunkTag>;
  Grouped<ChunkId, NodeId> chunks_;  // heaviest first
  std::vector<NodeId> waiting_;
};

}  // namespace huecc::regalloc
