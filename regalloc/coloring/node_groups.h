// Groups of nodes that are treated as one, without rebuilding the graph for each merge.
#pragma once

#include "regalloc/coloring/graph.h"
#include "support/union_find.h"

namespace huecc::regalloc {

class NodeGroups {
 public:
  explicit NodeGroups(const Graph& graph)
      : graph_(graph),
        sets_(graph.nodes.size()),
        next_(graph.nodes.size()),
        work_(graph.nodes.size()) {
    for (const NodeId node : graph.nodes.ids()) {
      next_[node] = node;
      work_[node] = 1 + graph.degree(node);
    }
  }

  // A group is named by its leader.
  NodeId LeaderOf(NodeId node) { return sets_.Find(node); }
  // The work of visiting the group's neighbors.
  uint32_t Work(NodeId leader) const { return work_[leader]; }

  template <typename Visit>
  void ForEachMember(NodeId leader, Visit visit) const {
    NodeId member = leader;
    do {
      visit(member);
      member = next_[member];
    } while (member != leader);
  }

  // Visits leaders, perhaps more than once each.
  template <typename Visit>
  void ForEachNeighbor(NodeId leader, Visit visit) {
    ForEachMember(leader, [&](NodeId member) {
      for (const NodeId neighbor : graph_.neighbors[member]) visit(LeaderOf(neighbor));
    });
  }

  bool Interfere(NodeId first, NodeId second) {
    if (work_[first] > work_[second]) std::swap(first, second);
    NodeId member = first;
    do {
      for (const NodeId neighbor : graph_.neighbors[member]) {
        if (LeaderOf(neighbor) == second) return true;
      }
      member = next_[member];
    } while (member != first);
    return false;
  }

  // Returns the leader of the union.
  NodeId Merge(NodeId first, NodeId second) {
    if (work_[first] < work_[second]) std::swap(first, second);
    sets_.Absorb(first, second);
    work_[first] += work_[second];
    std::swap(next_[first], next_[second]);  // splices the two rings
    return first;
  }

 private:
  const Graph& graph_;
  UnionFind<NodeId> sets_;
  IdVector<NodeId, NodeId> next_;  // the members of a group form a ring
  IdVector<NodeId, uint32_t> work_;
};

}  // namespace huecc::regalloc
