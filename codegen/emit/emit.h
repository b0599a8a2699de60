#pragma once

#include "codegen/machine/machine_function.h"
#include "codegen/object/function_writer.h"
#include "regalloc/allocation.h"

namespace huecc::codegen {

// Lays out the frame and the blocks of an allocated function, and writes its instructions.
Fragment EmitFunction(const MachineFunction& machine, const regalloc::Problem& problem,
                      const regalloc::Allocation& allocation, FunctionWriter& out);

}  // namespace huecc::codegen
