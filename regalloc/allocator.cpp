#include "regalloc/allocator.h"

#include "regalloc/report.h"
#include "support/errors.h"

namespace huecc::regalloc {
namespace {

struct Allocator {
  std::string_view name;
  Assignment (*assign)(Problem&, const Request&);
  SpillHeuristic spill_heuristic;
  std::optional<Coalescing> coalescing;  // none if it has no graph
};

constexpr Allocator kAllocators[] = {
    {"coloring", ColorAfterSplitting, SpillHeuristic::kNextUse, Coalescing::kQuick},
    {"briggs", ColorAsBriggs, SpillHeuristic::kCostOverDegree, Coalescing::kBriggs},
    {"linear-scan", ScanLinearly, SpillHeuristic::kNextUse, std::nullopt},
};

const Allocator& FindAllocator(const std::string& name) {
  for (const Allocator& allocator : kAllocators) {
    if (allocator.name == name) return allocator;
  }
  std::string message = "there is no allocator '" + name + "'; choose from:";
  for (const Allocator& allocator : kAllocators) message.append(" ").append(allocator.name);
  throw FatalError(message);
}

}  // namespace

void CheckSettings(const Settings& settings) {
  const Allocator& allocator = FindAllocator(settings.allocator);
  const auto refuse = [&](const char* reason) {
    throw FatalError("the allocator '" + settings.allocator + "' " + reason);
  };
  if (settings.spill_heuristic == SpillHeuristic::kNextUse &&
      allocator.spill_heuristic != SpillHeuristic::kNextUse) {
    refuse("spills a value everywhere, so it cannot go by the next use");
  }
  if (allocator.coalescing) return;
  if (settings.coalescing) refuse("has no graph to coalesce");
  if (!settings.export_folder.empty() || !settings.import_folder.empty())
    refuse("has no graph to export or import");
}

Allocation Allocate(Problem& problem, const Settings& settings,
                    const std::function<void()>& after_spilling) {
  if (problem.steps() || problem.statistics) ReportPressure(problem);
  const Allocator& allocator = FindAllocator(settings.allocator);
  const Request request{
      settings, settings.spill_heuristic.value_or(allocator.spill_heuristic),
      settings.coalescing.value_or(allocator.coalescing.value_or(Coalescing::kNone)),
      after_spilling};
  return {problem, allocator.assign(problem, request)};
}

}  // namespace huecc::regalloc
