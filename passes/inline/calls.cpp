// inline.calls: inlines the small callees, which have been optimized already, and uses what is
// known about the others.
//   f(a, b), where f ignores b  =>  f(a, undef)
//   f(); rest, where f never returns  =>  f(); unreachable
#include "passes/inline/policy.h"
#include "passes/inline/splice.h"
#include "passes/pipeline.h"
#include "passes/steps.h"

namespace huecc::passes {
namespace {

bool DropUnusedArguments(Context& context, ValueId call, const Function& callee,
                         const Summary& summary) {
  Function& function = context.function;
  const std::vector<Parameter>& parameters = context.module.signatures[callee.signature].parameters;
  bool changed = false;
  for (uint32_t index = 0; index < std::min<size_t>(parameters.size(), 64); ++index) {
    if ((summary.unused_parameters >> index & 1) == 0 || parameters[index].is_block()) continue;
    function.SetOperand(call, index + 1, function.Undefined(parameters[index].type));
    changed = true;
  }
  return changed;
}

bool EndBlockAfter(Context& context, ValueId call) {
  Function& function = context.function;
  ValueId rest = function.next(call);
  while (function.Is(rest, kResult)) rest = function.next(rest);
  if (function.Is(rest, kUnreachable)) return false;
  context.builder.MoveToEnd(function.block_of(call));
  context.builder.set_origin(function.origin(call));
  function.SplitBlockBefore(rest);
  context.builder.Unreachable();
  return true;
}

bool ApplySummaries(Context& context) {
  Function& function = context.function;
  bool changed = false;
  for (const BlockId block : function.block_ids()) {
    for (const ValueId call : function.instructions(block)) {
      if (!function.Is(call, kCall)) continue;
      const SymbolId symbol = context.CalleeOf(call);
      const Summary* summary = context.SummaryOf(symbol);
      if (!summary || !context.module.HasFinalDefinition(symbol)) continue;
      const Function& callee = context.module.functions[context.module.symbols[symbol].function];
      // Assembly may read the arguments from their registers, and return by itself.
      if (context.module.symbols[symbol].inlining == Inlining::kNever) continue;
      if (IsCompatibleCall(context, call, callee)) {
        changed |= DropUnusedArguments(context, call, callee, *summary);
      }
      if (!summary->returns && EndBlockAfter(context, call)) {
        changed = true;
        break;
      }
    }
  }
  if (changed) function.RemoveUnreachableBlocks();
  return changed;
}

}  // namespace

bool InlineCalls(Context& context) {
  const bool learned =
      (context.options.level > 0 || context.options.sequence) && ApplySummaries(context);
  const std::vector<ValueId> accepted = AcceptedCalls(context, false);
  if (accepted.empty()) return learned;
  const Module& module = context.module;
  for (const ValueId call : accepted)
    Splice(context, call, module.functions[module.symbols[context.CalleeOf(call)].function]);
  context.function.RemoveUnreachableBlocks();
  return true;
}

}  // namespace huecc::passes
