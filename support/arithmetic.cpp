// Target arithmetic, done in the host's 128-bit integers and its own floating types.
#include "support/arithmetic.h"

#include <bit>
#include <cmath>

namespace huecc {
namespace {

constexpr Uint128 kF80Mask = (Uint128{1} << 80) - 1;

// `Wide` is the 128-bit type that has the sign of `format`.
template <typename Wide>
IntegerResult CalculateChecked(IntegerOperation operation, IntegerFormat format, Wide left,
                               Wide right) {
  Wide exact = 0;
  bool overflows = false;
  if (operation == IntegerOperation::kAdd) {
    overflows = __builtin_add_overflow(left, right, &exact);
  } else if (operation == IntegerOperation::kSubtract) {
    overflows = __builtin_sub_overflow(left, right, &exact);
  } else {
    overflows = __builtin_mul_overflow(left, right, &exact);
  }
  const Uint128 value = format.Wrap(exact);
  overflows |= value != static_cast<Uint128>(exact);
  return {value, overflows ? ArithmeticFault::kOverflow : ArithmeticFault::kNone};
}

IntegerResult Divide(bool wants_remainder, IntegerFormat format, Uint128 left, Uint128 right) {
  if (right == 0) return {0, ArithmeticFault::kDivisionByZero};
  if (!format.is_signed) return {wants_remainder ? left % right : left / right};
  const auto dividend = static_cast<Int128>(left);
  const auto divisor = static_cast<Int128>(right);
  if (divisor == -1 && left == format.min()) {
    return {wants_remainder ? 0 : left, ArithmeticFault::kOverflow};
  }
  return {static_cast<Uint128>(wants_remainder ? dividend % divisor : dividend / divisor)};
}

IntegerResult ShiftRight(IntegerFormat format, Uint128 value, Uint128 count) {
  const Uint128 fill = format.IsNegative(value) ? ~Uint128{0} : 0;
  if (count >= format.width) return {fill, ArithmeticFault::kShiftCount};
  return {((value ^ fill) >> count) ^ fill};
}

IntegerResult ShiftLeft(IntegerFormat format, Uint128 value, Uint128 count) {
  if (count >= format.width) return {0, ArithmeticFault::kShiftCount};
  const Uint128 shifted = format.Wrap(value << count);
  const bool overflows = ShiftRight(format, shifted, count).value != value;
  return {shifted, overflows ? ArithmeticFault::kOverflow : ArithmeticFault::kNone};
}

template <typename Float>
Float CalculateIn(FloatOperation operation, Float left, Float right) {
  switch (operation) {
    case FloatOperation::kAdd: return left + right;
    case FloatOperation::kSubtract: return left - right;
    case FloatOperation::kMultiply: return left * right;
    case FloatOperation::kDivide: break;
  }
  return left / right;
}

// Straight to the format: going through long double would round twice.
template <typename Number>
long double ConvertTo(FloatFormat format, Number value) {
  if (format == FloatFormat::kF32) return static_cast<float>(value);
  if (format == FloatFormat::kF64) return static_cast<double>(value);
  return static_cast<long double>(value);
}

}  // namespace

IntegerResult Calculate(IntegerOperation operation, IntegerFormat format, Uint128 left,
                        Uint128 right) {
  switch (operation) {
    case IntegerOperation::kDivide: return Divide(false, format, left, right);
    case IntegerOperation::kRemainder: return Divide(true, format, left, right);
    case IntegerOperation::kAnd: return {left & right};
    case IntegerOperation::kOr: return {left | right};
    case IntegerOperation::kXor: return {left ^ right};
    case IntegerOperation::kShiftLeft: return ShiftLeft(format, left, right);
    case IntegerOperation::kShiftRight: return ShiftRight(format, left, right);
    default: break;
  }
  return format.is_signed ? CalculateChecked<Int128>(operation, format, left, right)
                          : CalculateChecked<Uint128>(operation, format, left, right);
}

long double Round(FloatFormat format, long double value) { return ConvertTo(format, value); }

long double Calculate(FloatOperation operation, FloatFormat format, long double left,
                      long double right) {
  if (format == FloatFormat::kF32) {
    return CalculateIn(operation, static_cast<float>(left), static_cast<float>(right));
  }
  if (format == FloatFormat::kF64) {
    return CalculateIn(operation, static_cast<double>(left), static_cast<double>(right));
  }
  return CalculateIn(operation, left, right);
}

long double SquareRoot(FloatFormat format, long double value) {
  if (format == FloatFormat::kF32) return std::sqrt(static_cast<float>(value));
  if (format == FloatFormat::kF64) return std::sqrt(static_cast<double>(value));
  return std::sqrt(value);
}

long double IntegerToFloat(FloatFormat format, Uint128 value, IntegerFormat from) {
  return from.is_signed ? ConvertTo(format, static_cast<Int128>(value)) : ConvertTo(format, value);
}

IntegerResult FloatToInteger(IntegerFormat format, long double value) {
  if (std::isnan(value)) return {0, ArithmeticFault::kOverflow};
  const long double whole = std::trunc(value);
  const long double limit =
      std::ldexp(1.0L, static_cast<int>(format.width) - (format.is_signed ? 1 : 0));
  if (whole >= limit) return {format.max(), ArithmeticFault::kOverflow};
  if (whole < (format.is_signed ? -limit : 0)) return {format.min(), ArithmeticFault::kOverflow};
  return {whole < 0 ? -static_cast<Uint128>(-whole) : static_cast<Uint128>(whole)};
}

Uint128 FloatToBits(FloatFormat format, long double value) {
  if (format == FloatFormat::kF32) return std::bit_cast<uint32_t>(static_cast<float>(value));
  if (format == FloatFormat::kF64) return std::bit_cast<uint64_t>(static_cast<double>(value));
  Uint128 bits = 0;
  __builtin_memcpy(&bits, &value, sizeof(bits));
  return bits & kF80Mask;
}

long double FloatFromBits(FloatFormat format, Uint128 bits) {
  if (format == FloatFormat::kF32) return std::bit_cast<float>(static_cast<uint32_t>(bits));
  if (format == FloatFormat::kF64) return std::bit_cast<double>(static_cast<uint64_t>(bits));
  return std::bit_cast<long double>(bits);
}

}  // namespace huecc
