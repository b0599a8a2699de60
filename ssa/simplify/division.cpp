// Divides by multiplying with a rounded-up reciprocal, and keeping the high bits of the product.
#include "ssa/simplify/division.h"

#include "ssa/simplify/patterns.h"

namespace huecc::ssa {
namespace {

using enum Opcode;

// For every n up to 2^bits, n / divisor == n * multiplier >> shift.
struct Reciprocal {
  Uint128 multiplier;
  unsigned shift;
};

// The smallest shift from `least_shift` on whose rounding error cannot reach the next quotient.
// The divisor is below 2^63, and no power of two.
Reciprocal FindReciprocal(uint64_t divisor, unsigned bits, unsigned least_shift) {
  for (unsigned shift = std::max(least_shift, bits);; ++shift) {
    const Uint128 multiplier = (Uint128{1} << shift) / divisor + 1;
    const Uint128 error = multiplier * divisor - (Uint128{1} << shift);
    if (error <= Uint128{1} << (shift - bits)) return {multiplier, shift};
  }
}

class Divider {
 public:
  Divider(Builder& builder, ValueId dividend)
      : builder_(builder),
        dividend_(dividend),
        type_(builder.function().type(dividend)),
        width_(BitsOf(type_)) {}

  ValueId Unsigned(uint64_t divisor) {
    if (std::has_single_bit(divisor)) return ShiftRight(dividend_, std::countr_zero(divisor));
    if (divisor >> (width_ - 1) != 0) {
      const ValueId bound = builder_.Integer(type_, divisor);
      return builder_.Resize(builder_.Compare(Predicate::kUnsignedGreaterEqual, dividend_, bound),
                             type_, false);
    }
    const unsigned bits = std::bit_width(PossibleBits(builder_.function(), dividend_));
    const auto [multiplier, shift] = FindReciprocal(divisor, bits, width_);
    if (multiplier >> width_ == 0) return HighPart(dividend_, multiplier, shift, false);
    if (const unsigned twos = std::countr_zero(divisor); twos != 0) {
      const Reciprocal odd = FindReciprocal(divisor >> twos, width_ - twos, width_);
      return HighPart(ShiftRight(dividend_, twos), odd.multiplier, odd.shift, false);
    }
    // The multiplier has one bit too many: add the dividend back in, without overflowing.
    const ValueId high = HighPart(dividend_, ZeroExtend(multiplier, width_), width_, false);
    const ValueId half = ShiftRight(builder_.Binary(kSub, dividend_, high), 1);
    return ShiftRight(builder_.Binary(kAdd, half, high), shift - width_ - 1);
  }

  ValueId Signed(int64_t divisor) {
    const uint64_t magnitude = divisor < 0 ? -static_cast<uint64_t>(divisor) : divisor;
    const ValueId quotient = SignedByMagnitude(magnitude);
    return divisor < 0 ? builder_.Unary(kNegate, quotient) : quotient;
  }

 private:
  ValueId SignedByMagnitude(uint64_t divisor) {
    if (divisor == 1) return dividend_;
    const ValueId sign = builder_.Binary(kSignedShiftRight, dividend_, width_ - 1);
    if (std::has_single_bit(divisor)) {
      const unsigned twos = std::countr_zero(divisor);
      const ValueId bias = ShiftRight(twos == 1 ? dividend_ : sign, width_ - twos);
      return builder_.Binary(kSignedShiftRight, builder_.Binary(kAdd, dividend_, bias), twos);
    }
    const auto [multiplier, shift] = FindReciprocal(divisor, width_ - 1, width_);
    return builder_.Binary(kSub, HighPart(dividend_, multiplier, shift, true), sign);
  }

  // value * multiplier >> shift, for a multiplier that fits the width without a sign.
  ValueId HighPart(ValueId value, uint64_t multiplier, unsigned shift, bool is_signed) {
    const Opcode shift_right = is_signed ? kSignedShiftRight : kUnsignedShiftRight;
    if (type_ != Type::kI64) {
      const ValueId wide = builder_.Resize(value, Type::kI64, is_signed);
      const ValueId product = builder_.Binary(kMul, wide, multiplier);
      return builder_.Resize(builder_.Binary(shift_right, product, shift), type_, false);
    }
    ValueId high =
        builder_.Binary(is_signed ? kSignedMulHigh : kUnsignedMulHigh, value, multiplier);
    if (is_signed && multiplier >> 63 != 0) high = builder_.Binary(kAdd, high, value);
    return builder_.Binary(shift_right, high, shift - width_);
  }

  ValueId ShiftRight(ValueId value, unsigned count) {
    return builder_.Binary(kUnsignedShiftRight, value, count);
  }

  Builder& builder_;
  ValueId dividend_;
  Type type_;
  unsigned width_;
};

}  // namespace

ValueId ExpandDivision(Builder& builder, const Operation& operation) {
  if (!IsDivisionOrRemainder(operation.opcode)) return {};
  const ValueId dividend = operation.operands[0];
  const int64_t divisor = builder.function().AsInteger(operation.operands[1]).value_or(0);
  if (divisor == 0) return {};
  Divider divider(builder, dividend);
  const bool is_signed = operation.opcode == kSignedDiv || operation.opcode == kSignedRem;
  const ValueId quotient = is_signed
                               ? divider.Signed(divisor)
                               : divider.Unsigned(ZeroExtend(divisor, BitsOf(operation.type)));
  if (operation.opcode == kSignedDiv || operation.opcode == kUnsignedDiv) return quotient;
  return builder.Binary(kSub, dividend, builder.Binary(kMul, quotient, divisor));
}

}  // namespace huecc::ssa
