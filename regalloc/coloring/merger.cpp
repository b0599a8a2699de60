#include "regalloc/coloring/merger.h"

namespace huecc::regalloc {
namespace {

// Larger groups would seldom pass the test. Their copies are left to the color preferences.
constexpr uint32_t kMostWorkPerQuickTest = 100;

}  // namespace

Merger::Merger(Graph& graph, Coalescing strategy, const GraphTrace* trace)
    : graph_(graph),
      strategy_(strategy),
      trace_(trace),
      groups_(graph),
      degree_(graph.nodes.size()),
      marks_(graph.nodes.size()) {
  for (const NodeId node : graph.nodes.ids()) degree_[node] = graph.degree(node);
}

Merger::Verdict Merger::TryToMerge(const Graph::Affinity& copy) {
  const Verdict verdict = Judge(copy.first, copy.second);
  if (verdict.is_merged) {
    const NodeId leader = Merge(copy.first, copy.second);
    if (trace_) trace_->Merge(copy, leader, verdict.test);
  } else if (trace_) {
    TraceRefusal(copy, verdict.test);
  }
  return verdict;
}

Merger::Verdict Merger::Judge(NodeId first, NodeId second) {
  const Graph::Node& one = graph_.nodes[first];
  const Graph::Node& other = graph_.nodes[second];
  const RegisterSet allowed = one.allowed & other.allowed;
  if (allowed.empty()) return {false, MergeTest::kRegisters};
  if (one.spill_cost + other.spill_cost == kUnspillable) return {false, MergeTest::kUnspillable};
  if (strategy_ == Coalescing::kQuick) {
    // Merging is for good, so a node is never made to give up registers for it.
    if (one.allowed != other.allowed) return {false, MergeTest::kRegisters};
    if (groups_.Work(first) + groups_.Work(second) > kMostWorkPerQuickTest)
      return {false, MergeTest::kSize};
  }
  GatherNeighbors({first, second});
  if (marks_[second].visit == visit_) return {false, MergeTest::kInterference};
  if (strategy_ == Coalescing::kAggressive) return {true, MergeTest::kNone};
  if (strategy_ == Coalescing::kGeorge || strategy_ == Coalescing::kIterated) {
    const bool passes = PassesGeorgeTest(first, second) || PassesGeorgeTest(second, first);
    if (passes || strategy_ == Coalescing::kGeorge) return {passes, MergeTest::kGeorge};
  }
  return {PassesBriggsTest(allowed), MergeTest::kBriggs};
}

void Merger::GatherNeighbors(std::initializer_list<NodeId> leaders) {
  ++visit_;
  neighbors_.clear();
  for (const NodeId leader : leaders) {
    groups_.ForEachNeighbor(leader, [&](NodeId neighbor) {
      Mark& mark = marks_[neighbor];
      if (mark.visit < visit_) {
        mark = {visit_, leader};
        neighbors_.push_back(neighbor);
      }
      mark.is_shared |= mark.of != leader;
    });
  }
}

// Simplify removes the neighbors of insignificant degree. Would that leave fewer than K?
bool Merger::PassesBriggsTest(RegisterSet allowed) const {
  return std::ranges::count_if(neighbors_, [&](NodeId neighbor) {
           return StaysSignificant(neighbor);
         }) < allowed.size();
}

// Once simplify has removed the insignificant neighbors, is the union just like `kept`?
bool Merger::PassesGeorgeTest(NodeId absorbed, NodeId kept) const {
  return (graph_.nodes[kept].allowed - graph_.nodes[absorbed].allowed).empty() &&
         std::ranges::none_of(neighbors_, [&](NodeId neighbor) {
           const Mark& mark = marks_[neighbor];
           return mark.of == absorbed && !mark.is_shared && StaysSignificant(neighbor);
         });
}

NodeId Merger::Merge(NodeId first, NodeId second) {
  const Graph::Node one = graph_.nodes[first];
  const Graph::Node other = graph_.nodes[second];
  const NodeId leader = groups_.Merge(first, second);
  graph_.nodes[leader].allowed = one.allowed & other.allowed;
  graph_.nodes[leader].spill_cost = one.spill_cost + other.spill_cost;
  degree_[leader] = neighbors_.size();
  for (const NodeId neighbor : neighbors_) degree_[neighbor] -= marks_[neighbor].is_shared;
  has_merged_ = true;
  return leader;
}

void Merger::TraceRefusal(const Graph::Affinity& copy, MergeTest test) const {
  std::vector<NodeId> significant;
  for (const NodeId neighbor : neighbors_) {
    const bool counts =
        test == MergeTest::kBriggs || (test == MergeTest::kGeorge && !marks_[neighbor].is_shared);
    if (counts && StaysSignificant(neighbor)) significant.push_back(neighbor);
  }
  const RegisterSet allowed = graph_.nodes[copy.first].allowed & graph_.nodes[copy.second].allowed;
  trace_->Refuse(copy, test, allowed.size(), significant);
}

std::span<const NodeId> Merger::NeighborsOf(NodeId leader) {
  GatherNeighbors({leader});
  return neighbors_;
}

std::span<const NodeId> Merger::Remove(NodeId leader) {
  for (const NodeId neighbor : NeighborsOf(leader)) --degree_[neighbor];
  marks_[leader].visit = kRemoved;
  return neighbors_;
}

void Merger::Rebuild(IdVector<ValueId, NodeId>& node_of) {
  if (!has_merged_) return;
  Graph merged{.heuristic = graph_.heuristic};
  IdVector<NodeId, NodeId> renumbered(graph_.nodes.size());
  for (const NodeId node : graph_.nodes.ids()) {
    if (LeaderOf(node) == node) renumbered[node] = merged.nodes.Add(graph_.nodes[node]);
  }
  for (const NodeId node : graph_.nodes.ids()) renumbered[node] = renumbered[LeaderOf(node)];

  IdVector<NodeId, NodeId> last_seen_from(merged.nodes.size());
  merged.neighbors.reserve(merged.nodes.size(), graph_.neighbors.item_count());
  for (const NodeId node : graph_.nodes.ids()) {
    if (LeaderOf(node) != node) continue;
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
  for (NodeId& node : node_of) {
    if (node) node = renumbered[node];
  }
  graph_ = std::move(merged);
}

}  // namespace huecc::regalloc
