// Runs the compiler's own coalesce, simplify and select on a graph from a file.
#pragma once

#include "regalloc/settings.h"

namespace huecc::regalloc {

// A DIMACS graph gets as few colors as can be found, and an exported problem gets its registers.
// Returns the answer as text. Throws FatalError.
std::string ColorFile(const std::string& path, std::string_view text, const Settings& settings);

}  // namespace huecc::regalloc
