// Interval arithmetic: what each operation does to ranges.
#include "passes/analysis/ranges.h"

namespace huecc::passes {
namespace {

// The exact results lie from `low` to `high`.
Range Between(unsigned width, Int128 low, Int128 high, bool no_wrap) {
  if (no_wrap) {
    const Range all = Range::Full(width);
    low = std::clamp<Int128>(low, all.signed_min(), all.signed_max());
    high = std::clamp<Int128>(high, all.signed_min(), all.signed_max());
  }
  if (static_cast<Uint128>(high) - low >= LowMask(width)) return Range::Full(width);
  return {width, static_cast<uint64_t>(low), static_cast<uint64_t>(high)};
}

Range Sum(Range left, Range right, bool no_wrap) {
  const unsigned width = left.width();
  const Int128 low = Int128{left.low()} + right.low();
  const Range wrapped = Between(width, low, low + left.span() + right.span(), false);
  if (!no_wrap) return wrapped;
  return Between(width, Int128{left.signed_min()} + right.signed_min(),
                 Int128{left.signed_max()} + right.signed_max(), true)
      .Intersection(wrapped);
}

Range Difference(Range left, Range right, bool no_wrap) {
  if (no_wrap) {
    return Between(left.width(), Int128{left.signed_min()} - right.signed_max(),
                   Int128{left.signed_max()} - right.signed_min(), true);
  }
  return Sum(left, Range(right.width(), WrappingSub(0, right.high()), WrappingSub(0, right.low())),
             false);
}

Range Product(Range left, Int128 right_min, Int128 right_max, bool no_wrap) {
  const auto [low, high] =
      std::minmax({left.signed_min() * right_min, left.signed_min() * right_max,
                   left.signed_max() * right_min, left.signed_max() * right_max});
  return Between(left.width(), low, high, no_wrap);
}

Range Shifted(const Instruction& instruction, Range left, Range count) {
  const unsigned width = left.width();
  const bool is_valid = count.unsigned_max() < width;
  const unsigned least = is_valid ? count.unsigned_min() : 0;
  const unsigned most = is_valid ? count.unsigned_max() : width - 1;
  if (instruction.opcode == kShiftLeft) {
    if (!is_valid) return Range::Full(width);
    return Product(left, Int128{1} << least, Int128{1} << most, instruction.flags.no_wrap);
  }
  if (instruction.opcode == kUnsignedShiftRight) {
    return {width, is_valid ? left.unsigned_min() >> most : 0, left.unsigned_max() >> least};
  }
  return Between(width, std::min(left.signed_min() >> least, left.signed_min() >> most),
                 std::max(left.signed_max() >> least, left.signed_max() >> most), false);
}

}  // namespace

Range RangeOfOperation(const Instruction& instruction, Range left, Range right) {
  const unsigned width = BitsOf(instruction.type);
  const bool no_wrap = instruction.flags.no_wrap;
  switch (instruction.opcode) {
    case kAdd: return Sum(left, right, no_wrap);
    case kSub: return Difference(left, right, no_wrap);
    case kNegate: return Difference(Range::Single(width, 0), left, no_wrap);
    case kMul: return Product(left, right.signed_min(), right.signed_max(), no_wrap);
    case kAnd:
      if (left.is_single() && right.is_single())
        return Range::Single(width, left.low() & right.low());
      return {width, 0, std::min(left.unsigned_max(), right.unsigned_max())};
    case kOr:
    case kXor: {
      const uint64_t low = std::max(left.unsigned_min(), right.unsigned_min());
      return {width, instruction.opcode == kOr ? low : 0,
              LowMask(std::bit_width(left.unsigned_max() | right.unsigned_max()))};
    }
    case kShiftLeft:
    case kUnsignedShiftRight:
    case kSignedShiftRight: return Shifted(instruction, left, right);
    case kUnsignedDiv:
      return {width, 0, left.unsigned_max() / std::max<uint64_t>(right.unsigned_min(), 1)};
    case kUnsignedRem: return {width, 0, std::min(left.unsigned_max(), right.unsigned_max() - 1)};
    case kSignedDiv:
      if (right.signed_min() <= 0) break;
      return Between(width, std::min<int64_t>(left.signed_min() / right.signed_min(), 0),
                     std::max<int64_t>(left.signed_max() / right.signed_min(), 0), false);
    case kSignedRem:
      if (left.signed_min() >= 0 && right.signed_min() <= 0)
        return Between(width, 0, left.signed_max(), false);
      if (right.signed_min() <= 0) break;
      return Between(width, left.signed_min() >= 0 ? 0 : 1 - right.signed_max(),
                     right.signed_max() - 1, false);
    case kLeadingZeros:
    case kTrailingZeros:
    case kPopulationCount: return {width, 0, width};
    case kZeroExtend: return {width, left.unsigned_min(), left.unsigned_max()};
    case kSignExtend: return Between(width, left.signed_min(), left.signed_max(), false);
    case kTruncate: return Between(width, left.low(), Int128{left.low()} + left.span(), false);
    case kCompare: {
      const std::optional<bool> outcome = Decide(instruction.payload.As<Predicate>(), left, right);
      return outcome ? Range::Single(width, *outcome) : Range(width, 0, 1);
    }
    default: break;
  }
  return Range::Full(width);
}

}  // namespace huecc::passes
