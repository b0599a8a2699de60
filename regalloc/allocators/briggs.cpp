// The textbook allocator (Briggs, Cooper and Torczon, "Improvements to Graph Coloring Register
// Allocation", 1994). It colors optimistically, spills what fails everywhere, and starts again.
// Constants are rematerialized, and an instruction that can read a slot in place does so.
#include "regalloc/allocators/rounds.h"
#include "regalloc/spilling/slot_sharing.h"

namespace huecc::regalloc {

Assignment ColorAsBriggs(Problem& problem, const Request& request) {
  request.after_spilling();
  Rounds rounds(problem, request, Outlook::kSpilling);
  std::optional<LiveRanges> unspilled;
  while (true) {
    const Liveness liveness(problem.function);
    if (std::optional<Assignment> assignment = rounds.TryToColor(liveness)) {
      if (unspilled) ShareSlots(problem, rounds.spill_code, *unspilled);
      return *std::move(assignment);
    }
    // A frame for all blocks may be enough, since it lets them use the callee-saved registers.
    if (!rounds.is_imported() && !std::exchange(problem.is_frameless, {}).empty()) continue;
    if (!unspilled) unspilled.emplace(problem, liveness, problem.loops.blocks());
    rounds.SpillUncolored();
  }
}

}  // namespace huecc::regalloc
