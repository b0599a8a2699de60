// Rewrites a function, still in portable IR, into the shape that instruction selection expects.
#pragma once

#include "codegen/machine/machine_function.h"

namespace huecc::codegen {

// Runs the steps below, and splits the critical edges.
void Prepare(MachineFunction& machine);

// Expands the operations that x86-64 has no instruction for.
void Legalize(MachineFunction& machine);

// Turns each switch into comparisons, bit tests and jump tables. A switch that remains is a table:
// its cases start at zero, and its operand is an i64 that is known to be in range.
void LowerSwitches(MachineFunction& machine);

// Gives each returned value a return of its own, so that calls can end the function and paths that
// need no frame can leave without joining the others.
//   a: jump r    b: jump r    r: ret phi(%x, %y)   =>   a: ret %x    b: ret %y
void SplitReturns(MachineFunction& machine);

// Puts a canary above the function's arrays, and checks it before each return.
void ProtectStack(MachineFunction& machine);

ValueId FirstAfterParameters(const Function& function);

// Whether `test` holds for any slot whose address is used for more than a direct load or store.
template <typename Test>
bool AnyEscapingSlot(const Function& function, Test test) {
  if (function.slots.empty()) return false;
  for (const BlockId block : function.block_ids()) {
    for (const ValueId user : function.instructions(block)) {
      const bool is_access = function.Is(user, Opcode::kLoad) || function.Is(user, Opcode::kStore);
      for (const ValueId operand : function.operands(user).subspan(is_access)) {
        if (function.Is(operand, Opcode::kSlot) && test(function.payload<SlotId>(operand)))
          return true;
      }
    }
  }
  return false;
}

}  // namespace huecc::codegen
