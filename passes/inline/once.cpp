// inline.once: moves a local function that has one call into its caller. It comes after the small
// functions are inlined, so that a slow path does not first swell the fast path that calls it.
// The calls that recursion kept inline.calls from judging get their chance here, too.
//
// Calls are judged callees first, but a chain of such functions is copied from the top down.
// From the bottom up, each link would copy again all that lies below it.
#include <ranges>

#include "passes/inline/policy.h"
#include "passes/inline/splice.h"
#include "passes/new_phis.h"
#include "passes/steps.h"

namespace huecc::passes {
namespace {

class OnceInliner {
 public:
  explicit OnceInliner(Program& program)
      : program_(program), module_(program.module), plans_(module_.functions.size()) {}

  bool Run() {
    SurveySymbols(program_);
    const std::vector<FunctionId> order = CalleesFirst(module_);
    for (const FunctionId id : order) Judge(id);
    for (const FunctionId id : order | std::views::reverse) {
      if (!plans_[id].is_absorbed) CarryOutPlan(id);
    }
    return changed_;
  }

 private:
  struct Plan {
    std::vector<ValueId> calls;  // accepted, but not inlined yet
    bool is_judged = false;
    bool is_absorbed = false;  // one of its calls has been accepted
  };

  FunctionId BodyCalledBy(const Context& context, ValueId call) const {
    return module_.symbols[context.CalleeOf(call)].function;
  }

  void Judge(FunctionId id) {
    Context context(program_, module_.functions[id]);
    std::optional<Summary>& summary = program_.summaries[id];
    if (!summary) {
      context.Compact();
      summary = Summarize(context);
    }
    plans_[id].calls = AcceptedCalls(context, true);
    const SymbolUse use = program_.uses[context.function.symbol];
    bool may_wait = use.is_confined && use.call_count == 1;
    for (const ValueId call : plans_[id].calls) {
      const FunctionId callee = BodyCalledBy(context, call);
      const Summary& added = *program_.summaries[callee];
      summary->size += added.size;
      summary->frame_size += added.frame_size;
      summary->inlinability = std::min(summary->inlinability, added.inlinability);
      plans_[callee].is_absorbed = true;
      may_wait &= plans_[callee].is_judged;  // or else plans could form a cycle
    }
    if (!may_wait) CarryOutPlan(id);
    plans_[id].is_judged = true;
  }

  // Inlines the function's accepted calls, and then the waiting ones that they bring with them.
  void CarryOutPlan(FunctionId id) {
    std::vector<ValueId> calls = std::exchange(plans_[id].calls, {});
    if (calls.empty()) return;
    Context context(program_, module_.functions[id]);
    const uint32_t first_new = context.function.value_count();
    for (size_t next = 0; next < calls.size(); ++next) {
      const FunctionId callee = BodyCalledBy(context, calls[next]);
      const auto copies = Splice(context, calls[next], module_.functions[callee]);
      for (const ValueId waiting : plans_[callee].calls) calls.push_back(copies[waiting]);
    }
    context.function.RemoveUnreachableBlocks();
    if (context.trace) ExplainNewPhis(context, "inline.once", first_new);
    context.Compact();  // which shows dce.symbols that the callees are gone
    changed_ = true;
  }

  Program& program_;
  Module& module_;
  IdVector<FunctionId, Plan> plans_;
  bool changed_ = false;
};

}  // namespace

bool InlineCalledOnce(Program& program) { return OnceInliner(program).Run(); }

}  // namespace huecc::passes
