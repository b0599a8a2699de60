// loop.widen: makes an `int` counter that is used to index 64 bits wide, so that it need not be
// extended each time. That is the same because signed arithmetic does not overflow.
//   i = phi 0, i + 1; a[sext(i)]; i + 1 < n  =>  w = phi 0, w + 1; a[w]; w + 1 < sext(n)
#include "passes/analysis/induction.h"
#include "passes/edit/edges.h"
#include "passes/steps.h"

namespace huecc::passes {
namespace {

constexpr int kMaxDepth = 3;
constexpr Flags kNoWrap{.no_wrap = true};

class Widener {
 public:
  Widener(Context& context, const LoopView& loop)
      : function_(context.function), builder_(context.builder), loop_(loop) {}

  bool Run() {
    for (const ValueId phi : function_.phis(loop_.header())) {
      const std::optional<Induction> induction = loop_.AsInduction(phi);
      if (induction && function_.type(phi) == Type::kI32 &&
          function_[induction->next].flags.no_wrap) {
        counters_.push_back({*induction});
      }
      if (counters_.size() == kMaxCounters) break;
    }
    if (counters_.empty()) return false;
    std::vector<ValueId> comparisons;
    bool changed = false;
    for (const BlockId block : loop_.blocks()) {
      for (const ValueId value : function_.instructions(block)) {
        if (function_.Is(value, kCompare)) comparisons.push_back(value);
        if (!IsExtendedCounter(value)) continue;
        position_ = value;
        function_.Replace(value, Wide(function_.operand(value, 0)));
        changed = true;
      }
    }
    for (const ValueId comparison : comparisons) WidenComparison(comparison);
    for (const Counter& counter : counters_) Retire(counter);
    return changed;
  }

 private:
  static constexpr size_t kMaxCounters = 8;
  struct Counter {
    Induction narrow;
    ValueId phi;  // the wide one, once it is made
    ValueId next;
  };

  Counter* CounterOf(ValueId value) {
    const auto found = std::ranges::find_if(counters_, [&](const Counter& counter) {
      return counter.narrow.phi == value || counter.narrow.next == value;
    });
    return found == counters_.end() ? nullptr : &*found;
  }

  // Whether `value` is made from counters and invariants by exact arithmetic.
  bool IsExact(ValueId value, int depth) {
    if (loop_.IsInvariant(value) || CounterOf(value)) return true;
    const Opcode opcode = function_.opcode(value);
    const bool is_linear =
        opcode == kAdd || opcode == kSub || opcode == kMul ||
        (opcode == kShiftLeft && function_.AsInteger(function_.operand(value, 1)));
    return depth > 0 && is_linear && function_[value].flags.no_wrap &&
           IsExact(function_.operand(value, 0), depth - 1) &&
           IsExact(function_.operand(value, 1), depth - 1);
  }

  bool IsExtendedCounter(ValueId value) {
    if (!IsExtension(function_.opcode(value)) || function_.type(value) != Type::kI64) return false;
    const ValueId narrow = function_.operand(value, 0);
    if (function_.Is(value, kSignExtend)) {
      return function_.type(narrow) == Type::kI32 && !loop_.IsInvariant(narrow) &&
             IsExact(narrow, kMaxDepth);
    }
    const Counter* counter = CounterOf(narrow);
    return counter && function_.AsInteger(counter->narrow.start) >= 0 &&
           function_.AsInteger(counter->narrow.step) > 0;
  }

  ValueId ExtendInvariant(ValueId value) {
    builder_.MoveBefore(function_.terminator(loop_.preheader()));
    return builder_.Resize(value, Type::kI64, true);
  }

  ValueId Wide(ValueId value) {
    if (loop_.IsInvariant(value)) return ExtendInvariant(value);
    if (Counter* counter = CounterOf(value)) {
      if (!counter->phi) MakeWide(*counter);
      return value == counter->narrow.phi ? counter->phi : counter->next;
    }
    const ValueId left = Wide(function_.operand(value, 0));
    const ValueId right = Wide(function_.operand(value, 1));
    builder_.MoveBefore(position_);
    return builder_.Binary(function_.opcode(value), left, right, kNoWrap);
  }

  void MakeWide(Counter& counter) {
    const ValueId start = ExtendInvariant(counter.narrow.start);
    const ValueId step = ExtendInvariant(counter.narrow.step);
    const Induction wide = loop_.AddInduction(builder_, start, step, counter.narrow.next, kNoWrap);
    counter.phi = wide.phi;
    counter.next = wide.next;
  }

  void WidenComparison(ValueId comparison) {
    const auto is_wide = [&](int index) {
      const Counter* counter = CounterOf(function_.operand(comparison, index));
      return counter && counter->phi;
    };
    const auto is_free = [&](int index) {
      return is_wide(index) || loop_.IsInvariant(function_.operand(comparison, index));
    };
    if (!(is_wide(0) || is_wide(1)) || !is_free(0) || !is_free(1)) return;
    for (const int index : {0, 1})
      function_.SetOperand(comparison, index, Wide(function_.operand(comparison, index)));
  }

  void Retire(const Counter& counter) {
    if (!counter.phi) return;
    builder_.MoveBefore(counter.narrow.next);
    function_.Replace(counter.narrow.next, builder_.Resize(counter.next, Type::kI32, true));
    builder_.MoveBefore(function_.FirstAfterPhis(loop_.header()));
    function_.Replace(counter.narrow.phi, builder_.Resize(counter.phi, Type::kI32, true));
  }

  Function& function_;
  Builder& builder_;
  const LoopView& loop_;
  std::vector<Counter> counters_;
  ValueId position_;
};

}  // namespace

bool WidenInductions(Context& context) {
  bool changed = false;
  for (const LoopView& loop : PrepareLoops(context)) changed |= Widener(context, loop).Run();
  return changed;
}

}  // namespace huecc::passes
