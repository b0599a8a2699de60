#include "regalloc/coloring/graph_trace.h"

#include "regalloc/report.h"

namespace huecc::regalloc {
namespace {

struct TestWords {
  std::string_view name;
  std::string_view refusal;
};

// In the order of MergeTest.
constexpr TestWords kTestWords[] = {
    {"none"},
    {"interference", "they are live at the same time"},
    {"registers", "they are not allowed the same registers"},
    {"unspillable", "one is spill code, and the other could no longer be spilled"},
    {"size", "they have too many neighbors to be worth testing"},
    {"briggs",
     "Briggs's test fails, with {significant_count} neighbors of significant degree for "
     "{registers} registers"},
    {"george", "George's test fails, since each would bring the other a significant neighbor"},
};

Datum FiniteOrNothing(float cost) { return cost == kUnspillable ? Datum() : cost; }

}  // namespace

void GraphTrace::Begin() const {
  if (!steps_) return;
  std::vector<Datum> nodes;
  std::vector<Datum> edges;
  for (const NodeId node : graph_.nodes.ids()) {
    const auto [allowed, cost, value] = graph_.nodes[node];
    nodes.push_back(Datum::Tuple(value, kClassNames[problem_.ClassOf(value)],
                                 NamesOf(allowed, problem_.machine), FiniteOrNothing(cost)));
    for (const NodeId neighbor : graph_.neighbors[node]) {
      if (node < neighbor) edges.push_back(Datum::Tuple(value, ValueOf(neighbor)));
    }
  }
  std::vector<Datum> copies;
  copies.reserve(graph_.affinities.size());
  for (const auto& [first, second, weight] : graph_.affinities)
    copies.push_back(Datum::Tuple(ValueOf(first), ValueOf(second), weight));
  std::vector<Datum> hints;
  hints.reserve(graph_.hints.size());
  for (const auto& [node, hint] : graph_.hints)
    hints.push_back(Datum::Tuple(ValueOf(node), NameOf(hint.reg), hint.weight));
  steps_->Add("color.graph", {{"nodes", Datum::ListOf(nodes)},
                              {"edges", Datum::ListOf(edges)},
                              {"copies", Datum::ListOf(copies)},
                              {"hints", Datum::ListOf(hints)}});
}

void GraphTrace::Merge(const Graph::Affinity& copy, NodeId into, MergeTest test) const {
  if (!steps_) return;
  steps_->Add("color.merge", {{"first", ValueOf(copy.first)},
                              {"second", ValueOf(copy.second)},
                              {"into", ValueOf(into)},
                              {"weight", copy.weight},
                              {"test", kTestWords[static_cast<int>(test)].name}});
}

void GraphTrace::Refuse(const Graph::Affinity& copy, MergeTest test, int registers,
                        std::span<const NodeId> significant) const {
  const auto [name, refusal] = kTestWords[static_cast<int>(test)];
  std::vector<ValueId> values;
  for (const NodeId node : significant) values.push_back(ValueOf(node));
  problem_.trace->Add(
      "color.refuse",
      {{"first", ValueOf(copy.first)},
       {"second", ValueOf(copy.second)},
       {"at", ValueOf(copy.first)},
       {"weight", copy.weight},
       {"test", name},
       {"registers", registers},
       {"significant", Datum::ListOf(values)},
       {"significant_count", values.size()},
       {"remark", std::string("{%first} and {%second} are not merged: ").append(refusal)}});
}

void GraphTrace::Simplify(NodeId node, int degree) const {
  if (!steps_) return;
  steps_->Add("color.simplify", {{"node", ValueOf(node)},
                                 {"degree", degree},
                                 {"registers", graph_.nodes[node].allowed.size()}});
}

void GraphTrace::Select(NodeId node, Register color, RegisterSet legal, bool is_preferred) const {
  if (!steps_) return;
  steps_->Add("color.select", {{"node", ValueOf(node)},
                               {"register", NameOf(color)},
                               {"legal", NamesOf(legal, problem_.machine)},
                               {"is_preferred", is_preferred}});
}

void GraphTrace::Change(NodeId node, Register color, NodeId to_make_way_for) const {
  if (!steps_) return;
  steps_->Add("color.change", {{"node", ValueOf(node)},
                               {"register", NameOf(color)},
                               {"to_make_way_for", ValueOf(to_make_way_for)}});
}

void GraphTrace::Spill(NodeId node, NodeId victim) const {
  problem_.trace->Add(
      "color.spill",
      {{"node", ValueOf(node)},
       {"victim", ValueOf(victim)},
       {"at", ValueOf(victim)},
       {"price", FiniteOrNothing(graph_.Price(victim, graph_.degree(victim)))},
       {"remark", node == victim ? "no color is left for {%node}, whose price is {price}"
                                 : "no color is left for {%node}, so its cheapest neighbor, "
                                   "{%victim}, gives way at a price of {price}"}});
}

void GraphTrace::Finish(const Assignment& assignment) const {
  if (!steps_) return;
  std::vector<Datum> registers;
  for (const ValueId value : assignment.ids()) {
    if (assignment[value] != kNoRegister)
      registers.push_back(Datum::Tuple(value, NameOf(assignment[value])));
  }
  steps_->Add("color.result", {{"registers", Datum::ListOf(registers)}});
}

}  // namespace huecc::regalloc
