// gvn.division: replaces each division or remainder by a constant with multiplications and shifts.
//   udiv x, 10  =>  x * 0xcccccccd >> 35
#include "ssa/simplify/division.h"

#include "passes/pipeline.h"
#include "passes/steps.h"

namespace huecc::passes {

bool ExpandDivisions(Context& context) {
  if (context.options.prefers_size) return false;
  Function& function = context.function;
  bool changed = false;
  for (const ValueId value : IdRange<ValueId>(function.value_count())) {
    if (function.opcode(value) < kSignedDiv || function.opcode(value) > kUnsignedRem) continue;
    context.builder.MoveBefore(value);
    if (const ValueId expanded = ExpandDivision(context.builder, Operation::Of(function, value))) {
      function.Replace(value, expanded);
      changed = true;
    }
  }
  return changed;
}

}  // namespace huecc::passes
