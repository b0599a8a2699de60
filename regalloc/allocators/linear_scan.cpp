// The allocator that most just-in-time compilers use. It builds no graph.
#include "regalloc/allocator.h"
#include "regalloc/linear_scan/scan.h"

namespace huecc::regalloc {

Assignment ScanLinearly(Problem& problem, const Request& request) {
  request.after_spilling();
  problem.is_frameless = {};
  const Liveness liveness(problem.function);
  Intervals intervals(problem, liveness);
  WalkIntervals(problem, intervals, FindPrices(problem, liveness, request.spill_heuristic));
  return Resolve(problem, liveness, intervals);
}

}  // namespace huecc::regalloc
