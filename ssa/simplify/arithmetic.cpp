// Rules for integer sums, products and quotients.
#include "ssa/simplify/rules.h"

namespace huecc::ssa {
namespace {

using enum Opcode;

bool Fits(Int128 exact, unsigned width) { return SignExtend(exact, width) == exact; }

// Newton's iteration, which doubles the number of right bits each time.
uint64_t InverseOfOdd(uint64_t odd) {
  uint64_t inverse = odd;
  while (inverse * odd != 1) inverse *= 2 - inverse * odd;
  return inverse;
}

}  // namespace

ValueId Rules::Add() {
  if (const auto constant = right_constant()) return AddConstant(*constant);
  for (const auto& [one, other] : {std::pair(left(), right()), std::pair(right(), left())}) {
    if (const ValueId negated = Unwrap(other, kNegate)) {
      return builder_.Binary(kSub, one, negated, FlagsWith(other));
    }
    if (Is(other, kSub) && Operand(other, 1) == one) return Operand(other, 0);
  }
  return Rotation();
}

ValueId Rules::AddConstant(int64_t constant) {
  if (constant == 0) return left();
  if (const auto [value, inner] = Match(left(), kAdd); value) {
    const Int128 sum = Int128{inner} + constant;
    return builder_.Binary(kAdd, value, sum, FlagsWith(left(), Fits(sum, width())));
  }
  if (Is(left(), kSub) && IsConstant(Operand(left(), 0))) {
    const ValueId sum = builder_.Binary(kAdd, Operand(left(), 0), right());
    return builder_.Binary(kSub, sum, Operand(left(), 1));
  }
  if (const ValueId value = Unwrap(left(), kNot)) {
    return builder_.Binary(kSub, Integer(WrappingSub(constant, 1)), value);
  }
  if (const ValueId value = Unwrap(left(), kNegate)) return builder_.Binary(kSub, right(), value);
  return {};
}

ValueId Rules::Sub() {
  if (const auto constant = right_constant()) {
    const Int128 negated = -Int128{*constant};
    const Flags flags{.no_wrap = operation_.flags.no_wrap && Fits(negated, width())};
    return builder_.Binary(kAdd, left(), negated, flags);
  }
  const auto [left_base, left_offset] = SplitOffset(function_, left());
  const auto [right_base, right_offset] = SplitOffset(function_, right());
  if (left_base == right_base) return Integer(WrappingSub(left_offset, right_offset));
  if (const auto constant = function_.AsInteger(left())) {
    if (*constant == 0) return builder_.Unary(kNegate, right(), operation_.flags);
    if (*constant == -1) return builder_.Unary(kNot, right());
    if (right_offset != 0) {
      return builder_.Binary(kSub, Integer(WrappingSub(*constant, right_offset)), right_base);
    }
  }
  if (const ValueId negated = Unwrap(right(), kNegate)) {
    return builder_.Binary(kAdd, left(), negated, FlagsWith(right()));
  }
  if (const ValueId rest = OtherOperand(left_base, kAdd, right_base)) {
    return builder_.Binary(kAdd, rest, WrappingSub(left_offset, right_offset));
  }
  if (const ValueId rest = OtherOperand(right(), kAdd, left()))
    return builder_.Unary(kNegate, rest);
  if (Is(right(), kSub) && Operand(right(), 0) == left()) return Operand(right(), 1);
  if (Is(left(), kSub) && Operand(left(), 0) == right()) {
    return builder_.Unary(kNegate, Operand(left(), 1));
  }
  if (Is(left(), kAdd) && Is(right(), kAdd) && Operand(left(), 0) == Operand(right(), 0)) {
    return builder_.Binary(kSub, Operand(left(), 1), Operand(right(), 1));
  }
  if (const auto [value, mask] = Match(right(), kAnd); value == left()) {
    return builder_.Binary(kAnd, value, ~mask);
  }
  return {};
}

ValueId Rules::Mul() {
  const auto constant = right_constant();
  if (!constant) return {};
  if (*constant == 0) return right();
  if (*constant == -1) return builder_.Unary(kNegate, left(), operation_.flags);
  const uint64_t factor = ZeroExtend(*constant, width());
  if (std::has_single_bit(factor)) {
    const Flags flags{.no_wrap = operation_.flags.no_wrap && *constant > 0};
    return builder_.Binary(kShiftLeft, left(), std::countr_zero(factor), flags);
  }
  const auto merge = [&](ValueId value, Int128 inner) {
    const Int128 product = inner * *constant;
    return builder_.Binary(kMul, value, product, FlagsWith(left(), Fits(product, width())));
  };
  if (const auto [value, inner] = Match(left(), kMul); value) return merge(value, inner);
  if (const auto [value, count] = MatchShift(left(), kShiftLeft); value) {
    return merge(value, Int128{1} << count);
  }
  if (const ValueId value = Unwrap(left(), kNegate)) return merge(value, -1);
  if (*constant < 0 && std::has_single_bit(-static_cast<uint64_t>(*constant))) {
    return builder_.Unary(kNegate, builder_.Binary(kShiftLeft, left(), std::countr_zero(factor)));
  }
  return {};
}

ValueId Rules::Negate() {
  if (Is(left(), kSub)) {
    return builder_.Binary(kSub, Operand(left(), 1), Operand(left(), 0), FlagsWith(left()));
  }
  if (const ValueId value = Unwrap(left(), kNot)) return builder_.Binary(kAdd, value, 1);
  if (const auto sign = Match(left(), kUnsignedShiftRight); sign.constant == width() - 1) {
    return builder_.Binary(kSignedShiftRight, sign.value, sign.constant);
  }
  return Unwrap(left(), kNegate);
}

ValueId Rules::Divide() {
  const auto constant = right_constant();
  if (constant == 1) return left();
  if (opcode() == kUnsignedDiv) {
    if (Is(right(), kShiftLeft) && function_.AsInteger(Operand(right(), 0)) == 1) {
      return builder_.Binary(kUnsignedShiftRight, left(), Operand(right(), 1));
    }
    const uint64_t divisor = ZeroExtend(constant.value_or(0), width());
    if (!std::has_single_bit(divisor)) return {};
    return builder_.Binary(kUnsignedShiftRight, left(), std::countr_zero(divisor));
  }
  if (constant == -1) return builder_.Unary(kNegate, left());
  if (constant > 0 && operation_.flags.no_wrap) {  // a difference of pointers leaves no remainder
    const int twos = std::countr_zero<uint64_t>(*constant);
    const ValueId shifted = builder_.Binary(kSignedShiftRight, left(), twos, operation_.flags);
    return builder_.Binary(kMul, shifted, InverseOfOdd(*constant >> twos));
  }
  if (const auto [value, factor] = Match(left(), kMul); value && NoWrap(left())) {
    if (constant > 0 && factor % *constant == 0) {
      return builder_.Binary(kMul, value, factor / *constant, function_[left()].flags);
    }
  }
  if (!IsNonNegative(right()) || !IsNonNegative(left())) return {};
  return builder_.Binary(kUnsignedDiv, left(), right());
}

ValueId Rules::Remainder() {
  const auto constant = right_constant();
  if (opcode() == kSignedRem) {
    if (constant == 1 || constant == -1) return Integer(0);
    if (!IsNonNegative(right()) || !IsNonNegative(left())) return {};
    return builder_.Binary(kUnsignedRem, left(), right());
  }
  const bool is_power_of_two =
      constant ? std::has_single_bit(ZeroExtend(*constant, width()))
               : Is(right(), kShiftLeft) && function_.AsInteger(Operand(right(), 0)) == 1;
  if (!is_power_of_two) return {};
  return builder_.Binary(kAnd, left(), builder_.Binary(kAdd, right(), -1));
}

}  // namespace huecc::ssa
