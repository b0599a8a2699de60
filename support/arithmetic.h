// Arithmetic as the target does it, for #if, constant expressions, the passes and the interpreter.
// The host is x86-64 too, so its float, double and long double are the target's.
#pragma once

#include <cstdint>

#include "support/bits.h"

namespace huecc {

// An integer of 1 to 128 bits is held in a Uint128, *wrapped*: extended according to its sign. So
// equal values have equal bits, and a signed one may be cast to Int128 or int64_t.
struct IntegerFormat {
  unsigned width;
  bool is_signed;

  // Converts any integer to this format.
  constexpr Uint128 Wrap(Uint128 value) const {
    const unsigned spare = 128 - width;
    return is_signed ? static_cast<Int128>(value << spare) >> spare : value << spare >> spare;
  }
  constexpr Uint128 max() const { return ~Uint128{0} >> (128 - width) >> (is_signed ? 1 : 0); }
  constexpr Uint128 min() const { return is_signed ? ~max() : 0; }
  constexpr bool IsNegative(Uint128 value) const { return is_signed && value >> 127 != 0; }
  constexpr bool Less(Uint128 left, Uint128 right) const {
    return is_signed ? static_cast<Int128>(left) < static_cast<Int128>(right) : left < right;
  }
  // Whether converting `value` from the format `from` keeps its mathematical value.
  constexpr bool CanRepresent(Uint128 value, IntegerFormat from) const {
    return Wrap(value) == value && IsNegative(value) == from.IsNegative(value);
  }
};

enum class IntegerOperation : uint8_t {
  kAdd,
  kSubtract,  // from zero, to negate
  kMultiply,
  kDivide,
  kRemainder,
  kAnd,
  kOr,
  kXor,
  kShiftLeft,
  kShiftRight,
};

enum class ArithmeticFault : uint8_t {
  kNone,
  kOverflow,        // the exact result does not fit; reported for unsigned formats too
  kDivisionByZero,  // the value is 0
  kShiftCount,      // negative, or not below the width; the value has every bit shifted out
};

struct IntegerResult {
  Uint128 value;  // wrapped
  ArithmeticFault fault = ArithmeticFault::kNone;
};

// The operands are wrapped to `format`, except that a shift count is wrapped to its own.
IntegerResult Calculate(IntegerOperation operation, IntegerFormat format, Uint128 left,
                        Uint128 right);

// A floating value of any format is held in a long double, which loses nothing.
enum class FloatFormat : uint8_t { kF32, kF64, kF80 };
enum class FloatOperation : uint8_t { kAdd, kSubtract, kMultiply, kDivide };

// Converts to `format`.
long double Round(FloatFormat format, long double value);
// Rounds once, to `format`, which the operands already have.
long double Calculate(FloatOperation operation, FloatFormat format, long double left,
                      long double right);
long double SquareRoot(FloatFormat format, long double value);

long double IntegerToFloat(FloatFormat format, Uint128 value, IntegerFormat from);
// Rounds toward zero. What does not fit is kOverflow, and gives the nearest bound, or 0 for a NaN.
IntegerResult FloatToInteger(IntegerFormat format, long double value);

// The 4, 8 or 10 bytes that hold the value in memory.
Uint128 FloatToBits(FloatFormat format, long double value);
long double FloatFromBits(FloatFormat format, Uint128 bits);

}  // namespace huecc
