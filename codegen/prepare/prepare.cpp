#include "codegen/prepare/prepare.h"

#include "support/errors.h"

namespace huecc::codegen {
namespace {

// Copies can then go on any edge: at the end of its source, or at the start of its target.
void SplitCriticalEdges(Function& function) {
  std::vector<BlockId> successors;
  for (const BlockId block : function.block_ids()) {
    const bool is_computed = function.terminator(block) &&
                             function.Is(function.terminator(block), Opcode::kIndirectJump);
    if (function.successors(block).size() < 2 && !is_computed) continue;
    successors.assign(function.successors(block).begin(), function.successors(block).end());
    for (const BlockId successor : successors) {
      if (function.predecessors(successor).size() == 1) continue;
      const BlockId middle = function.SplitEdge(block, successor);
      if (!is_computed) continue;
      if (!function[successor].label) throw FatalError("a label is the target of several ijumps");
      function.MoveLabel(successor, middle);
    }
  }
}

void RemoveSingleOperandPhis(Function& function) {
  for (const BlockId block : function.block_ids()) {
    if (function.predecessors(block).size() != 1) continue;
    for (const ValueId phi : function.phis(block)) function.Replace(phi, function.operand(phi, 0));
  }
}

// Moves `i + 1` below the last use of `i` in its block, if nothing needs it sooner. The two are
// then never live together, and can share a register.
void DelayIncrements(Function& function) {
  constexpr int kFarthest = 48;
  const auto uses = [&](ValueId user, ValueId value) {
    return std::ranges::contains(function.operands(user), value);
  };
  for (const BlockId block : function.block_ids()) {
    for (const ValueId value : function.instructions_reversed(block)) {
      if (!function.Is(value, Opcode::kAdd) || !function.AsInteger(function.operand(value, 1)))
        continue;
      const ValueId counter = function.operand(value, 0);
      if (!function.Is(counter, Opcode::kPhi)) continue;
      ValueId last_use;
      ValueId later = function.next(value);
      for (int distance = 0; later && distance < kFarthest && !uses(later, value); ++distance) {
        // What is computed from the counter may be folded into its own users.
        const bool is_derived = last_use && uses(later, last_use) &&
                                !HasTrait(function.opcode(last_use), ssa::kWritesMemory);
        if (uses(later, counter) || is_derived) last_use = later;
        later = function.next(later);
      }
      if (!last_use) continue;
      ValueId position =
          last_use == function.terminator(block) ? last_use : function.next(last_use);
      while (function.Is(position, Opcode::kResult)) position = function.next(position);
      function.Unlink(value);
      function.InsertBefore(value, position);
    }
  }
}

}  // namespace

void Prepare(MachineFunction& machine) {
  Function& function = machine.function;
  function.RemoveUnreachableBlocks();
  Legalize(machine);
  LowerSwitches(machine);
  ProtectStack(machine);
  if (machine.options.optimize) {
    SplitReturns(machine);
    DelayIncrements(function);
  }
  function.RemoveUnreachableBlocks();
  RemoveSingleOperandPhis(function);
  SplitCriticalEdges(function);
}

}  // namespace huecc::codegen
