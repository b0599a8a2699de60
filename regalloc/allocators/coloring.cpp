// The default allocator. It lowers the pressure first, by splitting live ranges, so that the graph
// is small and nearly always colors in one round.
#include "regalloc/allocators/rounds.h"
#include "regalloc/spilling/spiller.h"

namespace huecc::regalloc {
namespace {

// Values that were one node do not interfere, and the copies between them should do nothing.
void ShareOneSlot(Problem& problem, const SpillCode& spill_code, std::span<const ValueId> values) {
  SlotId room;
  for (const ValueId value : values) {
    const SlotId slot = spill_code.SlotOf(value);
    if (!slot || problem.function.calls_returns_twice) continue;
    if (room) problem.shares_room_with.Grow(slot) = room;
    if (!room) room = slot;
  }
}

}  // namespace

Assignment ColorAfterSplitting(Problem& problem, const Request& request) {
  std::optional<Liveness> liveness(problem.function);
  const Pressure pressure(problem, *liveness);
  bool may_split = true;
  const auto split = [&] {
    LowerPressure(problem, *liveness, pressure,
                  FindPrices(problem, *liveness, request.spill_heuristic));
    liveness.emplace(problem.function);
    may_split = false;
  };
  if (pressure.IsExcessive()) split();
  request.after_spilling();

  Rounds rounds(problem, request, Outlook::kColorable);
  while (true) {
    if (std::optional<Assignment> assignment = rounds.TryToColor(*liveness))
      return *std::move(assignment);
    // Few enough values may still fail to fit, because calls and the like restrict their choices.
    if (may_split && !rounds.is_imported()) {
      split();
    } else if (!problem.is_frameless.empty() && !rounds.is_imported()) {
      problem.is_frameless = {};
    } else {
      for (const std::vector<ValueId>& values : rounds.SpillUncolored())
        ShareOneSlot(problem, rounds.spill_code, values);
      liveness.emplace(problem.function);
      may_split = false;
    }
  }
}

}  // namespace huecc::regalloc
