#include "codegen/codegen.h"

#include "codegen/emit/emit.h"
#include "codegen/emit/frame.h"
#include "codegen/machine/printer.h"
#include "codegen/object/module_writer.h"
#include "codegen/prepare/prepare.h"
#include "codegen/select/select.h"
#include "codegen/statistics.h"
#include "regalloc/allocator.h"
#include "regalloc/checker.h"
#include "ssa/analysis/analyses.h"
#include "ssa/verifier/verifier.h"
#include "support/activity.h"
#include "support/parallel.h"

namespace huecc::codegen {
namespace {

// Threads take functions in batches of about this many values, and are not started for one batch.
constexpr size_t kBatchSize = 8000;

// Takes one function through the stages.
class FunctionCompiler {
 public:
  FunctionCompiler(const ssa::Module& module, const Options& options, Function& function)
      : options_(options), machine_{module, options, function, options.keeps_frame_pointer} {}

  Fragment Compile(FunctionWriter& out) {
    Function& function = machine_.function;
    if (statistics_) CountPhis(function, *statistics_);
    Begin("prepare");
    Prepare(machine_);
    End();

    Begin("select");
    ssa::Analyses analyses(machine_.module, function);
    regalloc::Problem problem(machine_.module, function,
                              DescribeMachine(options_.register_limit, machine_.has_frame_pointer),
                              analyses.loops(), analyses.frequencies());
    SelectInstructions(machine_, analyses.dominators(), problem);
    problem.is_frameless = FindFramelessBlocks(machine_, problem);
    End();

    const std::optional<Function> original =
        options_.verify ? std::optional(function) : std::nullopt;
    const ValueId first_added(function.value_count());
    Begin("spill");
    const regalloc::Allocation allocation = regalloc::Allocate(problem, options_.allocation, [&] {
      End();
      Begin("regalloc");
    });
    if (original) regalloc::CheckAllocation(*original, problem, allocation);
    End(&allocation);
    if (statistics_) CountRematerializations(function, first_added, *statistics_);

    Begin("emit");
    machine_.is_measured = statistics_ || !options_.counting.path.empty();
    Fragment fragment = EmitFunction(machine_, problem, allocation, out);
    ReportTime();
    if (statistics_) {
      statistics_->EndStep([&] { return out.tally()[Event::kInstruction]; });
      CountCode(out.tally(), fragment, *statistics_);
    }
    return fragment;
  }

 private:
  void Begin(std::string_view stage) {
    stage_ = stage;
    current_activity = {stage, machine_.module.NameOf(machine_.function.symbol)};
    if (statistics_) statistics_->BeginStep(stage, machine_.function.CountInstructions());
    if (options_.report_time) start_ = std::chrono::steady_clock::now();
  }

  void ReportTime() const {
    if (options_.report_time)
      options_.report_time(stage_, std::chrono::steady_clock::now() - start_);
  }

  void End(const regalloc::Allocation* allocation = nullptr) {
    ReportTime();
    if (statistics_) statistics_->EndStep([&] { return machine_.function.CountInstructions(); });
    if (options_.after_stage)
      options_.after_stage(stage_, machine_.function, MachineNotation(machine_, allocation));
    if (options_.verify) ssa::Verify(machine_.module, machine_.function, ssa::Form::kMachine);
  }

  const Options& options_;
  MachineFunction machine_;
  Statistics* const statistics_ = machine_.module.StatisticsOf(machine_.function);
  std::string_view stage_;
  std::chrono::steady_clock::time_point start_;
};

struct Batch {
  std::vector<ssa::FunctionId> functions;
  size_t size = 0;
  std::vector<Fragment> fragments;
};

std::vector<Batch> DivideIntoBatches(const ssa::Module& module) {
  std::vector<Batch> batches;
  for (const ssa::FunctionId id : module.functions.ids()) {
    if (!module.IsLive(id) || !module.symbols[module.functions[id].symbol].is_defined()) continue;
    if (batches.empty() || batches.back().size >= kBatchSize) batches.emplace_back();
    batches.back().functions.push_back(id);
    batches.back().size += module.functions[id].value_count();
  }
  return batches;
}

}  // namespace

std::string GenerateCode(ssa::Module& module, const Options& options) {
  std::optional<RunCounters> counters;
  if (!options.counting.path.empty()) counters.emplace(module, options.counting);
  ModuleWriter writer(module, options.output);
  std::vector<Batch> batches = DivideIntoBatches(module);
  Options cold_options = options;
  cold_options.prefers_size = true;
  const bool has_hooks = options.after_stage || options.report_time;
  ParallelFor(batches.size(), has_hooks || counters ? 1 : options.thread_count, [&](size_t index) {
    FunctionWriter out(module, options.output, writer.debug_unit(),
                       counters ? &*counters : nullptr);
    for (const ssa::FunctionId id : batches[index].functions) {
      Function function = std::move(module.functions[id]);  // so that its memory is freed
      const Options& chosen = module.symbols[function.symbol].is_cold ? cold_options : options;
      batches[index].fragments.push_back(FunctionCompiler(module, chosen, function).Compile(out));
    }
  });

  current_activity = {"object"};
  for (Batch& batch : batches) {
    for (const Fragment& fragment : std::exchange(batch.fragments, {})) writer.Append(fragment);
  }
  if (counters) writer.Append(counters->WriteImage(options.output));
  return writer.Finish();
}

}  // namespace huecc::codegen
