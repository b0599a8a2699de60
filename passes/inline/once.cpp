// inline.once: moves a local function that has one call into its caller. It comes after the small
// functions are inlined, so that a slow path does not first swell the fast path that calls it.
// The calls that recursion kept inline.calls from judging get their chance here, too.
#include "passes/inline/policy.h"
#include "passes/new_phis.h"
#include "passes/steps.h"

namespace huecc::passes {

bool InlineCalledOnce(Program& program) {
  SurveySymbols(program);
  bool changed = false;
  for (const FunctionId id : CalleesFirst(program.module)) {
    Context context(program, program.module.functions[id]);
    if (!program.summaries[id]) {
      context.Compact();
      program.summaries[id] = Summarize(context);
    }
    const uint32_t first_new = context.function.value_count();
    if (!InlineAccepted(context, true, &*program.summaries[id])) continue;
    changed = true;
    if (context.trace) ExplainNewPhis(context, "inline.once", first_new);
    // Compacting shows dce.symbols that the callees are gone. It is wasted on one that goes too.
    const SymbolUse use = program.uses[context.function.symbol];
    if (!use.is_confined || use.call_count != 1) context.Compact();
  }
  return changed;
}

}  // namespace huecc::passes
