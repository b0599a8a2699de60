// Runs a schedule. Consecutive function steps form a group, which takes one function through all
// of them while it is in the cache, and different functions on different threads.
#include "passes/pipeline.h"

#include "passes/new_phis.h"
#include "passes/schedule.h"
#include "passes/steps.h"
#include "support/activity.h"
#include "support/parallel.h"
#include "support/statistics.h"

namespace huecc::passes {
namespace {

// Below this many instructions, starting threads costs more than it gains.
constexpr uint64_t kParallelSize = 20000;
constexpr const char* kForcedInlining = "inline.varargs inline.calls";

class Pipeline {
 public:
  Pipeline(Module& module, const Options& options)
      : module_(module), options_(options), program_(module, options) {}

  void Run(std::span<const ScheduledStep> schedule) {
    uint64_t size = 0;
    for (const FunctionId id : LiveFunctions()) {
      module_.functions[id].RemoveUnreachableBlocks();
      size += module_.functions[id].value_count();
    }
    const bool is_watched = options_.bisection_limit || options_.after_step || options_.report_time;
    if (size >= kParallelSize && !is_watched) thread_count_ = options_.thread_count;

    const auto is_on_module = [](ScheduledStep entry) { return entry.step->on_module != nullptr; };
    for (auto next = schedule.begin(); next != schedule.end();) {
      if (is_on_module(*next)) {
        RunOnModule(*(next++)->step);
      } else {
        const auto first = std::exchange(next, std::find_if(next, schedule.end(), is_on_module));
        RunGroup({first, next});
      }
    }
    if (!is_compact_) RunGroup({});
  }

 private:
  std::vector<FunctionId> LiveFunctions() const {
    std::vector<FunctionId> live;
    for (const FunctionId id : module_.functions.ids()) {
      if (module_.IsLive(id)) live.push_back(id);
    }
    return live;
  }

  uint64_t CountInstructions() const {
    uint64_t count = 0;
    for (const FunctionId id : LiveFunctions()) count += module_.functions[id].CountInstructions();
    return count;
  }

  template <typename Work>
  auto Timed(std::string_view name, Work work) {
    if (!options_.report_time) return work();
    const auto start = std::chrono::steady_clock::now();
    const auto result = work();
    options_.report_time(name, std::chrono::steady_clock::now() - start);
    return result;
  }

  bool IsWithinLimit() {
    return !options_.bisection_limit || run_count_++ < options_.bisection_limit;
  }

  void RunOnModule(const Step& step) {
    if (!IsWithinLimit()) return;
    current_activity = {step.name};
    Statistics* const statistics = options_.statistics;
    if (statistics) statistics->BeginStep(step.name, CountInstructions());
    const bool changed = Timed(step.name, [&] { return step.on_module(program_); });
    if (statistics) statistics->EndStep([&] { return CountInstructions(); });
    if (changed && step.on_module != RemoveDeadSymbols) is_compact_ = false;
    if (step.on_module == RemoveDeadSymbols && program_.has_inlined && is_early_) {
      is_early_ = false;
      if (options_.after_early_steps) options_.after_early_steps();
    }
    if (!options_.after_step) return;
    for (const FunctionId id : LiveFunctions())
      options_.after_step(step.name, module_.functions[id]);
  }

  void RunGroup(std::span<const ScheduledStep> group) {
    const bool inlines = std::ranges::any_of(
        group, [](ScheduledStep entry) { return entry.step->on_function == InlineCalls; });
    if (inlines) {
      RunCalleesFirst(group);
    } else {
      // The largest first, so that no thread is left with one of them at the end.
      std::vector<FunctionId> order = LiveFunctions();
      std::ranges::stable_sort(order, std::greater(),
                               [&](FunctionId id) { return module_.functions[id].value_count(); });
      ParallelFor(order.size(), thread_count_, [&](size_t turn) {
        Context context(program_, module_.functions[order[turn]]);
        RunOnFunction(group, context);
      });
    }
    is_compact_ = true;
  }

  void RunCalleesFirst(std::span<const ScheduledStep> group) {
    const std::vector<FunctionId> order = CalleesFirst(module_);
    program_.turns.assign(module_.functions.size(), 0);
    for (uint32_t turn = 0; turn < order.size(); ++turn) program_.turns[order[turn]] = turn;
    program_.is_finished = std::make_unique<std::atomic<bool>[]>(module_.functions.size());
    ParallelFor(order.size(), thread_count_, [&](size_t turn) {
      const FunctionId id = order[turn];
      // Callers wait for this even if an exception cuts the work short.
      const auto finish = [](std::atomic<bool>* flag) {
        flag->store(true);
        flag->notify_all();
      };
      const std::unique_ptr<std::atomic<bool>, decltype(finish)> finisher(
          &program_.is_finished[id.index()]);
      Context context(program_, module_.functions[id]);
      program_.summaries[id].reset();
      RunOnFunction(group, context);
      const bool is_forced = module_.symbols[context.function.symbol].inlining == Inlining::kAlways;
      if (options_.level > 0 || options_.sequence || is_forced) {
        program_.summaries[id] = Timed("inline.calls", [&] { return Summarize(context); });
      }
    });
    program_.is_finished.reset();
    program_.has_inlined = true;
  }

  void RunOnFunction(std::span<const ScheduledStep> group, Context& context) {
    // A step has nothing new to find unless another has changed the function since it last ran.
    uint32_t version = 1;
    std::vector<uint32_t> version_seen(AllSteps().size());
    bool leader_changed = false;
    for (const auto [step, is_follow_up] : group) {
      if (!is_follow_up) leader_changed = false;
      uint32_t& seen = version_seen[step - AllSteps().data()];
      if (seen == version && !options_.sequence) continue;
      if ((is_follow_up && !leader_changed) || !IsWithinLimit()) continue;
      if (RunStep(*step, context)) {
        ++version;
        leader_changed = true;
      }
      seen = version;
    }
    Timed("compact", [&] {
      context.Compact();
      return true;
    });
  }

  bool RunStep(const Step& step, Context& context) {
    current_activity = {step.name, module_.NameOf(context.function.symbol)};
    Statistics* const statistics = module_.StatisticsOf(context.function);
    if (statistics) statistics->BeginStep(step.name, context.function.CountInstructions());
    const uint32_t first_new = context.function.value_count();
    const bool changed = Timed(step.name, [&] { return step.on_function(context); });
    if (context.trace) ExplainNewPhis(context, step.name, first_new);
    if (statistics) statistics->EndStep([&] { return context.function.CountInstructions(); });
    if (options_.after_step) options_.after_step(step.name, context.function);
    return changed;
  }

  Module& module_;
  const Options& options_;
  Program program_;
  unsigned thread_count_ = 1;
  uint64_t run_count_ = 0;
  bool is_compact_ = false;
  bool is_early_ = true;
};

// Runs steps as -O0 does, where they do only what the meaning of the program needs.
void RunUnoptimized(Module& module, const Options& options, std::string steps) {
  const Options plain{.after_step = options.after_step, .report_time = options.report_time};
  Pipeline(module, plain).Run(ScheduleFor({.sequence = std::move(steps)}));
}

}  // namespace

void Optimize(Module& module, const Options& options) {
  const std::vector<ScheduledStep> schedule = ScheduleFor(options);
  const auto has = [&](std::string_view name) {
    return std::ranges::any_of(schedule, [&](auto entry) { return entry.step->name == name; });
  };
  // A function that must be inlined may have no other definition, and its variable arguments must
  // be passed on first. A call that only a question guards may be an error.
  const bool inlines = has("inline.calls") && schedule[0].step->name == "inline.varargs";
  const bool is_cut_short = options.bisection_limit.has_value();
  if (options.makes_code && !inlines) RunUnoptimized(module, options, kForcedInlining);
  Pipeline(module, options).Run(schedule);
  if (options.makes_code && is_cut_short) RunUnoptimized(module, options, kForcedInlining);
  if (options.makes_code && (is_cut_short || !has("sccp.questions")))
    RunUnoptimized(module, options, "sccp.questions +sccp.constants");
  for (Symbol& symbol : module.symbols) {
    if (symbol.is_inline_only()) symbol.function = {};
  }
}

std::vector<std::string_view> StepNames() {
  std::vector<std::string_view> names;
  for (const Step& step : AllSteps()) names.push_back(step.name);
  return names;
}

}  // namespace huecc::passes
