// Chooses among a node's legal colors by the copies that they would remove.
#include "regalloc/coloring/coloring.h"
#include "regalloc/coloring/preferences.h"

namespace huecc::regalloc {
namespace {

class Selector {
 public:
  Selector(const Graph& graph, const Machine& machine, Outlook outlook, const GraphTrace* trace)
      : graph_(graph),
        outlook_(outlook),
        trace_(trace),
        preferences_(graph, machine),
        colors_(graph.nodes.size(), kNoRegister),
        free_of_charge_(RegisterSet(UINT32_MAX) - machine.callee_saved) {}

  Coloring Run(std::span<const NodeId> order) {
    for (size_t index = order.size(); index-- > 0;) {
      const NodeId node = order[index];
      if (Color(node)) continue;
      if (outlook_ == Outlook::kSpilling && graph_.nodes[node].spill_cost != kUnspillable) {
        Spill(node, node);
      } else if (!MakeWayFor(node)) {
        Spill(node, CheapestInTheWayOf(node));
      }
    }
    if (to_spill_.empty()) Realign();
    return {std::move(colors_), std::move(to_spill_)};
  }

 private:
  bool Color(NodeId node) {
    const RegisterSet legal = Pick(node, RegisterSet());
    if (trace_ && !legal.empty())
      trace_->Select(node, colors_[node], legal, colors_[node] == preferences_.wish(node));
    return !legal.empty();
  }

  // Gives the node the best of its legal colors, if it has any, and returns them all.
  RegisterSet Pick(NodeId node, RegisterSet excluded) {
    RegisterSet legal = graph_.nodes[node].allowed - excluded;
    RegisterSet wished;
    for (const NodeId neighbor : graph_.neighbors[node]) {
      if (colors_[neighbor] != kNoRegister) {
        legal -= RegisterSet::Of(colors_[neighbor]);
      } else if (preferences_.wish(neighbor) != kNoRegister) {
        wished.Insert(preferences_.wish(neighbor));
      }
    }
    if (legal.empty()) return legal;
    const Register wish = preferences_.wish(node);
    colors_[node] = legal.Contains(wish) ? wish : Choose(node, legal, wished);
    free_of_charge_.Insert(colors_[node]);
    return legal;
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
               !Pick(moved.emplace_back(neighbor), RegisterSet::Of(color)).empty();
      });
      if (is_cleared) {
        for (const NodeId neighbor : moved) {
          if (trace_) trace_->Change(neighbor, colors_[neighbor], node);
        }
        return Color(node);
      }
      for (const NodeId neighbor : moved) colors_[neighbor] = color;
    }
    return false;
  }

  // Chaitin's rule, among the node and the neighbors that hold one of its colors.
  NodeId CheapestInTheWayOf(NodeId node) const {
    const auto price = [&](NodeId other) { return graph_.Price(other, graph_.degree(other)); };
    NodeId victim = node;
    for (const NodeId neighbor : graph_.neighbors[node]) {
      if (graph_.nodes[node].allowed.Contains(colors_[neighbor]) &&
          price(neighbor) < price(victim)) {
        victim = neighbor;
      }
    }
    return victim;
  }

  void Spill(NodeId node, NodeId victim) {
    if (trace_) trace_->Spill(node, victim);
    to_spill_.push_back(victim);
    colors_[victim] = kNoRegister;
    if (victim != node) Color(node);
  }

  void Realign() {
    const auto before = trace_ ? colors_ : IdVector<NodeId, Register>();
    preferences_.Realign(colors_);
    for (const NodeId node : before.ids()) {
      if (colors_[node] != before[node]) trace_->Change(node, colors_[node], {});
    }
  }

  const Graph& graph_;
  const Outlook outlook_;
  const GraphTrace* trace_;
  Preferences preferences_;
  IdVector<NodeId, Register> colors_;
  std::vector<NodeId> to_spill_;
  RegisterSet free_of_charge_;  // caller-saved, or saved already
};

}  // namespace

Coloring Select(const Graph& graph, const Machine& machine, std::span<const NodeId> order,
                Outlook outlook, const GraphTrace* trace) {
  return Selector(graph, machine, outlook, trace).Run(order);
}

}  // namespace huecc::regalloc
