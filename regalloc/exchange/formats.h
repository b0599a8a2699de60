// The files that are exchanged with other tools: see docs/allocators.md. The readers throw
// FatalError.
#pragma once

#include "regalloc/exchange/lines.h"
#include "regalloc/exchange/numbering.h"

namespace huecc::regalloc {

// --- DIMACS graphs ---

std::string WriteDimacs(const Numbering& numbering);
// No node is allowed any register yet.
Graph ReadDimacs(Lines lines);

// Fills in the neighbors from edges that may be repeated, either way round.
void SetEdges(Graph& graph, std::vector<std::pair<NodeId, NodeId>> edges);

// --- Whole problems ---

inline constexpr std::string_view kProblemHeading = "huecc-problem";

std::string WriteProblem(const Problem& problem, const Numbering& numbering);

struct StoredProblem {
  Machine machine;
  Graph graph;
  IdVector<NodeId, RegisterClass> classes;
};
StoredProblem ReadProblem(Lines lines);

// --- Answers ---

// A node without a color is spilled.
std::string WriteAnswer(const Numbering& numbering, const IdVector<NodeId, Register>& colors);
// Refuses any answer that is not a coloring of the graph.
Coloring ReadAnswer(Lines lines, const std::string& path, const Numbering& numbering);

}  // namespace huecc::regalloc
