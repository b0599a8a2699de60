// Running an instruction where the program would not have.
#pragma once

#include "passes/context.h"
#include "ssa/simplify/patterns.h"

namespace huecc::passes {

// Whether that can do no harm: the instruction only computes, and cannot trap.
inline bool IsSafeToSpeculate(const Function& function, ValueId value) {
  const Opcode opcode = function.opcode(value);
  if (IsDivisionOrRemainder(opcode)) return function.AsInteger(function.operand(value, 1)) > 0;
  return !HasTrait(opcode, kAnyEffect | kTerminator);
}

// Moves all of `block` but its terminator to the end of `destination`, before the terminator there.
inline void MoveBody(Function& function, BlockId block, BlockId destination) {
  for (const ValueId value : function.instructions(block)) {
    if (value == function.terminator(block)) break;
    function.Unlink(value);
    function.InsertBefore(value, function.terminator(destination));
  }
}

}  // namespace huecc::passes
