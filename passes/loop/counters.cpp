// loop.counters: gets by with fewer induction variables. A pointer that keeps pace with another
// variable becomes a base for it to index, and a counter that only ends the loop gives way to a
// pointer.
//   for (i = 0; i < n; ++i) *d++ = *s++;  =>  for (e = s + n; s != e; ++s) s[d0 - s0] = *s;
#include "passes/analysis/induction.h"
#include "passes/steps.h"

namespace huecc::passes {
namespace {

constexpr size_t kMaxVariables = 12;

class CounterMerger {
 public:
  CounterMerger(Context& context, const LoopView& loop)
      : function_(context.function),
        builder_(context.builder),
        loop_(loop),
        exit_(loop.FindCountedExit()) {}

  bool Run() {
    for (const ValueId phi : function_.phis(loop_.header())) {
      const std::optional<Induction> induction = loop_.AsInduction(phi);
      const int64_t step = induction ? function_.AsInteger(induction->step).value_or(0) : 0;
      if (step != 0 && FitsSigned(step, 32) && variables_.size() < kMaxVariables)
        variables_.push_back({*induction, step});
    }
    if (variables_.size() < 2) return false;
    CountUses();

    // Those that must stay come first, and the exit's counter before all.
    std::ranges::stable_sort(variables_, {}, [&](const Variable& variable) {
      return IsTested(variable) ? 0 : variable.other_uses > 0 ? 1 : 2;
    });
    bool changed = false;
    for (size_t index = 1; index < variables_.size(); ++index) {
      for (size_t leader = 0; leader < index && IsPointer(variables_[index]); ++leader) {
        changed |= Follow(variables_[index], variables_[leader]);
      }
    }
    return ReplaceExitTest() || changed;
  }

 private:
  struct Variable {
    Induction induction;
    int64_t step;
    uint32_t address_uses = 0;  // within the loop
    uint32_t other_uses = 0;    // likewise, but for its own step
    bool is_gone = false;
  };

  bool IsTested(const Variable& variable) const {
    return exit_ && exit_->counter.phi == variable.induction.phi;
  }
  bool IsExitCondition(ValueId value) const {
    return exit_ && value == function_.operand(function_.terminator(loop_.latch()), 0);
  }
  static bool IsPointer(const Variable& variable) {
    return !variable.is_gone && variable.address_uses > 0 && variable.other_uses == 0;
  }

  void CountUses() {
    for (const BlockId block : loop_.blocks()) {
      for (const BlockId successor : function_.successors(block)) {
        has_other_exits_ |= !loop_.Contains(successor) && block != loop_.latch();
      }
      for (const ValueId user : function_.instructions(block)) {
        has_other_exits_ |= function_.Is(user, kCall);
        bool is_address = function_.Is(user, kLoad) || function_.Is(user, kStore);
        for (const ValueId operand : function_.operands(user)) {
          for (Variable& variable : variables_) {
            const auto is_part = [&](ValueId value) {
              return value == variable.induction.phi || value == variable.induction.next;
            };
            if (is_part(operand) && !is_part(user))
              ++(is_address ? variable.address_uses : variable.other_uses);
          }
          is_address = false;
          is_test_shared_ |=
              IsExitCondition(operand) && user != function_.terminator(loop_.latch());
        }
      }
    }
  }

  bool Follow(Variable& pointer, Variable& leader) {
    const int64_t scale = pointer.step / leader.step;
    const bool is_scale =
        scale == 1 || (leader.address_uses == 0 && (scale == 2 || scale == 4 || scale == 8));
    if (leader.is_gone || function_.type(leader.induction.phi) != kAddressType || !is_scale ||
        pointer.step % leader.step != 0) {
      return false;
    }
    builder_.MoveBefore(function_.terminator(loop_.preheader()));
    const ValueId base = builder_.Binary(kSub, pointer.induction.start,
                                         builder_.Binary(kMul, leader.induction.start, scale));
    builder_.MoveBefore(function_.FirstAfterPhis(loop_.header()));
    const ValueId index = builder_.Binary(kMul, leader.induction.phi, scale);
    function_.Replace(pointer.induction.phi, builder_.Binary(kAdd, base, index));
    // The leader's old value need not outlive its step for the sake of what follows the loop.
    if (IsBefore(leader.induction.next, pointer.induction.next)) {
      builder_.MoveBefore(pointer.induction.next);
      function_.Replace(
          pointer.induction.next,
          builder_.Binary(kAdd, base, builder_.Binary(kMul, leader.induction.next, scale)));
    }
    pointer.is_gone = true;
    leader.other_uses += leader.address_uses == 0;
    return true;
  }

  // Makes it so, if they are in one block: a step depends on nothing but its phi.
  bool IsBefore(ValueId step, ValueId other) {
    if (function_.block_of(step) != function_.block_of(other)) return false;
    for (ValueId value = other; value; value = function_.next(value)) {
      if (value != step) continue;
      function_.Unlink(step);
      function_.InsertBefore(step, other);
      break;
    }
    return true;
  }

  bool ReplaceExitTest() {
    const Variable& counter = variables_[0];
    if (!IsTested(counter) || counter.address_uses > 0 || counter.other_uses != 1 ||
        is_test_shared_ || !IsCountable(function_, *exit_))
      return false;
    // With another way out, a counter may well step over the bound that it is to equal.
    if (has_other_exits_ && exit_->predicate == Predicate::kNotEqual && std::abs(counter.step) != 1)
      return false;
    // The step of a counter that runs down to zero sets the flags for free.
    if (exit_->tested == exit_->counter.next && exit_->predicate == Predicate::kNotEqual &&
        function_.AsInteger(exit_->bound) == 0)
      return false;
    const auto pointer = std::ranges::find_if(variables_, [&](const Variable& variable) {
      // A count that the loop never reaches may be so large that its product with the step wraps.
      const bool is_exact =
          !has_other_exits_ || function_.type(counter.induction.phi) != Type::kI64;
      return !variable.is_gone && variable.address_uses > 0 && is_exact &&
             FitsSigned(variable.step, 24);
    });
    if (pointer == variables_.end()) return false;

    builder_.MoveBefore(function_.terminator(loop_.preheader()));
    const ValueId trips = BuildTripCount(builder_, *exit_);
    const ValueId end = BuildValueAfter(builder_, pointer->induction, trips);
    if (!has_other_exits_) {
      const ValueId last = BuildValueAfter(builder_, counter.induction, trips);
      function_.Replace(counter.induction.phi, builder_.Binary(kSub, last, counter.step));
      function_.Replace(counter.induction.next, last);
    }
    loop_.SetExitTest(builder_, {Predicate::kNotEqual, pointer->induction.next, end});
    return true;
  }

  Function& function_;
  Builder& builder_;
  const LoopView& loop_;
  const std::optional<CountedExit> exit_;
  std::vector<Variable> variables_;
  bool has_other_exits_ = false;  // than the latch's; a call counts as one
  bool is_test_shared_ = false;   // the loop does more with the exit's condition than branch
};

}  // namespace

bool ReplaceCounters(Context& context) {
  bool changed = false;
  for (const LoopView& loop : PrepareLoops(context))
    changed |= loop.is_innermost() && CounterMerger(context, loop).Run();
  return changed;
}

}  // namespace huecc::passes
