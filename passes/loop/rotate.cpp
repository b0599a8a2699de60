// loop.rotate: copies a loop's opening test to before the loop. Each iteration then ends in one
// branch instead of a jump and a branch, and the body is sure to run once the loop is entered.
//   while (c) body  =>  if (c) do body while (c)
#include "passes/analysis/induction.h"
#include "passes/edit/duplicate.h"
#include "passes/pipeline.h"
#include "passes/steps.h"

namespace huecc::passes {
namespace {

constexpr uint32_t kMaxCopied = 16;

bool ShouldRotate(const Context& context, const LoopView& loop) {
  const Function& function = context.function;
  const BlockId header = loop.header();
  const auto is_inside = [&](BlockId block) { return loop.Contains(block); };
  const auto can_leave = [&](BlockId block) {
    return !std::ranges::all_of(function.successors(block), is_inside);
  };
  if (!function.Is(function.terminator(header), kBranch) || !can_leave(header) ||
      function.HasEdge(header, header)) {
    return false;
  }
  const bool tests_at_end = std::ranges::all_of(function.predecessors(header), [&](BlockId latch) {
    return !is_inside(latch) || can_leave(latch);
  });
  // Where the end has a test too, a counted exit is still better placed there.
  if (tests_at_end && loop.FindCountedExit()) return false;
  return CopyingCost(function, header,
                     context.options.prefers_size ? 2
                     : tests_at_end               ? 3
                                                  : kMaxCopied)
      .has_value();
}

}  // namespace

bool RotateLoops(Context& context) {
  Function& function = context.function;
  const LoopForest& forest = context.analyses.loops();
  std::vector<LoopView> chosen;
  for (const LoopId id : forest.ids()) {
    const LoopView loop(function, forest, id);
    if (ShouldRotate(context, loop)) chosen.push_back(loop);
  }
  // All the preheaders come first: a copy adds edges that the forest does not know.
  std::vector<std::pair<BlockId, BlockId>> copies;
  for (const LoopView& loop : chosen) {
    if (const BlockId preheader = loop.MakePreheader())
      copies.emplace_back(preheader, loop.header());
  }
  Duplicator duplicator(context);
  for (const auto& [preheader, header] : copies) {
    duplicator.CopyInto(preheader, header);
  }
  return duplicator.Finish();
}

}  // namespace huecc::passes
