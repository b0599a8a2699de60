// An allocation problem as text: the graph with its registers, spill costs and copies.
#include <absl/strings/str_format.h>

#include "regalloc/exchange/formats.h"

namespace huecc::regalloc {
namespace {

constexpr uint32_t kProblemVersion = 1;

class ProblemReader {
 public:
  explicit ProblemReader(Lines lines) : lines_(std::move(lines)) {}

  StoredProblem Read() {
    if (!lines_.Next() || lines_.kind() != kProblemHeading) lines_.Refuse("this is not a problem");
    if (lines_.Number(1, 1, UINT32_MAX) != kProblemVersion)
      lines_.Refuse("this version of the format needs a newer huecc");
    do {
      if (!lines_.Next()) lines_.Refuse("the file ends before its last line, 'end'");
      ReadRecord();
    } while (lines_.kind() != "end");
    SetEdges(graph_, std::move(edges_));
    std::ranges::stable_sort(graph_.affinities, std::greater(), &Graph::Affinity::weight);
    return {machine_, std::move(graph_), std::move(classes_)};
  }

 private:
  void ReadRecord() {
    const std::string_view kind = lines_.kind();
    if (kind == "register") return ReadRegister();
    if (kind == "value") return ReadValue();
    if (kind == "edge") return ReadEdge();
    if (kind == "copy") return ReadCopy();
    if (kind != "function" && kind != "end")
      lines_.Refuse("there is no record '" + std::string(kind) + "'");
  }

  uint32_t count() const { return register_count_ + graph_.nodes.size(); }

  RegisterClass ReadNumberAndClass() const {
    lines_.Number(1, count() + 1, count() + 1);
    for (const RegisterClass kind : kRegisterClasses) {
      if (lines_.Word(2) == kClassNames[kind]) return kind;
    }
    lines_.Refuse("expected 'integer' or 'vector'");
  }

  void ReadRegister() {
    if (!graph_.nodes.empty()) lines_.Refuse("the registers must come before the values");
    if (register_count_ == kRegisterCount) lines_.Refuse("there can be at most 32 registers");
    machine_.allocatable[ReadNumberAndClass()].Insert(register_count_);
    if (lines_.Word(4) == "callee-saved") machine_.callee_saved.Insert(register_count_);
    ++register_count_;
  }

  void ReadValue() {
    const RegisterClass kind = ReadNumberAndClass();
    graph_.nodes.Add({machine_.allocatable[kind], lines_.Weight(3), ValueId(graph_.nodes.size())});
    classes_.Add(kind);
  }

  // Two different nodes, counted from 0, the lower first.
  std::pair<uint32_t, uint32_t> ReadEnds() const {
    const uint32_t first = lines_.Number(1, 1, count()) - 1;
    const uint32_t second = lines_.Number(2, 1, count()) - 1;
    if (first == second) lines_.Refuse("the two nodes must differ");
    return std::minmax(first, second);
  }
  NodeId NodeAt(uint32_t index) const { return NodeId(index - register_count_); }

  void ReadEdge() {
    const auto [low, high] = ReadEnds();
    if (high < register_count_) return;
    if (low < register_count_) {
      graph_.nodes[NodeAt(high)].allowed -= RegisterSet::Of(low);
    } else {
      edges_.emplace_back(NodeAt(low), NodeAt(high));
    }
  }

  void ReadCopy() {
    const auto [low, high] = ReadEnds();
    const float weight = lines_.Weight(3);
    if (high < register_count_) return;
    if (low < register_count_) {
      graph_.hints.push_back({NodeAt(high), {static_cast<Register>(low), weight}});
    } else {
      graph_.affinities.push_back({NodeAt(low), NodeAt(high), weight});
    }
  }

  Lines lines_;
  Machine machine_;
  uint32_t register_count_ = 0;
  Graph graph_;
  IdVector<NodeId, RegisterClass> classes_;
  std::vector<std::pair<NodeId, NodeId>> edges_;
};

}  // namespace

std::string WriteProblem(const Problem& problem, const Numbering& numbering) {
  const Machine& machine = problem.machine;
  const Graph& graph = numbering.graph;
  const auto text_of = [](std::string_view view) { return std::string(view); };
  std::string text =
      absl::StrFormat("%s %d\nfunction %s\n", text_of(kProblemHeading), kProblemVersion,
                      text_of(problem.module.NameOf(problem.function.symbol)));
  for (const Register reg : numbering.registers) {
    absl::StrAppendFormat(&text, "register %d %s %s %s\n", numbering.OfRegister(reg),
                          text_of(kClassNames[machine.ClassOf(reg)]), text_of(machine.name_of(reg)),
                          machine.callee_saved.Contains(reg) ? "callee-saved" : "caller-saved");
  }
  for (const NodeId node : graph.nodes.ids()) {
    const NameId name = problem.function.name(graph.nodes[node].value);
    absl::StrAppendFormat(&text, "value %d %s %g %s\n", numbering.OfNode(node),
                          text_of(kClassNames[numbering.classes[node]]),
                          graph.nodes[node].spill_cost,
                          name ? text_of(problem.module.names[name]) : "-");
  }
  for (const auto& [first, second] : numbering.Edges())
    absl::StrAppendFormat(&text, "edge %d %d\n", first, second);
  for (const auto& [first, second, weight] : graph.affinities) {
    absl::StrAppendFormat(&text, "copy %d %d %g\n", numbering.OfNode(first),
                          numbering.OfNode(second), weight);
  }
  for (const auto& [node, hint] : graph.hints) {
    if (!numbering.RegistersFor(node).Contains(hint.reg)) continue;
    absl::StrAppendFormat(&text, "copy %d %d %g\n", numbering.OfRegister(hint.reg),
                          numbering.OfNode(node), hint.weight);
  }
  return text + "end\n";
}

StoredProblem ReadProblem(Lines lines) { return ProblemReader(std::move(lines)).Read(); }

}  // namespace huecc::regalloc
