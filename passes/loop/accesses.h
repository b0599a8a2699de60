// What a loop does to memory, for the steps that move accesses out of it.
#pragma once

#include "passes/analysis/alias.h"
#include "passes/analysis/induction.h"

namespace huecc::passes {

struct LoopAccesses {
  // Beyond this many, comparing them in pairs costs too much, and the steps assume the worst.
  static constexpr size_t kLimit = 96;

  LoopAccesses(Context& context, const LoopView& loop) : dominators(context.analyses.dominators()) {
    const Function& function = context.function;
    last_certain = loop.LastCertainBlock(dominators);
    for (const BlockId block : loop.blocks()) {
      for (const ValueId value : function.instructions(block)) {
        const Instruction& instruction = function[value];
        if (!HasTrait(instruction.opcode, kReadsMemory | kWritesMemory)) continue;
        const bool is_plain = instruction.opcode <= kZeroMemory && instruction.flags.is_plain();
        (is_plain && instruction.opcode == kLoad ? loads : others).push_back(value);
        if (!is_plain && !first_obstacle && context.HasSideEffects(value)) first_obstacle = value;
      }
    }
  }

  // Whether `block` runs in every iteration, unless an obstacle ends that early.
  bool IsCertain(BlockId block) const { return dominators.Dominates(block, last_certain); }

  const DominatorTree& dominators;
  BlockId last_certain;
  std::vector<ValueId> loads;   // the plain ones
  std::vector<ValueId> others;  // all that may write
  ValueId first_obstacle;  // in the order of the blocks: a call that may not return, or the like
};

}  // namespace huecc::passes
