// loop.stride: partial unrolling. Where a profile shows that a loop of one block is hot and runs
// long, a loop before it takes several iterations at a stride, with one test for all of them.
//   do body while (++i < n)
//   =>  while (i < n - 4) { body; body; body; body }  do body while (++i < n)
// The old loop always runs last, so nothing after it changes.
#include <absl/container/flat_hash_map.h>

#include "passes/analysis/induction.h"
#include "passes/edit/duplicate.h"
#include "passes/steps.h"

namespace huecc::passes {
namespace {

constexpr uint32_t kLongestStride = 8;
constexpr uint32_t kLargestStrideSize = 100;  // of all the copies
constexpr float kTripsPerCopy = 4;            // so that the remainder is a small part
constexpr BranchOdds kMostlyStrides{0.95F, true};

struct Stride {
  CountedExit exit;
  uint32_t length;
  float trips;
  Predicate is_before;  // strict, in the direction of counting
};

std::optional<Predicate> StrictOrder(Predicate goes_on, int64_t step) {
  using enum Predicate;
  switch (step > 0 ? goes_on : Swapped(goes_on)) {
    case kNotEqual:
    case kSignedLess:
    case kSignedLessEqual: return step > 0 ? kSignedLess : kSignedGreater;
    case kUnsignedLess:
    case kUnsignedLessEqual: return step > 0 ? kUnsignedLess : kUnsignedGreater;
    default: return std::nullopt;
  }
}

std::optional<Stride> PlanStride(Context& context, const LoopView& loop) {
  const Function& function = context.function;
  const BlockId body = loop.header();
  const double runs = static_cast<double>(context.module.symbols[function.symbol].count) *
                      context.analyses.frequencies()[body];
  if (loop.blocks().size() != 1 || runs < context.module.hot_count) return std::nullopt;
  const std::optional<CountedExit> exit = loop.FindCountedExit();
  const std::optional<int64_t> step = exit ? function.AsInteger(exit->counter.step) : std::nullopt;
  if (!step || *step == 0 || !FitsSigned(*step, 24) || function.type(exit->bound) < Type::kI32)
    return std::nullopt;
  for (const ValueId value : function.instructions(body)) {
    if (function.Is(value, kCall)) return std::nullopt;
  }
  const float leaving =
      context.analyses.frequencies().Probability(body, function.SuccessorIndex(body, exit->exit));
  const float trips = 1 / std::max(leaving, 1e-6F);
  const std::optional<Predicate> order = StrictOrder(exit->predicate, *step);
  for (uint32_t length = kLongestStride; order && length > 1; length /= 2) {
    if (trips >= kTripsPerCopy * length &&
        CopyingCost(function, body, kLargestStrideSize / length)) {
      return Stride{*exit, length, trips, *order};
    }
  }
  return std::nullopt;
}

class StrideBuilder {
 public:
  StrideBuilder(Context& context, const LoopView& loop, const Stride& stride)
      : function_(context.function),
        builder_(context.builder),
        body_(loop.header()),
        stride_(stride) {
    const BlockId preheader = loop.preheader();
    entry_edge_ = function_.PredecessorIndex(body_, preheader);
    const BlockId rest = function_.SplitEdge(preheader, body_);
    const BlockId fast = function_.AddBlock();
    builder_.set_origin(function_.origin(function_.terminator(body_)));
    function_.RemoveTerminator(preheader);
    builder_.MoveToEnd(preheader);
    const ValueId limit = Guard(fast, rest);

    // Each of the two blocks is entered from the preheader first, and then from the fast loop.
    std::vector<std::pair<ValueId, ValueId>> phis;
    for (const ValueId phi : function_.phis(body_)) {
      phis.emplace_back(
          phi, function_.AddPhi(fast, function_.type(phi), function_.operand(phi, entry_edge_)));
      copies_[phi] = phis.back().second;
    }
    for (uint32_t copy = 0; copy < stride.length; ++copy) CopyIteration(fast);
    builder_.MoveToEnd(fast);
    Fork(builder_.Compare(stride.is_before, copies_[stride.exit.counter.phi], limit), fast, rest,
         {1 - stride.length / stride.trips, true});
    for (const auto& [phi, fast_phi] : phis) {
      const ValueId resumed =
          function_.AddPhi(rest, function_.type(phi), function_.operand(phi, entry_edge_));
      function_.SetOperand(fast_phi, 1, copies_[phi]);
      function_.SetOperand(resumed, 1, copies_[phi]);
      function_.SetOperand(phi, entry_edge_, resumed);
    }
    const float leaving = 2.0F / (stride.length + 1);
    const bool stays_first = function_.successors(body_)[0] == body_;
    function_[function_.terminator(body_)].payload =
        Payload::Of(BranchOdds{stays_first ? 1 - leaving : leaving, true});
  }

 private:
  // Unlike Builder::Branch, always makes both edges.
  void Fork(ValueId condition, BlockId if_true, BlockId if_false, BranchOdds odds) {
    builder_.Insert(kBranch, Type::kVoid, {&condition, 1}, Payload::Of(odds));
    function_.AddEdge(builder_.block(), if_true);
    function_.AddEdge(builder_.block(), if_false);
  }

  // Returns the limit before which the counter has a whole stride left, unless that wraps around.
  ValueId Guard(BlockId fast, BlockId rest) {
    const CountedExit& exit = stride_.exit;
    const int64_t steps = stride_.length - (exit.tested == exit.counter.phi ? 1 : 0);
    const ValueId limit =
        builder_.Binary(kSub, exit.bound, steps * *function_.AsInteger(exit.counter.step));
    const ValueId is_sound = builder_.Compare(stride_.is_before, limit, exit.bound);
    const ValueId has_room = builder_.Compare(
        stride_.is_before, function_.operand(exit.counter.phi, entry_edge_), limit);
    Fork(builder_.Binary(kAnd, is_sound, has_room), fast, rest, kMostlyStrides);
    return limit;
  }

  void CopyIteration(BlockId fast) {
    const auto translate = [&](ValueId value) {
      return function_.block_of(value) == body_ ? copies_.at(value) : value;
    };
    for (const ValueId value : function_.instructions(body_)) {
      if (function_.Is(value, kPhi) || value == function_.terminator(body_)) continue;
      const ValueId copy = CopyInstruction(function_, value, translate);
      function_.Append(copies_[value] = copy, fast);
    }
    std::vector<std::pair<ValueId, ValueId>> carried;
    for (const ValueId phi : function_.phis(body_))
      carried.emplace_back(phi, translate(function_.operand(phi, 1 - entry_edge_)));
    for (const auto& [phi, value] : carried) copies_[phi] = value;
  }

  Function& function_;
  Builder& builder_;
  BlockId body_;
  const Stride& stride_;
  uint32_t entry_edge_;
  absl::flat_hash_map<ValueId, ValueId> copies_;
};

}  // namespace

bool StrideThroughLoops(Context& context) {
  if (context.options.prefers_size || context.module.symbols[context.function.symbol].count <= 0)
    return false;
  std::vector<std::pair<LoopView, Stride>> plans;
  for (const LoopView& loop : PrepareLoops(context)) {
    if (const std::optional<Stride> stride = PlanStride(context, loop))
      plans.emplace_back(loop, *stride);
  }
  for (const auto& [loop, stride] : plans) StrideBuilder(context, loop, stride);
  return !plans.empty();
}

}  // namespace huecc::passes
