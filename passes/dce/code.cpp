// dce.code: marks the instructions that have effects and all that they use, and sweeps the rest.
#include "passes/steps.h"

namespace huecc::passes {

bool RemoveDeadCode(Context& context) {
  Function& function = context.function;
  IdVector<ValueId, uint8_t> is_live(function.value_count());
  std::vector<ValueId> worklist;
  // Most values were made before their users, so one backward scan does most of the marking.
  for (uint32_t index = function.value_count(); index-- > 0;) {
    ValueId value(index);
    if (!function.block_of(value)) continue;
    if (!is_live[value] && !function.Is(value, kParameter) && !context.HasSideEffects(value))
      continue;
    is_live[value] = true;
    while (true) {
      for (const ValueId operand : function.operands(value)) {
        if (!std::exchange(is_live[operand], true) && operand.index() > index)
          worklist.push_back(operand);
      }
      if (worklist.empty()) break;
      value = worklist.back();
      worklist.pop_back();
    }
  }
  bool changed = false;
  for (const ValueId value : is_live.ids()) {
    if (is_live[value] || !function.block_of(value)) continue;
    function.Remove(value);
    changed = true;
  }
  return changed;
}

}  // namespace huecc::passes
