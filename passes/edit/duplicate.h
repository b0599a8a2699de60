// Copies a block into one of its predecessors, which jump threading and loop rotation both do.
#pragma once

#include "passes/context.h"
#include "ssa/repair.h"

namespace huecc::passes {

// The size of a block's instructions, or nothing if it is above `limit` or they cannot be copied.
std::optional<uint32_t> CopyingCost(const Function& function, BlockId block, uint32_t limit);

// A copy of `value`, in no block yet, that reads `translate` of each operand.
template <typename Translate>
ValueId CopyInstruction(Function& function, ValueId value, Translate translate) {
  const Instruction instruction = function[value];
  const ValueId copy =
      function.Create(instruction.opcode, instruction.type, function.operands(value),
                      instruction.payload, instruction.flags, function.origin(value));
  function.set_name(copy, function.name(value));
  for (uint32_t index = 0; index < function.operand_count(copy); ++index) {
    function.SetOperand(copy, index, translate(function.operand(copy, index)));
  }
  return copy;
}

class Duplicator {
 public:
  explicit Duplicator(Context& context) : context_(context), function_(context.function) {}

  // `predecessor` ends in a jump to `block`, and gets a copy of it instead. The copy goes straight
  // on to `only_successor` if that is given. `block` must stay reachable until Finish.
  void CopyInto(BlockId predecessor, BlockId block, BlockId only_successor = {});
  // Restores SSA form, and returns whether anything was copied.
  bool Finish();

 private:
  void FindDistantUses();

  Context& context_;
  Function& function_;
  IdVector<ValueId, uint8_t> is_used_elsewhere_;
  IdVector<ValueId, ValueId> copies_;
  SsaRepair repair_;
};

}  // namespace huecc::passes
