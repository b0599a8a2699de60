#pragma once

#include "codegen/machine/machine_function.h"
#include "ssa/analysis/dominators.h"

namespace huecc::codegen {

// Rewrites a prepared function into machine IR, and tells `problem` what its instructions demand.
// The blocks and edges stay as they are.
void SelectInstructions(MachineFunction& machine, const ssa::DominatorTree& dominators,
                        regalloc::Problem& problem);

}  // namespace huecc::codegen
