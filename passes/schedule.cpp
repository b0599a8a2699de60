// What the steps are called, and when they run. docs/passes.md gives the reasons for the order.
#include "passes/schedule.h"

#include "passes/steps.h"
#include "support/errors.h"

namespace huecc::passes {
namespace {

// Naming a pass runs its steps in this order.
constexpr Step kSteps[]{
    {"inline.varargs", nullptr, InlineVarargForwarders},
    {"inline.indirect", nullptr, PromoteIndirectCalls},
    {"inline.arguments", nullptr, PropagateArguments},
    {"inline.calls", InlineCalls},
    {"inline.once", nullptr, InlineCalledOnce},
    {"inline.scalars", SplitAggregates},
    {"inline.recursion", EliminateTailRecursion},
    {"sccp.constants", PropagateConstants},
    {"sccp.library", FoldLibraryCalls},
    {"sccp.questions", AnswerQuestions},
    {"sccp.ranges", ApplyRanges},
    {"sccp.signs", ApplyRangesAndSigns},
    {"gvn.values", NumberValues},
    {"gvn.loads", NumberValuesAndLoads},
    {"gvn.division", ExpandDivisions},
    {"gvn.bytes", MergeByteLoads},
    {"gvn.stores", MergeStores},
    {"loop.rotate", RotateLoops},
    {"loop.twins", MergeTwinVariables},
    {"loop.unroll", UnrollLoops},
    {"loop.hoist", HoistInvariants},
    {"loop.promote", PromoteLoopMemory},
    {"loop.widen", WidenInductions},
    {"loop.idioms", ReplaceLoopIdioms},
    {"loop.reduce", ReduceStrength},
    {"loop.counters", ReplaceCounters},
    {"loop.stride", StrideThroughLoops},
    {"dce.stores", RemoveDeadStores},
    {"dce.code", RemoveDeadCode},
    {"dce.sink", SinkValues},
    {"dce.symbols", nullptr, RemoveDeadSymbols},
    {"cfg.thread", ThreadJumps},
    {"cfg.conditions", MergeConditions},
    {"cfg.select", ConvertToSelects},
    {"cfg.tables", nullptr, ConvertSwitchesToTables},
    {"cfg.merge", MergeBlocks},
};

// A "+" marks a follow-up. The steps between two module steps run on one function after another.
constexpr std::string_view kUnoptimized =
    "inline.varargs inline.calls sccp.questions +sccp.constants dce.symbols";

constexpr std::string_view kOptimized =
    "inline.varargs inline.indirect inline.arguments "
    // Callees first: make each function small, so that its callers can judge it.
    "sccp.library inline.scalars inline.calls +inline.scalars cfg.merge gvn.loads "
    "sccp.library +inline.scalars +gvn.loads gvn.bytes dce.code cfg.thread cfg.merge "
    "cfg.conditions inline.recursion "
    "dce.symbols cfg.tables inline.once dce.symbols "
    // Scalar code.
    "inline.scalars sccp.constants sccp.library sccp.questions gvn.loads sccp.ranges "
    "dce.code cfg.merge cfg.thread +cfg.merge cfg.conditions cfg.select "
    // Loops.
    "loop.rotate +cfg.merge loop.twins loop.unroll +gvn.values +dce.code +inline.scalars "
    "loop.hoist loop.promote loop.widen +dce.code loop.idioms +sccp.library loop.reduce "
    "+dce.code loop.counters "
    // Cleaning up, and shaping the code for the back end.
    "sccp.signs gvn.division loop.stride "
    "gvn.loads dce.stores gvn.stores dce.code cfg.merge dce.sink "
    "dce.symbols";

// Calls `visit` with each step that `list` names, and whether it is marked as a follow-up.
template <typename Visit>
void ForEachNamed(std::string_view list, Visit visit) {
  while (!list.empty()) {
    std::string_view name = list.substr(0, list.find_first_of(", "));
    list.remove_prefix(std::min(name.size() + 1, list.size()));
    const bool is_follow_up = name.starts_with('+');
    if (is_follow_up) name.remove_prefix(1);
    bool is_known = name.empty();
    for (const Step& step : kSteps) {
      if (!Selects(name, step.name)) continue;
      is_known = true;
      visit(ScheduledStep{&step, is_follow_up});
    }
    if (!is_known) throw FatalError("there is no pass or step called '" + std::string(name) + "'");
  }
}

}  // namespace

std::span<const Step> AllSteps() { return kSteps; }

std::vector<ScheduledStep> ScheduleFor(const Options& options) {
  std::vector<ScheduledStep> schedule;
  const std::string_view usual = options.level == 0 ? kUnoptimized : kOptimized;
  ForEachNamed(options.sequence ? *options.sequence : usual,
               [&](ScheduledStep named) { schedule.push_back(named); });
  ForEachNamed(options.skipped, [&](ScheduledStep named) {
    std::erase_if(schedule, [&](ScheduledStep entry) { return entry.step == named.step; });
  });
  return schedule;
}

}  // namespace huecc::passes
