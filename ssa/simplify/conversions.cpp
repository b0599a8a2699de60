// Rules for extensions, truncations and the conversions of floating values.
#include "ssa/simplify/rules.h"

namespace huecc::ssa {

using enum Opcode;

ValueId Rules::Extend() {
  if (Is(left(), kZeroExtend) || Is(left(), opcode())) {
    return builder_.Convert(function_.opcode(left()), type(), Operand(left(), 0));
  }
  if (const ValueId wide = Unwrap(left(), kTruncate)) {
    const unsigned kept = BitsOf(function_.type(left())) - (opcode() == kSignExtend ? 1 : 0);
    if (Bits(wide) <= LowMask(kept)) return builder_.Resize(wide, type(), false);
  }
  // A zero extension is often free. Sums keep theirs, so that constants can move out through it.
  if (opcode() == kSignExtend && !Is(left(), kAdd) && IsNonNegative(left())) {
    return builder_.Convert(kZeroExtend, type(), left());
  }
  return {};
}

ValueId Rules::Truncate() {
  if (Is(left(), kTruncate) || IsExtension(function_.opcode(left()))) {
    return builder_.Resize(Operand(left(), 0), type(), Is(left(), kSignExtend));
  }
  const uint64_t kept = LowMask(width());
  if (const auto [value, mask] = Match(left(), kAnd); value && (mask & kept) == kept) {
    return builder_.Convert(kTruncate, type(), value);
  }
  if ((Bits(left()) & kept) == 0) return Integer(0);
  if (Is(left(), kOr)) {
    for (const int index : {0, 1}) {
      if ((Bits(Operand(left(), index)) & kept) != 0) continue;
      return builder_.Convert(kTruncate, type(), Operand(left(), 1 - index));
    }
  }
  return NarrowArithmetic();
}

// Undoes C's promotions where the high bits of a result are dropped again.
//   trunc(zext(a) + b)  =>  a + trunc(b)
ValueId Rules::NarrowArithmetic() {
  const Opcode inner = function_.opcode(left());
  const auto is_widened = [&](int index) {
    const ValueId operand = Operand(left(), index);
    return IsExtension(function_.opcode(operand)) && function_.type(Operand(operand, 0)) == type();
  };
  // An operand that is itself arithmetic is left whole, which bounds the depth of this rule.
  const auto narrowed = [&](int index) {
    const ValueId operand = Operand(left(), index);
    if (function_.operand_count(operand) < 2) return builder_.Convert(kTruncate, type(), operand);
    return builder_.Insert(kTruncate, type(), {&operand, 1});
  };
  if (inner == kNot || inner == kNegate) {
    return is_widened(0) ? builder_.Unary(inner, narrowed(0)) : ValueId();
  }
  if (inner != kAdd && inner != kSub && inner != kAnd && inner != kOr && inner != kXor) return {};
  if (!is_widened(0) && !is_widened(1)) return {};
  const ValueId first = narrowed(0);
  return builder_.Binary(inner, first, narrowed(1));
}

ValueId Rules::ConvertFloat() {
  const Type from = function_.type(left());
  if (opcode() == kBitcast) return Unwrap(left(), kBitcast);
  if (opcode() == kIntToFloat) {
    const ValueId narrow = Unwrap(left(), kSignExtend);
    if (!narrow || function_.type(narrow) != Type::kI32) return {};
    return builder_.Convert(kIntToFloat, type(), narrow);
  }
  // The operand of `value`, if `value` merely widens it, which is exact.
  const auto before_widening = [&](ValueId value) {
    const ValueId source = Unwrap(value, kFloatConvert);
    return source && function_.type(source) < from ? source : ValueId();
  };
  if (const ValueId source = before_widening(left())) {
    return function_.type(source) == type() ? source : builder_.Convert(opcode(), type(), source);
  }
  if (type() != Type::kF32 || from != Type::kF64) return {};

  // A double has over twice the digits of a float, so rounding twice does no harm (Figueroa, 1995).
  //   (float)((double)a * (double)b)  =>  a * b
  const Opcode inner = function_.opcode(left());
  if (inner < kFloatAdd || inner > kFloatSqrt) return {};
  Operation narrow = Operation::Of(function_, left());
  narrow.type = type();
  for (ValueId& operand : narrow.operands) {
    if (!operand) continue;
    if (IsConstant(operand)) {
      const long double value = function_.FloatValue(operand);
      operand = function_.Float(type(), value);
      if (function_.FloatValue(operand) != value) return {};
    } else {
      operand = before_widening(operand);
      if (!operand) return {};
    }
  }
  return builder_.Emit(narrow);
}

}  // namespace huecc::ssa
