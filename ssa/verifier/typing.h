// The rules that concern one instruction alone: its operands, types, payload and successors.
#pragma once

#include "ssa/module.h"

namespace huecc::ssa {

// Why the instruction is wrong, or null if it is right. Its operands must exist.
const char* FindTypingFault(const Module& module, const Function& function, ValueId value);

}  // namespace huecc::ssa
