#include "regalloc/coloring/preferences.h"

#include "regalloc/coloring/node_groups.h"

namespace huecc::regalloc {
namespace {

// A neighbor's hint is only a claim: it may not get that register anyway.
constexpr float kNeighborHintWeight = 0.3F;
constexpr int kMostColorsPerChunk = 6;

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
  std::vector<NodeId> members;
  for (const auto& [weight, leader] : by_weight) {
    members.clear();
    chunks.ForEachMember(leader, [&](NodeId member) { members.push_back(member); });
    Grant(members);
  }
}

// Gives the best color to all members that can take it, then the next best to the rest.
void Preferences::Grant(std::vector<NodeId>& chunk) {
  for (int round = 0; round < kMostColorsPerChunk && !chunk.empty(); ++round) {
    const Register color = ChooseFor(chunk);
    if (color == kNoRegister) return;
    free_of_charge_.Insert(color);
    std::erase_if(chunk, [&](NodeId member) {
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
  RegisterSet candidates;
  RegisterSet common(UINT32_MAX);
  for (const NodeId member : members) {
    candidates |= nodes_[member].open;
    common &= nodes_[member].open;
  }
  for (const NodeId member : members) {
    const RegisterSet open = nodes_[member].open;
    for (const auto [reg, weight] : hints_[member]) {
      if (open.Contains(reg)) ballot.Add(reg, weight);
    }
    for (const auto [partner, weight] : partners_[member]) {
      if (open.Contains(wish(partner))) ballot.Add(wish(partner), weight);
      if (wish(partner) != kNoRegister || partner < member) continue;
      // A color that all members can take removes this copy in any case.
      for (const Register reg : candidates - common - (open & nodes_[partner].open)) {
        ballot.Add(reg, -weight);
      }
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
