// loop.unroll: writes out a loop of one block that runs a small, constant number of times. Its
// counter becomes constants, which may in turn let a small array live in registers.
#include "passes/analysis/induction.h"
#include "passes/edit/duplicate.h"
#include "passes/edit/edges.h"
#include "passes/pipeline.h"
#include "passes/steps.h"
#include "ssa/simplify/fold.h"

namespace huecc::passes {
namespace {

constexpr uint32_t kMaxTrips = 16;
constexpr uint32_t kMaxSize = 64;  // of all the copies, without the counting
constexpr uint32_t kCountingSize = 2;

std::optional<uint32_t> TripCount(const Function& function, const CountedExit& exit) {
  const auto start = function.AsInteger(exit.counter.start);
  const auto step = function.AsInteger(exit.counter.step);
  const auto bound = function.AsInteger(exit.bound);
  if (!start || !step || !bound) return std::nullopt;
  int64_t tested = exit.tested == exit.counter.phi ? *start : WrappingAdd(*start, *step);
  for (uint32_t trips = 1; trips <= kMaxTrips; ++trips, tested = WrappingAdd(tested, *step)) {
    if (!Holds(exit.predicate, SignExtend(tested, BitsOf(function.type(exit.bound))), *bound))
      return trips;
  }
  return std::nullopt;
}

// Runs one iteration in the preheader, and lets the loop start from its results.
void Peel(Function& function, const LoopView& loop, IdVector<ValueId, ValueId>& copies) {
  const BlockId body = loop.header();
  const uint32_t entry_edge = function.PredecessorIndex(body, loop.preheader());
  const auto translate = [&](ValueId value) {
    return function.block_of(value) == body ? copies[value] : value;
  };
  for (const ValueId value : function.instructions(body)) {
    if (function.Is(value, kPhi)) {
      copies.Grow(value) = function.operand(value, entry_edge);
    } else if (value != function.terminator(body)) {
      const ValueId copy = CopyInstruction(function, value, translate);
      function.InsertBefore(copy, function.terminator(loop.preheader()));
      copies.Grow(value) = copy;
    }
  }
  for (const ValueId phi : function.phis(body)) {
    function.SetOperand(phi, entry_edge, translate(function.operand(phi, 1 - entry_edge)));
  }
}

}  // namespace

bool UnrollLoops(Context& context) {
  if (context.options.prefers_size) return false;
  Function& function = context.function;
  const uint32_t limit = context.options.level > 2 ? 3 * kMaxSize : kMaxSize;
  IdVector<ValueId, ValueId> copies;
  bool changed = false;
  for (const LoopView& loop : PrepareLoops(context)) {
    const std::optional<CountedExit> exit =
        loop.blocks().size() == 1 ? loop.FindCountedExit() : std::nullopt;
    const std::optional<uint32_t> trips = exit ? TripCount(function, *exit) : std::nullopt;
    if (!trips || !CopyingCost(function, loop.header(), limit / *trips + kCountingSize)) continue;
    for (uint32_t trip = 1; trip < *trips; ++trip) Peel(function, loop, copies);
    function.KeepOnlySuccessor(loop.header(), exit->exit);
    changed = true;
  }
  return changed;
}

}  // namespace huecc::passes
