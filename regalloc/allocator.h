// The register allocator: lower the pressure, build the interference graph, coalesce, color, and
// leave SSA form.
#pragma once

#include <functional>

#include "regalloc/allocation.h"

namespace huecc::regalloc {

// Adds spill code and slots to the problem's function. Calls `after_spilling` before it colors.
Allocation Allocate(Problem& problem, const std::function<void()>& after_spilling);

}  // namespace huecc::regalloc
