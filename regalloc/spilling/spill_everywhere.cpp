#include "regalloc/spilling/spill_everywhere.h"

#include "regalloc/allocation.h"

namespace huecc::regalloc {
namespace {

void ReloadOperands(Problem& problem, SpillCode& spill_code, ValueId user,
                    const IdVector<ValueId, ValueId>& homes, std::vector<ValueId>& brief) {
  ssa::Function& function = problem.function;
  for (uint32_t index = 0; index < function.operand_count(user); ++index) {
    const ValueId operand = function.operand(user, index);
    const ValueId home = homes.GetOrDefault(operand);
    if (!home || problem.Accepts(user, index, home)) continue;
    const ValueId reload = brief.emplace_back(spill_code.InsertCopy(operand, home, user));
    for (uint32_t other = 0; other < function.operand_count(user); ++other) {
      if (function.operand(user, other) == operand) function.SetOperand(user, other, reload);
    }
  }
}

void ReadOperandsInPlace(Problem& problem, ValueId user, const IdVector<ValueId, ValueId>& homes) {
  ssa::Function& function = problem.function;
  for (uint32_t index = 0; index < function.operand_count(user); ++index) {
    const ValueId home = homes.GetOrDefault(function.operand(user, index));
    if (!home || !problem.Accepts(user, index, home)) continue;
    function.SetOperand(user, index, home);
    if (function.Is(user, Opcode::kCopy)) function[user].target_flags |= kMemory0;
  }
}

}  // namespace

std::vector<ValueId> SpillEverywhere(Problem& problem, SpillCode& spill_code,
                                     std::span<const ValueId> values) {
  ssa::Function& function = problem.function;
  std::vector<ValueId> brief;
  IdVector<ValueId, ValueId> homes(function.value_count());
  for (const ValueId value : values) homes[value] = spill_code.HomeOf(value);

  for (const BlockId block : problem.loops.blocks()) {
    for (const ValueId user : function.instructions(block)) {
      ReloadOperands(problem, spill_code, user, homes, brief);
      ReadOperandsInPlace(problem, user, homes);
      ReloadOperands(problem, spill_code, user, homes, brief);  // only one may be in memory
    }
  }

  for (const ValueId value : values) {
    if (!spill_code.SlotOf(value)) {
      function.Remove(value);
    } else if (Allocation::IsDoneByMoves(function.opcode(value))) {
      spill_code.DefineInMemory(value);
    } else {
      spill_code.InsertStore(value, value, problem.AfterDefinition(value));
      brief.push_back(value);
    }
  }
  return brief;
}

}  // namespace huecc::regalloc
