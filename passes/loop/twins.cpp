// loop.twins: finds the variables of a loop that are always a constant apart, and keeps one.
// Rotation makes such pairs of the old and the new value of `n--`; value numbering cannot see
// them, because each is defined by itself.
//   i = phi 0, i + 1; j = phi 1, j + 1  =>  j = i + 1
// It also makes the test at the end look at a counter's new value, so that the old one can die.
#include "passes/analysis/induction.h"
#include "passes/edit/edges.h"
#include "passes/steps.h"

namespace huecc::passes {
namespace {

constexpr size_t kMaxInductions = 8;

class TwinFinder {
 public:
  TwinFinder(Context& context, const LoopView& loop)
      : function_(context.function), builder_(context.builder), loop_(loop) {}

  bool Run() {
    std::vector<ValueId> others;
    bool changed = false;
    for (const ValueId phi : function_.phis(loop_.header())) {
      const std::optional<Induction> induction = loop_.AsInduction(phi);
      if (!induction) {
        if (IsInteger(function_.type(phi))) others.push_back(phi);
      } else if (Merge(phi)) {
        changed = true;
      } else if (kept_.size() < kMaxInductions) {
        kept_.push_back(*induction);
      }
    }
    for (const ValueId phi : others) changed |= Merge(phi);
    return TestNewValue() || changed;
  }

 private:
  bool IsExact(ValueId value) const {
    return !MatchConstant(function_, value, kAdd) || function_[value].flags.no_wrap;
  }

  // `first - second`, if that is a constant.
  std::optional<int64_t> Distance(ValueId first, ValueId second) const {
    const auto split = [&](ValueId value) {
      const std::optional<int64_t> constant = function_.AsInteger(value);
      return constant ? WithConstant{{}, *constant} : SplitOffset(function_, value);
    };
    if (split(first).value != split(second).value) return std::nullopt;
    return WrappingSub(split(first).constant, split(second).constant);
  }

  bool Merge(ValueId phi) {
    const ValueId start = function_.Incoming(phi, loop_.preheader());
    const ValueId next = function_.Incoming(phi, loop_.latch());
    const std::optional<Induction> own = loop_.AsInduction(phi);
    for (const Induction& model : kept_) {
      if (function_.type(model.phi) != function_.type(phi)) continue;
      const std::optional<int64_t> distance = Distance(start, function_.Resolve(model.start));
      if (!distance || !FitsSigned(*distance, 16)) continue;
      if (own ? own->step != model.step : Distance(next, model.next) != distance) continue;
      const bool is_exact = IsExact(start) && IsExact(function_.Resolve(model.start)) &&
                            function_[model.next].flags.no_wrap &&
                            (own ? function_[next].flags.no_wrap : IsExact(next));
      // The twin's uses must not inherit a promise that only the model made.
      if (own && !function_[next].flags.no_wrap) function_[model.next].flags.no_wrap = false;
      builder_.MoveBefore(function_.FirstAfterPhis(loop_.header()));
      function_.Replace(phi, builder_.Binary(kAdd, model.phi, *distance, {.no_wrap = is_exact}));
      return true;
    }
    return false;
  }

  bool TestNewValue() {
    const std::optional<CountedExit> exit = loop_.FindCountedExit();
    if (!exit || exit->tested != exit->counter.phi) return false;
    const std::optional<int64_t> step = function_.AsInteger(exit->counter.step);
    const std::optional<int64_t> bound = function_.AsInteger(exit->bound);
    if (!step || !bound) return false;
    const bool is_exact = function_[exit->counter.next].flags.no_wrap && FitsSigned(*bound, 16) &&
                          FitsSigned(*step, 16) && function_.type(exit->bound) >= Type::kI32;
    if (exit->predicate > (is_exact ? Predicate::kSignedLessEqual : Predicate::kNotEqual))
      return false;
    const ValueId moved =
        function_.Integer(function_.type(exit->bound), WrappingAdd(*bound, *step));
    loop_.SetExitTest(builder_, {exit->predicate, exit->counter.next, moved});
    return true;
  }

  Function& function_;
  Builder& builder_;
  const LoopView& loop_;
  std::vector<Induction> kept_;
};

}  // namespace

bool MergeTwinVariables(Context& context) {
  bool changed = false;
  for (const LoopView& loop : PrepareLoops(context))
    changed |= loop.latch() && TwinFinder(context, loop).Run();
  return changed;
}

}  // namespace huecc::passes
