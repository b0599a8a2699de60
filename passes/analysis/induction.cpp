// Finds preheaders, latches, induction variables and counted exits.
#include "passes/analysis/induction.h"

#include "passes/edit/edges.h"

namespace huecc::passes {
namespace {

constexpr uint32_t kMaxNestHeight = 8;

void AddPreheader(Function& function, const LoopForest& forest, LoopId loop) {
  const BlockId header = forest[loop].header;
  std::vector<BlockId> entries;
  for (const BlockId predecessor : function.predecessors(header)) {
    if (forest.Contains(loop, predecessor)) continue;
    if (!CanRedirect(function, predecessor)) return;
    entries.push_back(predecessor);
  }
  Funnel(function, entries, header);
}

}  // namespace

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
        function_.predecessors(header())[index] == preheader_ ? induction.start : induction.next;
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
    if (!LoopView(function, before, loop).preheader()) AddPreheader(function, before, loop);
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
