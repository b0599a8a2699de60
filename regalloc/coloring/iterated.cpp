// Simplify, coalesce, freeze and spill take turns, in that order of preference, since each node
// that leaves the graph may let another copy pass its test. Only the merges are kept: the merged
// graph simplifies just as well when it is done again for select.
#include <queue>

#include "regalloc/coloring/coalescing.h"

namespace huecc::regalloc {
namespace {

class IteratedCoalescer {
 public:
  IteratedCoalescer(const Graph& graph, Merger& merger)
      : graph_(graph),
        merger_(merger),
        states_(graph.affinities.size(), State::kListed),
        copies_of_(graph.nodes.size()),
        was_significant_(graph.nodes.size()) {
    for (uint32_t copy = 0; copy < graph.affinities.size(); ++copy) {
      copies_of_[graph.affinities[copy].first].push_back(copy);
      copies_of_[graph.affinities[copy].second].push_back(copy);
      to_coalesce_.push(copy);
    }
    for (const NodeId node : graph.nodes.ids()) {
      Classify(node);
      to_spill_.push_back(node);
    }
    std::ranges::stable_sort(to_spill_, std::greater(),
                             [&](NodeId node) { return graph.Price(node, graph.degree(node)); });
  }

  void Run() {
    while (!to_spill_.empty()) {
      if (!to_simplify_.empty()) {
        Simplify(Pop(to_simplify_));
      } else if (!to_coalesce_.empty()) {
        CoalesceHottest();
      } else if (!to_freeze_.empty()) {
        Freeze(Pop(to_freeze_));
      } else {
        SelectSpill(Pop(to_spill_));
      }
    }
  }

 private:
  enum class State : uint8_t { kListed, kWaiting, kDone };

  // The lists keep entries that have gone stale, so each step looks at its node afresh.
  static NodeId Pop(std::vector<NodeId>& list) {
    const NodeId node = list.back();
    list.pop_back();
    return node;
  }
  bool IsPresent(NodeId node) { return merger_.LeaderOf(node) == node && !merger_.IsRemoved(node); }
  bool IsInsignificant(NodeId node) { return IsPresent(node) && !merger_.IsSignificant(node); }

  bool IsMoveRelated(NodeId node) {
    std::vector<uint32_t>& copies = copies_of_[node];
    while (!copies.empty() && states_[copies.back()] == State::kDone) copies.pop_back();
    return !copies.empty();
  }

  void Classify(NodeId node) {
    was_significant_[node] = merger_.IsSignificant(node);
    if (IsInsignificant(node)) (IsMoveRelated(node) ? to_freeze_ : to_simplify_).push_back(node);
  }

  void Simplify(NodeId node) {
    if (IsInsignificant(node) && !IsMoveRelated(node)) NoteLowerDegrees(merger_.Remove(node));
  }

  void NoteLowerDegrees(std::span<const NodeId> nodes) {
    for (const NodeId node : std::vector(nodes.begin(), nodes.end())) {
      if (!was_significant_[node] || merger_.IsSignificant(node)) continue;
      EnableMoves(node);
      for (const NodeId neighbor : merger_.NeighborsOf(node)) EnableMoves(neighbor);
      Classify(node);
    }
  }

  void EnableMoves(NodeId node) {
    for (const uint32_t copy : copies_of_[node]) {
      if (states_[copy] != State::kWaiting) continue;
      states_[copy] = State::kListed;
      to_coalesce_.push(copy);
    }
  }

  Graph::Affinity Ends(uint32_t copy) {
    const auto [first, second, weight] = graph_.affinities[copy];
    return {merger_.LeaderOf(first), merger_.LeaderOf(second), weight};
  }

  void CoalesceHottest() {
    const uint32_t copy = to_coalesce_.top();
    to_coalesce_.pop();
    const Graph::Affinity ends = Ends(copy);
    if (ends.first != ends.second) {
      const auto [is_merged, test] = merger_.TryToMerge(ends);
      if (is_merged) Combine(ends.first, ends.second);
      if (!is_merged && test == MergeTest::kBriggs) {
        states_[copy] = State::kWaiting;
        return;
      }
    }
    Finish(copy);
  }

  void Combine(NodeId first, NodeId second) {
    const NodeId leader = merger_.LeaderOf(first);
    const NodeId absorbed = leader == first ? second : first;
    EnableMoves(absorbed);
    std::ranges::copy(std::exchange(copies_of_[absorbed], {}),
                      std::back_inserter(copies_of_[leader]));
    NoteLowerDegrees(merger_.NeighborsOf(leader));
  }

  void Finish(uint32_t copy) {
    if (std::exchange(states_[copy], State::kDone) == State::kDone) return;
    const Graph::Affinity ends = Ends(copy);
    Classify(ends.first);
    Classify(ends.second);
  }

  void FreezeMoves(NodeId node) {
    for (const uint32_t copy : std::exchange(copies_of_[node], {})) Finish(copy);
  }

  void Freeze(NodeId node) {
    if (IsInsignificant(node)) FreezeMoves(node);
  }

  void SelectSpill(NodeId node) {
    if (!IsPresent(node)) return;
    FreezeMoves(node);
    NoteLowerDegrees(merger_.Remove(node));
  }

  const Graph& graph_;
  Merger& merger_;
  std::vector<State> states_;  // by the copy's place among the affinities
  IdVector<NodeId, std::vector<uint32_t>> copies_of_;
  IdVector<NodeId, uint8_t> was_significant_;
  std::vector<NodeId> to_simplify_;
  std::priority_queue<uint32_t, std::vector<uint32_t>, std::greater<>> to_coalesce_;
  std::vector<NodeId> to_freeze_;
  std::vector<NodeId> to_spill_;  // the cheapest last
};

}  // namespace

void CoalesceIteratively(const Graph& graph, Merger& merger) {
  IteratedCoalescer(graph, merger).Run();
}

}  // namespace huecc::regalloc
