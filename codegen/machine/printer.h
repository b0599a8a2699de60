#pragma once

#include <string>

#include "codegen/machine/machine_function.h"
#include "regalloc/allocation.h"

namespace huecc::codegen {

// Machine IR as text. With an allocation, also each value's location and the moves between them.
std::string PrintMachineFunction(const MachineFunction& machine,
                                 const regalloc::Allocation* allocation = nullptr);

}  // namespace huecc::codegen
