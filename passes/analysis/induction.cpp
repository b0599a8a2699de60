// Finds preheaders, latches, induction variables and counted exits.
#include "passes/analysis/induction.h"

#include "passes/edit/edges.h"

namespace huecc::passes {
namespace {

constexpr uint32_t kMaxNestHeight = 8;

}  // namespace

bool IsCountable(const Function& function, const CountedExit& exit) {
  using enum Predicate;
  const int64_t step = function.AsInteger(exit.counter.step).value_or(0);
  if (!FitsSigned(step, 32) || !std::has_single_bit<uint64_t>(std::abs(step))) return false;
  // With a longer step, only a counter that cannot wrap is sure to meet or pass its bound.
  const bool is_unsigned = exit.predicate >= kUnsignedLess;
  const bool no_wrap = function[exit.counter.next].flags.no_wrap;
  const bool is_address = function.type(exit.bound) == kAddressType;
  if (std::abs(step) != 1 && (!no_wrap || (is_unsigned && !is_address))) return false;
  if (exit.predicate == (step > 0 ? kSignedLessEqual : kSignedGreaterEqual)) return no_wrap;
  return exit.predicate == kNotEqual ||
         exit.predicate == (step > 0 ? kSignedLess : kSignedGreater) ||
         exit.predicate == (step > 0 ? kUnsignedLess : kUnsignedGreater);
}

ValueId BuildTripCount(Builder& builder, const CountedExit& exit) {
  const Function& function = builder.function();
  const auto [phi, start, next, step] = exit.counter;
  const int64_t stride = std::abs(*function.AsInteger(step));
  const auto distance_from = [&](ValueId first) {
    const bool rises = function.AsInteger(step) > 0;
    const ValueId distance =
        builder.Binary(kSub, rises ? exit.bound : first, rises ? first : exit.bound);
    return builder.Resize(distance, Type::kI64, false);
  };
  const auto unless_done = [&](ValueId first, ValueId count, int64_t otherwise) {
    if (exit.predicate == Predicate::kNotEqual) return count;
    return builder.Select(builder.Compare(exit.predicate, first, exit.bound), count,
                          builder.Integer(Type::kI64, otherwise));
  };
  const bool is_inclusive = exit.predicate == Predicate::kSignedLessEqual ||
                            exit.predicate == Predicate::kSignedGreaterEqual;
  const auto steps_from = [&](ValueId first) {
    const int64_t rounding = exit.predicate == Predicate::kNotEqual ? 0
                             : is_inclusive                         ? stride
                                                                    : stride - 1;
    return builder.Binary(kUnsignedDiv, builder.Binary(kAdd, distance_from(first), rounding),
                          stride);
  };
  // This form repeats the test that guards a rotated loop, so that the select can be seen through.
  if (exit.tested == next && function[next].flags.no_wrap &&
      exit.predicate < Predicate::kUnsignedLess) {
    return unless_done(start, steps_from(start), 1);
  }
  const ValueId first = exit.tested == phi ? start : builder.Binary(kAdd, start, step);
  return builder.Binary(kAdd, unless_done(first, steps_from(first), 0), 1);
}

ValueId BuildValueAfter(Builder& builder, const Induction& induction, ValueId trips) {
  const ValueId count = builder.Resize(trips, builder.function().type(induction.phi), false);
  return builder.Binary(kAdd, induction.start, builder.Binary(kMul, count, induction.step));
}

LoopView::LoopView(Function& function, const LoopForest& forest, LoopId loop)
    : function_(function), forest_(forest), loop_(loop) {
  int entry_count = 0;
  int latch_count = 0;
  for (const BlockId predecessor : function.predecessors(header())) {
    ++(Contains(predecessor) ? latch_count : entry_count);
    (Contains(predecessor) ? latch_ : preheader_) = predecessor;
  }
  if (latch_count != 1) latch_ = {};
  if (entry_count != 1 || !function.Is(function.terminator(preheader_), kJump)) preheader_ = {};
}

BlockId LoopView::MakePreheader() const {
  std::vector<BlockId> entries;
  for (const BlockId predecessor : function_.predecessors(header())) {
    if (Contains(predecessor)) continue;
    if (!CanRedirect(function_, predecessor)) return {};
    entries.push_back(predecessor);
  }
  return Funnel(function_, entries, header());
}

BlockId LoopView::LastCertainBlock(const DominatorTree& dominators) const {
  BlockId last;
  for (const BlockId block : blocks()) {
    // An inner loop may never end, so entering one counts as leaving.
    const bool ends_iteration = std::ranges::any_of(
        function_.successors(block), [&](BlockId next) { return next == header() || !Owns(next); });
    if (ends_iteration) last = last ? dominators.CommonDominator(last, block) : block;
  }
  return last;
}

std::optional<Induction> LoopView::AsInduction(ValueId value) const {
  if (!function_.Is(value, kPhi) || function_.block_of(value) != header()) return std::nullopt;
  Induction induction{value};
  for (uint32_t index = 0; index < function_.operand_count(value); ++index) {
    const ValueId operand = function_.operand(value, index);
    ValueId& part =
        Contains(function_.predecessors(header())[index]) ? induction.next : induction.start;
    if (part && part != operand) return std::nullopt;
    part = operand;
  }
  if (!function_.Is(induction.next, kAdd)) return std::nullopt;
  for (const int index : {0, 1}) {
    induction.step = function_.operand(induction.next, 1 - index);
    if (function_.operand(induction.next, index) == value && IsInvariant(induction.step)) {
      return induction;
    }
  }
  return std::nullopt;
}

std::optional<CountedExit> LoopView::FindCountedExit() const {
  if (!latch_ || !function_.Is(function_.terminator(latch_), kBranch)) return std::nullopt;
  const bool stays_if = function_.successors(latch_)[0] == header();
  const BlockId exit = function_.successors(latch_)[stays_if ? 1 : 0];
  if (Contains(exit)) return std::nullopt;
  Test test =
      Test::Of(function_, function_.operand(function_.terminator(latch_), 0)).When(stays_if);
  if (IsInvariant(test.left)) test = {Swapped(test.predicate), test.right, test.left};
  if (!IsInvariant(test.right)) return std::nullopt;
  const bool is_sum = function_.Is(test.left, kAdd);
  const auto counter = AsInduction(is_sum ? function_.operand(test.left, 0) : test.left);
  if (!counter || (is_sum && counter->next != test.left)) return std::nullopt;
  return CountedExit{*counter, test.left, test.predicate, test.right, exit};
}

void LoopView::SetExitTest(Builder& builder, Test test) const {
  const ValueId branch = function_.terminator(latch_);
  const auto [predicate, left, right] = test.When(function_.successors(latch_)[0] == header());
  builder.MoveBefore(branch);
  function_.SetOperand(branch, 0, builder.Compare(predicate, left, right));
}

Induction LoopView::AddInduction(Builder& builder, ValueId start, ValueId step, ValueId position,
                                 Flags flags) const {
  const ValueId phi = function_.AddPhi(header(), function_.type(start), start);
  builder.MoveBefore(position);
  const ValueId next =
      builder.Insert(kAdd, function_.type(start), std::array{phi, step}, {}, flags);
  for (uint32_t index = 0; index < function_.operand_count(phi); ++index) {
    if (function_.predecessors(header())[index] != preheader_)
      function_.SetOperand(phi, index, next);
  }
  return {phi, start, next, step};
}

std::vector<LoopView> PrepareLoops(Context& context) {
  Function& function = context.function;
  const LoopForest& before = context.analyses.loops();
  for (const LoopId loop : before.ids()) {
    const LoopView view(function, before, loop);
    if (!view.preheader()) view.MakePreheader();
  }
  const LoopForest& forest = context.analyses.loops();
  std::vector<LoopView> views;
  IdVector<LoopId, uint32_t> height(forest.size());
  for (const LoopId loop : forest.ids()) {
    if (const LoopId parent = forest[loop].parent) {
      height[parent] = std::max(height[parent], height[loop] + 1);
    }
    const LoopView view(function, forest, loop);
    if (view.preheader() && height[loop] < kMaxNestHeight) views.push_back(view);
  }
  return views;
}

}  // namespace huecc::passes
