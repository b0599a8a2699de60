#include "regalloc/spilling/spill_code.h"
#include "regalloc/spilling/spiller.h"

namespace huecc::regalloc {

std::vector<ValueId> SpillEverywhere(Problem& problem,
                                     std::span<const std::vector<ValueId>> groups) {
  ssa::Function& function = problem.function;
  SpillCode spill_code(problem);
  std::vector<ValueId> brief;
  IdVector<ValueId, ValueId> homes(function.value_count());
  for (const std::vector<ValueId>& group : groups) {
    SlotId room;
    for (const ValueId value : group) {
      homes[value] = spill_code.HomeOf(value);
      const SlotId slot = spill_code.SlotOf(value);
      if (!slot || function.calls_returns_twice) continue;
      if (room) problem.shares_room_with.Grow(slot) = room;
      if (!room) room = slot;
    }
  }

  for (const BlockId block : problem.loops.blocks()) {
    for (const ValueId user : function.instructions(block)) {
      for (uint32_t index = 0; index < function.operand_count(user); ++index) {
        const ValueId operand = function.operand(user, index);
        ValueId source = homes.GetOrDefault(operand);
        if (!source) continue;
        if (!problem.Accepts(user, index, source)) {
          source = brief.emplace_back(spill_code.InsertCopy(operand, source, user));
        }
        function.SetOperand(user, index, source);
      }
    }
  }

  for (const std::vector<ValueId>& group : groups) {
    for (const ValueId value : group) {
      if (!spill_code.SlotOf(value)) {
        function.Remove(value);
      } else if (function.Is(value, Opcode::kPhi) || function.Is(value, Opcode::kResult) ||
                 function.Is(value, Opcode::kCopy)) {
        problem.born_in.Grow(value) = homes[value];
      } else {
        const ValueId after = problem.AfterDefinition(value);
        function.InsertBefore(
            function.Create(Opcode::kSpill, ssa::Type::kVoid, {homes[value], value}, {}, {},
                            function.origin(value)),
            after);
        brief.push_back(value);
      }
    }
  }
  return brief;
}

}  // namespace huecc::regalloc
