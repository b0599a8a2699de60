// gvn.division: replaces each division or remainder by a constant with multiplications and shifts.
//   udiv x, 10  =>  x * 0xcccccccd >> 35
#include "ssa/simplify/division.h"

#include "passes/pipeline.h"
#include "passes/steps.h"
#include "ssa/simplify/patterns.h"

namespace huecc::passes {

bool ExpandDivisions(Context& context) {
  if (context.options.prefers_size) return false;
  Function& function = context.function;
  bool changed = false;
  for (const ValueId value : IdRange<ValueId>(function.value_count())) {
    if (!IsDivisionOrRemainder(function.opcode(value))) continue;
    context.builder.MoveBefore(value);
    if (const ValueId expanded = ExpandDivision(context.builder, Operation::Of(function, value))) {
      function.Replace(value, expanded);
      changed = true;
    }
  }
  return changed;
}

}  // namespace huecc::passes
