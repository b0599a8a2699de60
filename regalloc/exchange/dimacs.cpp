// The graph format of the second DIMACS challenge:  p edge NODES EDGES,  then  e NODE NODE.
#include <absl/strings/str_cat.h>

#include "regalloc/exchange/formats.h"

namespace huecc::regalloc {

std::string WriteDimacs(const Numbering& numbering) {
  const std::vector<Numbering::Edge> edges = numbering.Edges();
  std::string text = absl::StrCat("c nodes 1 to ", numbering.registers.size(), " are registers\n",
                                  "p edge ", numbering.count(), " ", edges.size(), "\n");
  for (const auto& [first, second] : edges) absl::StrAppend(&text, "e ", first, " ", second, "\n");
  return text;
}

Graph ReadDimacs(Lines lines) {
  constexpr uint32_t kMostNodes = 1'000'000;
  if (!lines.Next() || lines.kind() != "p") lines.Refuse("expected 'p edge NODES EDGES'");
  Graph graph;
  graph.nodes.resize(lines.Number(2, 0, kMostNodes));
  const uint32_t promised = lines.Number(3, 0, UINT32_MAX);
  const auto node = [&](size_t word) {
    return NodeId(lines.Number(word, 1, graph.nodes.size()) - 1);
  };

  std::vector<std::pair<NodeId, NodeId>> edges;
  while (lines.Next()) {
    if (lines.kind() == "n") continue;  // a node's weight
    if (lines.kind() != "e") lines.Refuse("expected 'e NODE NODE'");
    if (node(1) == node(2)) lines.Refuse("a node that is its own neighbor has no color");
    edges.emplace_back(node(1), node(2));
  }
  // Some files count each edge in both directions, and list it in one.
  if (edges.size() < promised && 2 * edges.size() != promised)
    lines.Refuse(absl::StrCat("the file ends after ", edges.size(), " of ", promised, " edges"));
  SetEdges(graph, std::move(edges));
  return graph;
}

void SetEdges(Graph& graph, std::vector<std::pair<NodeId, NodeId>> edges) {
  for (size_t index = edges.size(); index-- > 0;) {
    const auto [first, second] = edges[index];
    edges.emplace_back(second, first);
  }
  std::ranges::sort(edges);
  edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
  graph.neighbors = {graph.nodes.size(), edges};
}

}  // namespace huecc::regalloc
