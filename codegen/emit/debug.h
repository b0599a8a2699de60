// Tells the debug information where the frame has put the slots, and where the arguments arrive.
#pragma once

#include "codegen/dwarf/functions/function_describer.h"
#include "codegen/emit/frame.h"

namespace huecc::codegen {

void DescribePlaces(const MachineFunction& machine, const regalloc::Allocation& allocation,
                    const Frame& frame, FunctionDescriber& describer);

}  // namespace huecc::codegen
