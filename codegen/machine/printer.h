#pragma once

#include "codegen/machine/machine_function.h"
#include "regalloc/allocation.h"
#include "ssa/text/printer.h"

namespace huecc::codegen {

// How to print machine IR. With an allocation, also each value's location and the moves between
// them.
ssa::PrintOptions MachineNotation(const MachineFunction& machine,
                                  const regalloc::Allocation* allocation = nullptr);

}  // namespace huecc::codegen
