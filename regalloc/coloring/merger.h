// Merges nodes of a graph, and holds the tests of whether that is wise. The graph's lists stay as
// they are until Rebuild.
#pragma once

#include "regalloc/coloring/graph_trace.h"
#include "regalloc/coloring/node_groups.h"

namespace huecc::regalloc {

class Merger {
 public:
  Merger(Graph& graph, Coalescing strategy, const GraphTrace* trace);

  struct Verdict {
    bool is_merged;
    MergeTest test;
  };
  // The two ends must be different leaders.
  Verdict TryToMerge(const Graph::Affinity& copy);

  NodeId LeaderOf(NodeId node) { return groups_.LeaderOf(node); }
  // Among the nodes that have not been removed, a leader has as many neighbors as registers.
  bool IsSignificant(NodeId leader) const {
    return degree_[leader] >= graph_.nodes[leader].allowed.size();
  }
  // The neighbors of a leader, each once. Valid until the next call.
  std::span<const NodeId> NeighborsOf(NodeId leader);
  // From now on the tests see the graph without this leader. Returns its neighbors.
  std::span<const NodeId> Remove(NodeId leader);
  bool IsRemoved(NodeId leader) const { return marks_[leader].visit == kRemoved; }

  // If anything has been merged, replaces the graph, and renumbers the nodes in `node_of`.
  void Rebuild(IdVector<ValueId, NodeId>& node_of);

 private:
  static constexpr uint32_t kRemoved = UINT32_MAX;

  struct Mark {
    uint32_t visit = 0;  // in which one the node was last seen as a neighbor
    NodeId of;           // of which leader
    bool is_shared = false;
  };

  Verdict Judge(NodeId first, NodeId second);
  void GatherNeighbors(std::initializer_list<NodeId> leaders);
  bool StaysSignificant(NodeId neighbor) const {
    return degree_[neighbor] - marks_[neighbor].is_shared >= graph_.nodes[neighbor].allowed.size();
  }
  bool PassesBriggsTest(RegisterSet allowed) const;
  bool PassesGeorgeTest(NodeId absorbed, NodeId kept) const;
  NodeId Merge(NodeId first, NodeId second);
  void TraceRefusal(const Graph::Affinity& copy, MergeTest test) const;

  Graph& graph_;
  const Coalescing strategy_;
  const GraphTrace* trace_;
  NodeGroups groups_;
  IdVector<NodeId, int> degree_;
  IdVector<NodeId, Mark> marks_;
  std::vector<NodeId> neighbors_;
  uint32_t visit_ = 0;
  bool has_merged_ = false;
};

}  // namespace huecc::regalloc
