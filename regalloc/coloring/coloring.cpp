#include "regalloc/coloring/coloring.h"

#include <queue>

#include "regalloc/coloring/preferences.h"

namespace huecc::regalloc {
namespace {

// Removes the nodes one by one. A node with fewer neighbors than allowed registers is sure to get
// one, whatever they take. If there is no such node, the one that comes closest goes, in hope.
class Simplifier {
 public:
  explicit Simplifier(const Graph& graph) : graph_(graph), excess_(graph.nodes.size()) {
    order_.reserve(graph.nodes.size());
    for (const NodeId node : graph.nodes.ids()) {
      excess_[node] = graph.degree(node) - graph.nodes[node].allowed.size();
      if (excess_[node] < 0) order_.push_back(node);
    }
  }

  std::vector<NodeId> Run() {
    for (size_t next = 0; next < graph_.nodes.size(); ++next) {
      if (next == order_.size()) order_.push_back(PickOptimistically());
      for (const NodeId neighbor : graph_.neighbors[order_[next]]) {
        if (excess_[neighbor] < 0) continue;
        if (--excess_[neighbor] < 0) {
          order_.push_back(neighbor);
        } else if (has_been_blocked_ && excess_[neighbor] < static_cast<int>(kRegisterCount)) {
          closest_.emplace(excess_[neighbor], neighbor);
        }
      }
    }
    return std::move(order_);
  }

 private:
  using Entry = std::pair<int, NodeId>;

  NodeId PickOptimistically() {
    if (!std::exchange(has_been_blocked_, true)) {
      for (const NodeId node : graph_.nodes.ids()) {
        if (excess_[node] >= 0) closest_.emplace(excess_[node], node);
      }
    }
    while (excess_[closest_.top().second] < 0) closest_.pop();
    const NodeId node = closest_.top().second;
    excess_[node] = -1;
    return node;
  }

  const Graph& graph_;
  IdVector<NodeId, int> excess_;  // neighbors less registers; negative once a node is in order_
  std::vector<NodeId> order_;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> closest_;
  bool has_been_blocked_ = false;
};

// Puts the nodes back in the opposite order, and gives each a color that no neighbor has.
class Selector {
 public:
  Selector(const Graph& graph, const Machine& machine)
      : graph_(graph),
        preferences_(graph, machine),
        colors_(graph.nodes.size(), kNoRegister),
        free_of_charge_(RegisterSet(UINT32_MAX) - machine.callee_saved) {}

  Coloring Run(std::span<const NodeId> order) {
    for (size_t index = order.size(); index-- > 0;) {
      const NodeId node = order[index];
      if (!Select(node, RegisterSet()) && !MakeWayFor(node)) ChooseSpill(node);
    }
    if (to_spill_.empty()) preferences_.Realign(colors_);
    return {std::move(colors_), std::move(to_spill_)};
  }

 private:
  bool Select(NodeId node, RegisterSet excluded) {
    RegisterSet legal = graph_.nodes[node].allowed - excluded;
    RegisterSet wished;
    for (const NodeId neighbor : graph_.neighbors[node]) {
      if (colors_[neighbor] != kNoRegister) {
        legal -= RegisterSet::Of(colors_[neighbor]);
      } else if (preferences_.wish(neighbor) != kNoRegister) {
        wished.Insert(preferences_.wish(neighbor));
      }
    }
    if (legal.empty()) return false;
    const Register wish = preferences_.wish(node);
    colors_[node] = legal.Contains(wish) ? wish : Choose(node, legal, wished);
    free_of_charge_.Insert(colors_[node]);
    return true;
  }

  Register Choose(NodeId node, RegisterSet legal, RegisterSet wished) const {
    const RegisterSet easy = (legal - wished) & free_of_charge_;
    if (!easy.empty() && preferences_.stake(node) == 0) return *easy;
    Ballot ballot;
    preferences_.Vote(node, colors_, ballot);
    for (const NodeId neighbor : graph_.neighbors[node]) {
      const Register wish = preferences_.wish(neighbor);
      if (colors_[neighbor] == kNoRegister && wish != kNoRegister) {
        ballot.Add(wish, -preferences_.stake(neighbor));
      }
    }
    constexpr float kSaveAndRestore = 2;
    for (const Register reg : legal - free_of_charge_) ballot.Add(reg, -kSaveAndRestore);
    return ballot.Winner(legal, free_of_charge_);
  }

  // Hope has failed, but the neighbors that hold one of the node's colors may have others to go to.
  bool MakeWayFor(NodeId node) {
    Ballot ballot;
    for (const NodeId neighbor : graph_.neighbors[node]) {
      if (colors_[neighbor] != kNoRegister)
        ballot.Add(colors_[neighbor], -preferences_.stake(neighbor));
    }
    std::vector<NodeId> moved;
    for (RegisterSet untried = graph_.nodes[node].allowed; !untried.empty();) {
      const Register color = ballot.Winner(untried, free_of_charge_);
      untried -= RegisterSet::Of(color);
      moved.clear();
      const bool is_cleared = std::ranges::all_of(graph_.neighbors[node], [&](NodeId neighbor) {
        return colors_[neighbor] != color ||
               Select(moved.emplace_back(neighbor), RegisterSet::Of(color));
      });
      if (is_cleared) {
        colors_[node] = color;
        return true;
      }
      for (const NodeId neighbor : moved) colors_[neighbor] = color;
    }
    return false;
  }

  // Chaitin's rule, among the node and the neighbors that are in its way: least cost over degree.
  void ChooseSpill(NodeId node) {
    const auto price = [&](NodeId candidate) {
      return graph_.nodes[candidate].spill_cost / std::max(graph_.degree(candidate), 1U);
    };
    NodeId victim = node;
    for (const NodeId neighbor : graph_.neighbors[node]) {
      if (graph_.nodes[node].allowed.Contains(colors_[neighbor]) &&
          price(neighbor) < price(victim)) {
        victim = neighbor;
      }
    }
    to_spill_.push_back(victim);
    colors_[victim] = kNoRegister;
    if (victim != node) Select(node, RegisterSet());
  }

  const Graph& graph_;
  Preferences preferences_;
  IdVector<NodeId, Register> colors_;
  std::vector<NodeId> to_spill_;
  RegisterSet free_of_charge_;  // caller-saved, or saved already
};

}  // namespace

Coloring Color(const Graph& graph, const Machine& machine) {
  return Selector(graph, machine).Run(Simplifier(graph).Run());
}

}  // namespace huecc::regalloc
