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

// Speculation may keep the promise of no overflow, since a result that breaks it goes unused. But
// the loop steps make new uses of a counter's step, so what may become one has to give it up.
inline void PrepareToSpeculate(Function& function, ValueId value) {
  const ValueId stepped = MatchConstant(function, value, kAdd).value;
  if (stepped && function.Is(stepped, kPhi)) function[value].flags.no_wrap = false;
}

// Moves all of `block` but its terminator to the end of `destination`, before the terminator there.
inline void MoveBody(Function& function, BlockId block, BlockId destination) {
  for (const ValueId value : function.instructions(block)) {
    if (value == function.terminator(block)) break;
    PrepareToSpeculate(function, value);
    function.Unlink(value);
    function.InsertBefore(value, function.terminator(destination));
  }
}

}  // namespace huecc::passes
