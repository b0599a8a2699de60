// cfg.conditions: merges the branches of && and || that test one value.
//   if (c >= '0' && c <= '9')  =>  if (c - '0' <=u 9)
// Three or more tests for equality in a row become a switch, which the back end can do by a table
// or by testing a bit.
#include <cmath>

#include "passes/edit/edges.h"
#include "passes/steps.h"
#include "ssa/simplify/patterns.h"

namespace huecc::passes {
namespace {

constexpr size_t kMinSwitchCases = 3;

class ConditionMerger {
 public:
  explicit ConditionMerger(Context& context)
      : context_(context), function_(context.function), builder_(context.builder) {}

  bool Run() {
    bool changed = false;
    for (const BlockId block : context_.analyses.order()) {
      if (MakeSwitch(block)) changed = true;
      while (EndsInComparison(block) && (MergeNext(block, 0) || MergeNext(block, 1)))
        changed = true;
    }
    if (changed) function_.RemoveUnreachableBlocks();
    return changed;
  }

 private:
  ValueId ConditionOf(BlockId block) const {
    return function_.operand(function_.terminator(block), 0);
  }

  bool EndsInComparison(BlockId block) const {
    const ValueId branch = function_.terminator(block);
    return branch && function_.Is(branch, kBranch) && function_.Is(ConditionOf(block), kCompare);
  }

  // Whether `block` is reached from one place, and does next to nothing but test.
  bool OnlyTests(BlockId block) const {
    if (function_.predecessors(block).size() != 1 || function_[block].label ||
        !EndsInComparison(block))
      return false;
    int count = 0;
    for (const ValueId value : function_.instructions(block)) {
      if (value == function_.terminator(block)) break;
      const bool is_cheap =
          function_.Is(value, kCompare) || function_.Is(value, kAnd) || function_.Is(value, kAdd);
      if (!is_cheap || ++count > 2) return false;
    }
    return true;
  }

  // What a test is about, seen through a constant offset or mask.
  ValueId Subject(BlockId block) const {
    const ValueId left = function_.operand(ConditionOf(block), 0);
    const WithConstant masked = MatchConstant(function_, left, kAnd);
    return masked ? masked.value : SplitOffset(function_, left).value;
  }

  // The test that holds when `block` goes to `target`.
  ValueId TestFor(BlockId block, BlockId target) {
    const Test test =
        Test::Of(function_, ConditionOf(block)).When(function_.successors(block)[0] == target);
    return builder_.Compare(test.predicate, test.left, test.right);
  }

  bool MergeNext(BlockId block, int arm) {
    const BlockId next = function_.successors(block)[arm];
    const BlockId shared = function_.successors(block)[1 - arm];
    if (!OnlyTests(next) || !function_.HasEdge(next, shared) || Subject(block) != Subject(next) ||
        !PhisAgree(function_, shared, block, next)) {
      return false;
    }
    // What is built in vain is dead code.
    builder_.MoveBefore(function_.terminator(next));
    const ValueId first = TestFor(block, shared);
    const ValueId either = builder_.Binary(kOr, first, TestFor(next, shared));
    if (!function_.Is(either, kCompare) && !function_.Is(either, kConstant)) return false;
    const Test test = Test::Of(function_, either).When(function_.successors(next)[0] == shared);
    function_.SetOperand(function_.terminator(next), 0,
                         builder_.Compare(test.predicate, test.left, test.right));
    if (const float passing = MeasuredChance(block, next) * MeasuredChance(next, shared, false);
        !std::isnan(passing)) {
      const float taken = function_.successors(next)[0] == shared ? 1 - passing : passing;
      function_[function_.terminator(next)].payload = Payload::Of(BranchOdds{taken, true});
    }
    Absorb(block, next);
    return true;
  }

  // Makes `next` a part of `block`. Its sums then run on more paths, where they may overflow.
  void Absorb(BlockId block, BlockId next) {
    for (const ValueId value : function_.instructions(next)) function_[value].flags.no_wrap = false;
    function_.KeepOnlySuccessor(block, next);
    function_.MergeSuccessorInto(block);
  }

  // That `block` goes to `target`, or that it does not. NaN without a profile.
  float MeasuredChance(BlockId block, BlockId target, bool goes = true) const {
    const auto odds = function_.payload<BranchOdds>(function_.terminator(block));
    if (!odds.is_measured) return NAN;
    return (function_.successors(block)[0] == target) == goes ? odds.taken : 1 - odds.taken;
  }

  // A branch on whether a value equals a constant.
  struct Equality {
    BlockId block;
    ValueId value;
    int64_t constant;
    BlockId if_equal;
    BlockId otherwise;
  };

  std::optional<Equality> AsEquality(BlockId block) {
    if (!EndsInComparison(block)) return std::nullopt;
    const auto odds = function_.payload<BranchOdds>(function_.terminator(block));
    if (odds.is_known() && !odds.is_measured) return std::nullopt;
    const auto [predicate, left, right] = Test::Of(function_, ConditionOf(block));
    if (predicate > Predicate::kNotEqual || !function_.AsInteger(right)) return std::nullopt;
    const int arm = predicate == Predicate::kEqual ? 0 : 1;
    return Equality{block, left, *function_.AsInteger(right), function_.successors(block)[arm],
                    function_.successors(block)[1 - arm]};
  }

  // Neighboring constants share a case. A narrow value is switched on once it is zero-extended.
  std::vector<SwitchCase> CasesOf(std::span<const Equality> chain) const {
    const Type type = function_.type(chain[0].value);
    std::vector<int64_t> constants;
    constants.reserve(chain.size());
    for (const Equality& test : chain)
      constants.push_back(type < Type::kI32 ? ZeroExtend(test.constant, BitsOf(type))
                                            : test.constant);
    std::ranges::sort(constants);
    std::vector<SwitchCase> cases;
    for (const int64_t constant : constants) {
      if (cases.empty() || (constant != cases.back().high && constant - 1 != cases.back().high)) {
        cases.push_back({constant, constant, 1});
      }
      cases.back().high = constant;
    }
    float missing = 1;
    for (const Equality& test : chain) missing *= MeasuredChance(test.block, test.otherwise);
    if (!std::isnan(missing)) {
      for (SwitchCase& entry : cases) entry.chance = (1 - missing) / cases.size();
    }
    return cases;
  }

  // Only a chain whose tests all lead to one place: an else-if chain is in its author's order.
  bool MakeSwitch(BlockId head) {
    const std::optional<Equality> first = AsEquality(head);
    if (!first) return false;
    std::vector<Equality> chain{*first};
    while (OnlyTests(chain.back().otherwise)) {
      const std::optional<Equality> next = AsEquality(chain.back().otherwise);
      if (!next || next->value != first->value || next->if_equal != first->if_equal ||
          !PhisAgree(function_, first->if_equal, head, next->block)) {
        break;
      }
      chain.push_back(*next);
    }
    if (chain.size() < kMinSwitchCases) return false;

    // A new block at the end takes over the whole test, and the others fall into it.
    const Equality& last = chain.back();
    const bool is_narrow = function_.type(first->value) < Type::kI32;
    const std::vector<SwitchCase> cases = CasesOf(chain);
    const BlockId dispatch = function_.SplitEdge(last.block, last.otherwise);
    const ValueId terminator = function_.terminator(dispatch);
    builder_.MoveBefore(terminator);
    function_.SetOperands(
        terminator, {is_narrow ? builder_.Resize(first->value, Type::kI32, false) : first->value});
    function_[terminator].opcode = kSwitch;
    function_[terminator].payload = Payload::Of(function_.AddCases(cases));
    function_.AddEdge(dispatch, last.if_equal);
    CopyIncomingValues(function_, last.if_equal, last.block, std::identity());
    for (size_t count = chain.size(); count > 0; --count) {
      Absorb(head, count > 1 ? chain[chain.size() - count].otherwise : dispatch);
    }
    return true;
  }

  Context& context_;
  Function& function_;
  Builder& builder_;
};

}  // namespace

bool MergeConditions(Context& context) { return ConditionMerger(context).Run(); }

}  // namespace huecc::passes
