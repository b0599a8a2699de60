// Hands a function's graph to another tool, and takes its coloring, through files.
#pragma once

#include <optional>

#include "regalloc/coloring/graph.h"

namespace huecc::regalloc {

// Exports the graph and imports an answer, as far as the settings ask for either. Throws FatalError
// if the answer is wrong, or if it is required and missing.
std::optional<Coloring> AskOutsideTool(const Problem& problem, const Graph& graph,
                                       const Settings& settings, bool is_required);

}  // namespace huecc::regalloc
