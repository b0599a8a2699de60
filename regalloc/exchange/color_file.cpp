#include "regalloc/exchange/color_file.h"

#include <absl/strings/str_cat.h>

#include <optional>

#include "regalloc/coloring/coalescing.h"
#include "regalloc/coloring/coloring.h"
#include "regalloc/exchange/formats.h"

namespace huecc::regalloc {
namespace {

using Colors = IdVector<NodeId, uint32_t>;  // from 1

// A set of registers is one word, so select runs once for each 32 colors, on the nodes that the
// earlier ones did not serve. With one order for all, each node still gets its lowest free color.
std::optional<Colors> ColorWith(Graph& graph, uint32_t count) {
  const auto offer_bank = [&](uint32_t first) {
    const RegisterSet bank = RegisterSet::Below(std::min(count - first, kRegisterCount));
    for (Graph::Node& node : graph.nodes) node.allowed = bank;
    return bank.size();
  };
  const int further_colors = count - offer_bank(0);
  std::vector<NodeId> order = Simplify(graph, Outlook::kColorable, nullptr, further_colors);
  Colors colors(graph.nodes.size());
  for (uint32_t first = 0; first < count && !order.empty(); first += kRegisterCount) {
    offer_bank(first);
    const Coloring coloring = Select(graph, Machine{}, order, Outlook::kColorable, nullptr);
    std::erase_if(order, [&](NodeId node) {
      if (coloring.colors[node] != kNoRegister) colors[node] = first + coloring.colors[node] + 1;
      return colors[node] != 0;
    });
  }
  return order.empty() ? std::optional(colors) : std::nullopt;
}

// Starts with a color for each node, and asks for one fewer than were used until that fails.
std::string ColorWithFewest(Graph graph) {
  Colors best;
  uint32_t count = graph.nodes.size() + 1;
  while (count > 1) {
    std::optional<Colors> colors = ColorWith(graph, count - 1);
    if (!colors) break;
    best = *std::move(colors);
    count = std::ranges::max(best);
  }
  std::string text = absl::StrCat("s col ", best.empty() ? 0 : count, "\n");
  for (const NodeId node : best.ids())
    absl::StrAppend(&text, "l ", node.index() + 1, " ", best[node], "\n");
  return text;
}

std::string Solve(const StoredProblem& problem, Coalescing strategy) {
  Interference merged{problem.graph};
  for (const NodeId node : problem.graph.nodes.ids()) merged.node_of.Add(node);
  Coalesce(merged, strategy, nullptr);
  const std::vector<NodeId> order = Simplify(merged.graph, Outlook::kColorable, nullptr);
  const Coloring coloring =
      Select(merged.graph, problem.machine, order, Outlook::kColorable, nullptr);
  IdVector<NodeId, Register> colors;
  for (const NodeId node : merged.node_of) colors.Add(coloring.colors[node]);
  return WriteAnswer({problem.machine, problem.graph, problem.classes}, colors);
}

}  // namespace

std::string ColorFile(const std::string& path, std::string_view text, const Settings& settings) {
  const Lines lines(path, text);
  if (Lines first = lines; !first.Next() || first.kind() != kProblemHeading)
    return ColorWithFewest(ReadDimacs(lines));
  return Solve(ReadProblem(lines), settings.coalescing.value_or(Coalescing::kQuick));
}

}  // namespace huecc::regalloc
