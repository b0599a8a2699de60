// dce.code: marks the instructions that have effects and all that they use, and sweeps the rest.
#include "passes/steps.h"

namespace huecc::passes {

bool RemoveDeadCode(Context& context) {
  Function& function = context.function;
  IdVector<ValueId, uint8_t> is_live(function.value_count());
  std::vector<ValueId> worklist;
  std::vector<ValueId> doubtful;
  const auto mark = [&](ValueId value) {
    if (!std::exchange(is_live[value], true)) worklist.push_back(value);
  };
  for (const BlockId block : function.block_ids()) {
    for (const ValueId value : function.instructions(block)) {
      if (function.Is(value, kParameter) || context.HasSideEffects(value)) {
        mark(value);
      } else {
        doubtful.push_back(value);
      }
    }
  }
  while (!worklist.empty()) {
    const ValueId value = worklist.back();
    worklist.pop_back();
    for (const ValueId operand : function.operands(value)) mark(operand);
  }
  bool changed = false;
  for (const ValueId value : doubtful) {
    if (is_live[value]) continue;
    function.Remove(value);
    changed = true;
  }
  return changed;
}

}  // namespace huecc::passes
