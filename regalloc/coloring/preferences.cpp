#include "regalloc/coloring/preferences.h"

#include "regalloc/coloring/node_groups.h"

namespace huecc::regalloc {
namespace {

// A neighbor's hint is only a claim: it may not get that register anyway.
constexpr float kNeighborHintWeight = 0.3F;
constexpr int kMostColorsPerChunk = 8;

}  // namespace

Register Ballot::Winner(RegisterSet candidates, RegisterSet free_of_charge) const {
  Register winner = kNoRegister;
  for (const RegisterSet tier : {candidates & free_of_charge, candidates - free_of_charge}) {
    for (const Register reg : tier) {
      if (winner == kNoRegister || scores_[reg] > scores_[winner]) winner = reg;
    }
  }
  return winner;
}

Preferences::Preferences(const Graph& graph, const Machine& machine)
    : graph_(graph),
      hints_(graph.nodes.size(), graph.hints),
      nodes_(graph.nodes.size()),
      free_of_charge_(RegisterSet(UINT32_MAX) - machine.callee_saved) {
  for (const NodeId node : graph.nodes.ids()) nodes_[node].open = graph.nodes[node].allowed;
  for (const auto& [node, hint] : graph.hints) {
    if (!nodes_[node].open.Contains(hint.reg)) continue;
    nodes_[node].stake += hint.weight;
    if (hint.weight > nodes_[node].best_hint.weight) nodes_[node].best_hint = hint;
  }

  NodeGroups chunks(graph);
  Grouped<NodeId, Partner>::Pairs partners;
  for (const auto& [first, second, weight] : graph.affinities) {
    if ((nodes_[first].open & nodes_[second].open).empty()) continue;
    partners.push_back({first, {second, weight}});
    partners.push_back({second, {first, weight}});
    nodes_[first].stake += weight;
    nodes_[second].stake += weight;
    const NodeId one = chunks.LeaderOf(first);
    const NodeId other = chunks.LeaderOf(second);
    if (one != other && !chunks.Interfere(one, other)) chunks.Merge(one, other);
  }
  partners_ = {graph.nodes.size(), partners};

  std::vector<std::pair<float, NodeId>> by_weight;
  for (const NodeId leader : graph.nodes.ids()) {
    if (stake(leader) == 0 || chunks.LeaderOf(leader) != leader) continue;
    float weight = 0;
    chunks.ForEachMember(leader, [&](NodeId member) { weight += stake(member); });
    by_weight.emplace_back(-weight, leader);
  }
  std::ranges::sort(by_weight);
  for (const auto& entry : by_weight) {
    const NodeId leader = entry.second;
    chunks.ForEachMember(leader, [&](NodeId member) {
      chunks_.Append(member);
      nodes_[member].chunk = leader;
    });
    chunks_.EndList();
  }
  for (const ChunkId chunk : IdRange<ChunkId>(by_weight.size())) Grant(chunks_[chunk]);
}

void Preferences::Realign(IdVector<NodeId, Register>& colors) {
  if (chunks_.item_count() == 0) return;
  for (const NodeId node : colors.ids()) {
    nodes_[node].wish = colors[node];
    free_of_charge_.Insert(colors[node]);
  }
  for (const ChunkId id : IdRange<ChunkId>(chunks_.key_count())) {
    const std::span<const NodeId> chunk = chunks_[id];
    const float old_cost = CostOfCopies(chunk);
    if (old_cost == 0) continue;
    for (const NodeId member : chunk) {
      RegisterSet& open = nodes_[member].open = graph_.nodes[member].allowed & free_of_charge_;
      for (const NodeId neighbor : graph_.neighbors[member])
        open -= RegisterSet::Of(colors[neighbor]);
      nodes_[member].wish = kNoRegister;
    }
    Grant(chunk);
    for (const NodeId member : waiting_) nodes_[member].wish = colors[member];
    const bool is_better = CostOfCopies(chunk) < old_cost;
    for (const NodeId member : chunk) {
      if (is_better) colors[member] = wish(member);
      nodes_[member].wish = colors[member];
    }
  }
}

float Preferences::CostOfCopies(std::span<const NodeId> chunk) const {
  float cost = 0;
  for (const NodeId member : chunk) {
    for (const auto [reg, weight] : hints_[member]) {
      if (reg != wish(member) && graph_.nodes[member].allowed.Contains(reg)) cost += weight;
    }
    // A copy within the chunk is seen from both its ends.
    for (const auto [partner, weight] : partners_[member]) {
      if (wish(partner) != wish(member))
        cost += nodes_[partner].chunk == nodes_[member].chunk ? weight / 2 : weight;
    }
  }
  return cost;
}

// Gives the best color to all members that can take it, then the next best to the rest.
void Preferences::Grant(std::span<const NodeId> chunk) {
  waiting_.assign(chunk.begin(), chunk.end());
  for (int round = 0; round < kMostColorsPerChunk && !waiting_.empty(); ++round) {
    const Register color = ChooseFor(waiting_);
    if (color == kNoRegister) return;
    free_of_charge_.Insert(color);
    std::erase_if(waiting_, [&](NodeId member) {
      if (!nodes_[member].open.Contains(color)) return false;
      nodes_[member].wish = color;
      for (const NodeId neighbor : graph_.neighbors[member]) {
        nodes_[neighbor].open -= RegisterSet::Of(color);
      }
      return true;
    });
  }
}

Register Preferences::ChooseFor(std::span<const NodeId> members) const {
  Ballot ballot;
  // The member with most at stake is served first.
  const auto claim = [&](NodeId member) {
    return nodes_[member].open.empty() ? -1 : stake(member);
  };
  const RegisterSet candidates = nodes_[std::ranges::max(members, {}, claim)].open;
  RegisterSet common = candidates;
  for (const NodeId member : members) {
    const RegisterSet open = nodes_[member].open;
    common &= open;
    for (const auto [reg, weight] : hints_[member]) {
      if (open.Contains(reg)) ballot.Add(reg, weight);
    }
    for (const auto [partner, weight] : partners_[member]) {
      if (open.Contains(wish(partner))) ballot.Add(wish(partner), weight);
      if (wish(partner) != kNoRegister || partner < member) continue;
      // A color that only one end can take leaves this copy in place.
      const RegisterSet other = nodes_[partner].open;
      for (const Register reg : candidates&((open - other) | (other - open)))
        ballot.Add(reg, -weight);
    }
    for (const NodeId neighbor : graph_.neighbors[member]) {
      const OfNode& rival = nodes_[neighbor];
      if (rival.wish == kNoRegister && rival.open.Contains(rival.best_hint.reg)) {
        ballot.Add(rival.best_hint.reg, -kNeighborHintWeight * rival.best_hint.weight);
      }
    }
  }
  // A callee-saved register has to be paid for, which a copy or two does not justify.
  const RegisterSet cheap = common & free_of_charge_;
  return ballot.Winner(cheap.empty() ? candidates : candidates & free_of_charge_, free_of_charge_);
}

void Preferences::Vote(NodeId node, const IdVector<NodeId, Register>& colors,
                       Ballot& ballot) const {
  for (const auto [reg, weight] : hints_[node]) ballot.Add(reg, weight);
  for (const auto [partner, weight] : partners_[node]) {
    const Register reg = colors[partner] != kNoRegister ? colors[partner] : wish(partner);
    if (reg != kNoRegister) ballot.Add(reg, weight);
  }
}

}  // namespace huecc::regalloc
