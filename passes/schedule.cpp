// When the steps run. docs/passes.md gives the reasons for the order.
#include "passes/schedule.h"

#include "passes/steps.h"
#include "support/errors.h"

namespace huecc::passes {
namespace {

constexpr Step kSteps[]{
#define FUNCTION_STEP(name, function) {name, function},
#define MODULE_STEP(name, function) {name, nullptr, function},
#include "passes/steps.def"
#undef FUNCTION_STEP
#undef MODULE_STEP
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
// "O2" stands for the usual order.
template <typename Visit>
void ForEachNamed(std::string_view list, Visit visit) {
  while (!list.empty()) {
    std::string_view name = list.substr(0, list.find_first_of(", "));
    list.remove_prefix(std::min(name.size() + 1, list.size()));
    if (name == "O2") {
      ForEachNamed(kOptimized, visit);
      continue;
    }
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
