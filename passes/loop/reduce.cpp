// loop.reduce: strength reduction, for the addresses that move by a fixed stride but that the
// machine's base + index * scale cannot form by itself. The invariant part moves to the preheader;
// if the stride is no scale, the address becomes an induction variable of its own.
//   a[n + i]  =>  b = a + n; b[i]             a[i * n]  =>  p = phi a, p + n
#include "passes/analysis/affine.h"
#include "passes/analysis/objects.h"
#include "passes/steps.h"

namespace huecc::passes {
namespace {

constexpr int kMaxNewValues = 8;  // each takes a register all through the loop

class Reducer {
 public:
  Reducer(Context& context, const LoopView& loop)
      : function_(context.function),
        builder_(context.builder),
        dominators_(context.analyses.dominators()),
        loop_(loop),
        affine_(context, loop) {}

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

  bool IsAddressingMode(ValueId address) const {
    const auto is_index = [&](ValueId value) {
      const auto [scaled, count] = MatchConstant(function_, value, kShiftLeft);
      const ValueId index = scaled && count <= 3 ? scaled : value;
      return index == affine_.counter().phi || index == affine_.counter().next;
    };
    if (!function_.Is(address, kAdd)) return is_index(address);
    return (IsInvariant(Operand(address, 0)) && is_index(Operand(address, 1))) ||
           (IsInvariant(Operand(address, 1)) && is_index(Operand(address, 0)));
  }

  bool MaySubtractPointer(ValueId value) const {
    if (IsInvariant(value) || function_.Is(value, kPhi)) return false;
    if (function_.Is(value, kSub) && !IsPlainIndex(function_, Operand(value, 1))) return true;
    return std::ranges::any_of(function_.operands(value),
                               [&](ValueId operand) { return MaySubtractPointer(operand); });
  }

  // In `a[p - q]` the counter is a pointer, yet the address is not in its object. Alias analysis
  // can tell only if the base is spelled as a distance from the counter's start.
  ValueId BaseOf(ValueId address, int64_t scale) {
    if (scale == 1 && !function_.Is(affine_.counter().start, kConstant) &&
        MaySubtractPointer(address))
      return builder_.Binary(kSub, affine_.Start(address), affine_.counter().start);
    return affine_.ValueAt(address, function_.Integer(kAddressType, 0));
  }

  bool Reduce(ValueId address) {
    if (!affine_.Recognize(address) || IsAddressingMode(address)) return false;
    // Something that runs only now and then is cheaper than an addition in every iteration.
    if (!dominators_.Dominates(function_.block_of(address),
                               function_.block_of(affine_.counter().next)) &&
        !(loop_.latch() && dominators_.Dominates(function_.block_of(address), loop_.latch()))) {
      return false;
    }
    builder_.MoveBefore(function_.terminator(loop_.preheader()));
    const ValueId slope = affine_.Slope(address);
    const int64_t scale = function_.AsInteger(slope).value_or(0);
    if (scale == 1 || scale == 2 || scale == 4 || scale == 8) {
      const ValueId base = BaseOf(address, scale);
      builder_.MoveBefore(address);
      const ValueId index = builder_.Binary(kMul, affine_.counter().phi, scale);
      function_.Replace(address, builder_.Insert(kAdd, kAddressType, std::array{base, index}));
      return true;
    }
    const ValueId start = affine_.Start(address);
    const ValueId step = builder_.Binary(kMul, slope, affine_.counter().step);
    const ValueId position =
        loop_.latch() ? function_.terminator(loop_.latch()) : affine_.counter().next;
    function_.Replace(address, loop_.AddInduction(builder_, start, step, position).phi);
    return true;
  }

  Function& function_;
  Builder& builder_;
  const DominatorTree& dominators_;
  const LoopView& loop_;
  Affine affine_;
};

}  // namespace

bool ReduceStrength(Context& context) {
  bool changed = false;
  for (const LoopView& loop : PrepareLoops(context))
    changed |= loop.is_innermost() && Reducer(context, loop).Run();
  return changed;
}

}  // namespace huecc::passes
