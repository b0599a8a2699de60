// A coloring, in the DIMACS challenge's form:  l NODE COLOR.  The color may also be "spill".
#include <absl/strings/str_format.h>

#include "regalloc/exchange/formats.h"
#include "support/errors.h"

namespace huecc::regalloc {
namespace {

class Answer {
 public:
  Answer(const std::string& path, const Numbering& numbering)
      : path_(path), numbering_(numbering), colors_(numbering.count() + 1, kMissing) {}

  void Read(Lines& lines) {
    while (lines.Next()) {
      if (lines.kind() == "s") continue;  // the number of colors
      if (lines.kind() != "l") lines.Refuse("expected 'l NODE COLOR'");
      const uint32_t node = lines.Number(1, 1, numbering_.count());
      if (colors_[node] != kMissing) lines.Refuse("this node has a color already");
      const bool is_spilled = lines.Word(2) == "spill" && !IsRegister(node);
      colors_[node] = is_spilled ? kSpilled : lines.Number(2, 0, kSpilled - 1);
    }
    for (const Register reg : numbering_.registers) {
      uint32_t& color = colors_[numbering_.OfRegister(reg)];
      if (color == kMissing) color = numbering_.ColorOf(reg);
    }
  }

  void CheckEdges() const {
    for (const auto& [first, second] : numbering_.Edges()) {
      if (colors_[first] != colors_[second] || colors_[first] >= kSpilled) continue;
      Refuse(absl::StrFormat("the edge %d %d is broken: both its ends have color %d", first, second,
                             colors_[first]));
    }
  }

  Coloring Interpret() const {
    const Graph& graph = numbering_.graph;
    Coloring coloring{{graph.nodes.size(), kNoRegister}};
    for (const NodeId node : graph.nodes.ids()) {
      const uint32_t number = numbering_.OfNode(node);
      if (colors_[number] == kMissing) Refuse(absl::StrFormat("node %d has no color", number));
      if (colors_[number] != kSpilled) {
        coloring.colors[node] = RegisterFor(node);
      } else if (graph.nodes[node].spill_cost == kUnspillable) {
        Refuse(absl::StrFormat("node %d is spill code, and cannot be spilled again", number));
      } else {
        coloring.to_spill.push_back(node);
      }
    }
    return coloring;
  }

 private:
  static constexpr uint32_t kSpilled = UINT32_MAX - 1;
  static constexpr uint32_t kMissing = UINT32_MAX;

  bool IsRegister(uint32_t node) const {
    return static_cast<int>(node) <= numbering_.registers.size();
  }

  Register RegisterFor(NodeId node) const {
    const uint32_t number = numbering_.OfNode(node);
    for (const Register reg : numbering_.RegistersFor(node)) {
      if (colors_[numbering_.OfRegister(reg)] == colors_[number]) return reg;
    }
    Refuse(absl::StrFormat("node %d has color %d, which no register of its class has", number,
                           colors_[number]));
  }

  [[noreturn]] void Refuse(const std::string& reason) const {
    throw FatalError(path_ + ": " + reason);
  }

  const std::string& path_;
  const Numbering& numbering_;
  std::vector<uint32_t> colors_;  // by number
};

}  // namespace

std::string WriteAnswer(const Numbering& numbering, const IdVector<NodeId, Register>& colors) {
  std::string text;
  for (const NodeId node : colors.ids()) {
    const Register reg = colors[node];
    absl::StrAppendFormat(&text, "l %d %s\n", numbering.OfNode(node),
                          reg == kNoRegister ? "spill" : std::to_string(numbering.ColorOf(reg)));
  }
  return text;
}

Coloring ReadAnswer(Lines lines, const std::string& path, const Numbering& numbering) {
  Answer answer(path, numbering);
  answer.Read(lines);
  answer.CheckEdges();
  return answer.Interpret();
}

}  // namespace huecc::regalloc
