// loop.reduce: strength reduction, for the addresses that move by a fixed stride but that the
// machine's base + index * scale cannot form by itself. The invariant part moves to the preheader;
// if the stride is no scale, the address becomes an induction variable of its own.
//   a[n + i]  =>  b = a + n; b[i]             a[i * n]  =>  p = phi a, p + n
#include "passes/analysis/induction.h"
#include "passes/steps.h"

namespace huecc::passes {
namespace {

constexpr int kMaxDepth = 6;
constexpr int kMaxNewValues = 8;  // each takes a register all through the loop

class Reducer {
 public:
  Reducer(Context& context, const LoopView& loop)
      : function_(context.function),
        builder_(context.builder),
        dominators_(context.analyses.dominators()),
        loop_(loop) {}

  bool Run() {
    std::vector<ValueId> accesses;
    for (const BlockId block : loop_.blocks()) {
      if (!loop_.Owns(block)) continue;
      for (const ValueId value : function_.instructions(block)) {
        if (function_.Is(value, kLoad) || function_.Is(value, kStore)) accesses.push_back(value);
      }
    }
    int count = 0;
    for (const ValueId access : accesses) {
      if (count < kMaxNewValues && Reduce(function_.operand(access, 0))) ++count;
    }
    return count > 0;
  }

 private:
  bool IsInvariant(ValueId value) const { return loop_.IsInvariant(value); }
  ValueId Operand(ValueId value, int index) const { return function_.operand(value, index); }

  // Whether `value` is an invariant plus an invariant multiple of one counter, which is noted.
  bool IsAffine(ValueId value, int depth) {
    if (IsInvariant(value)) return true;
    const Opcode opcode = function_.opcode(value);
    if (opcode == kPhi) {
      if (!counter_) counter_ = loop_.AsInduction(value);
      return counter_ && counter_->phi == value;
    }
    if (depth == 0) return false;
    if (opcode == kNegate) return IsAffine(Operand(value, 0), depth - 1);
    const bool is_linear =
        opcode == kAdd || opcode == kSub ||
        (opcode == kShiftLeft && IsInvariant(Operand(value, 1))) ||
        (opcode == kMul && (IsInvariant(Operand(value, 0)) || IsInvariant(Operand(value, 1))));
    return is_linear && IsAffine(Operand(value, 0), depth - 1) &&
           IsAffine(Operand(value, 1), depth - 1);
  }

  bool IsAddressingMode(ValueId address) const {
    const auto is_index = [&](ValueId value) {
      const auto [scaled, count] = MatchConstant(function_, value, kShiftLeft);
      const ValueId index = scaled && count <= 3 ? scaled : value;
      return index == counter_->phi || index == counter_->next;
    };
    if (!function_.Is(address, kAdd)) return is_index(address);
    return (IsInvariant(Operand(address, 0)) && is_index(Operand(address, 1))) ||
           (IsInvariant(Operand(address, 1)) && is_index(Operand(address, 0)));
  }

  // Builds what `value` would be if the counter were `count`.
  ValueId ValueAt(ValueId value, ValueId count) {
    if (IsInvariant(value)) return value;
    if (value == counter_->phi) return count;
    const ValueId left = ValueAt(Operand(value, 0), count);
    if (function_.Is(value, kNegate)) return builder_.Unary(kNegate, left);
    return builder_.Binary(function_.opcode(value), left, ValueAt(Operand(value, 1), count));
  }

  // Builds how much `value` grows when the counter grows by one.
  ValueId Slope(ValueId value) {
    if (IsInvariant(value)) return function_.Integer(kAddressType, 0);
    if (value == counter_->phi) return function_.Integer(kAddressType, 1);
    const Opcode opcode = function_.opcode(value);
    if (opcode == kNegate) return builder_.Unary(kNegate, Slope(Operand(value, 0)));
    if (opcode == kAdd || opcode == kSub) {
      const ValueId left = Slope(Operand(value, 0));
      return builder_.Binary(opcode, left, Slope(Operand(value, 1)));
    }
    const int varying = IsInvariant(Operand(value, 0)) ? 1 : 0;
    return builder_.Binary(opcode, Slope(Operand(value, varying)), Operand(value, 1 - varying));
  }

  bool Reduce(ValueId address) {
    counter_.reset();
    if (!IsAffine(address, kMaxDepth) || !counter_ || IsAddressingMode(address)) return false;
    // Something that runs only now and then is cheaper than an addition in every iteration.
    if (!dominators_.Dominates(function_.block_of(address), function_.block_of(counter_->next)) &&
        !(loop_.latch() && dominators_.Dominates(function_.block_of(address), loop_.latch()))) {
      return false;
    }
    builder_.MoveBefore(function_.terminator(loop_.preheader()));
    const ValueId slope = Slope(address);
    const int64_t scale = function_.AsInteger(slope).value_or(0);
    if (scale == 1 || scale == 2 || scale == 4 || scale == 8) {
      const ValueId base = ValueAt(address, function_.Integer(kAddressType, 0));
      builder_.MoveBefore(address);
      const ValueId index = builder_.Binary(kMul, counter_->phi, scale);
      function_.Replace(address, builder_.Insert(kAdd, kAddressType, std::array{base, index}));
      return true;
    }
    const ValueId start = ValueAt(address, counter_->start);
    const ValueId step = builder_.Binary(kMul, slope, counter_->step);
    const ValueId position = loop_.latch() ? function_.terminator(loop_.latch()) : counter_->next;
    function_.Replace(address, loop_.AddInduction(builder_, start, step, position).phi);
    return true;
  }

  Function& function_;
  Builder& builder_;
  const DominatorTree& dominators_;
  const LoopView& loop_;
  std::optional<Induction> counter_;
};

}  // namespace

bool ReduceStrength(Context& context) {
  bool changed = false;
  for (const LoopView& loop : PrepareLoops(context))
    changed |= loop.is_innermost() && Reducer(context, loop).Run();
  return changed;
}

}  // namespace huecc::passes
