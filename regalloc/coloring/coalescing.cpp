#include "regalloc/coloring/coalescing.h"

#include "regalloc/coloring/node_groups.h"

namespace huecc::regalloc {
namespace {

// Larger groups would seldom pass the test. Their copies are left to the color preferences.
constexpr uint32_t kMostWorkPerTest = 100;

class Coalescer {
 public:
  explicit Coalescer(Graph& graph)
      : graph_(graph), groups_(graph), degree_(graph.nodes.size()), marks_(graph.nodes.size()) {
    for (const NodeId node : graph.nodes.ids()) degree_[node] = graph.degree(node);
  }

  bool MergeAll() {
    bool changed = false;
    for (const Graph::Affinity& copy : graph_.affinities) {
      const NodeId first = groups_.LeaderOf(copy.first);
      const NodeId second = groups_.LeaderOf(copy.second);
      if (first == second) continue;
      // Merging is for good, so a node is never made to give up registers for it.
      if (graph_.nodes[first].allowed != graph_.nodes[second].allowed) continue;
      if (groups_.Work(first) + groups_.Work(second) > kMostWorkPerTest) continue;
      if (!GatherNeighbors(first, second) || !PassesBriggsTest(first)) continue;
      Merge(first, second);
      changed = true;
    }
    return changed;
  }

  Graph Rebuild(IdVector<NodeId, NodeId>& renumbered) {
    Graph merged;
    renumbered.resize(graph_.nodes.size());
    for (const NodeId node : graph_.nodes.ids()) {
      if (groups_.LeaderOf(node) == node) renumbered[node] = merged.nodes.Add(graph_.nodes[node]);
    }
    for (const NodeId node : graph_.nodes.ids())
      renumbered[node] = renumbered[groups_.LeaderOf(node)];

    IdVector<NodeId, NodeId> last_seen_from(merged.nodes.size());
    merged.neighbors.reserve(merged.nodes.size(), graph_.neighbors.item_count());
    for (const NodeId node : graph_.nodes.ids()) {
      if (groups_.LeaderOf(node) != node) continue;
      groups_.ForEachMember(node, [&](NodeId member) {
        for (const NodeId neighbor : graph_.neighbors[member]) {
          const NodeId other = renumbered[neighbor];
          if (std::exchange(last_seen_from[other], node) != node) merged.neighbors.Append(other);
        }
      });
      merged.neighbors.EndList();
    }
    for (const auto& [first, second, weight] : graph_.affinities) {
      if (renumbered[first] == renumbered[second]) continue;
      merged.affinities.push_back({renumbered[first], renumbered[second], weight});
    }
    merged.hints = std::move(graph_.hints);
    for (auto& [node, hint] : merged.hints) node = renumbered[node];
    return merged;
  }

 private:
  struct Mark {
    uint32_t test = 0;  // in which test the node was last seen as a neighbor
    NodeId of;          // of which group
    bool is_shared = false;
  };

  // Lists the neighbors that the merged node would have. Fails if the two interfere.
  bool GatherNeighbors(NodeId first, NodeId second) {
    ++test_;
    neighbors_.clear();
    for (const NodeId group : {first, second}) {
      groups_.ForEachNeighbor(group, [&](NodeId neighbor) {
        Mark& mark = marks_[neighbor];
        if (mark.test != test_) {
          mark = {test_, group};
          neighbors_.push_back(neighbor);
        }
        mark.is_shared |= mark.of != group;
      });
    }
    return marks_[second].test != test_;
  }

  // Simplify removes the neighbors of insignificant degree. Would that leave fewer than K?
  bool PassesBriggsTest(NodeId node) const {
    const auto is_significant = [&](NodeId neighbor) {
      return degree_[neighbor] - marks_[neighbor].is_shared >=
             graph_.nodes[neighbor].allowed.size();
    };
    return std::ranges::count_if(neighbors_, is_significant) < graph_.nodes[node].allowed.size();
  }

  void Merge(NodeId first, NodeId second) {
    const float spill_cost = graph_.nodes[first].spill_cost + graph_.nodes[second].spill_cost;
    const NodeId leader = groups_.Merge(first, second);
    graph_.nodes[leader].spill_cost = spill_cost;
    degree_[leader] = neighbors_.size();
    for (const NodeId neighbor : neighbors_) degree_[neighbor] -= marks_[neighbor].is_shared;
  }

  Graph& graph_;
  NodeGroups groups_;
  IdVector<NodeId, int> degree_;
  IdVector<NodeId, Mark> marks_;
  std::vector<NodeId> neighbors_;
  uint32_t test_ = 0;
};

}  // namespace

void Coalesce(Interference& interference) {
  if (interference.graph.affinities.empty()) return;
  Coalescer coalescer(interference.graph);
  if (!coalescer.MergeAll()) return;
  IdVector<NodeId, NodeId> renumbered;
  interference.graph = coalescer.Rebuild(renumbered);
  for (NodeId& node : interference.node_of) {
    if (node) node = renumbered[node];
  }
}

}  // namespace huecc::regalloc
