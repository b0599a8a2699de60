// Evaluates operations on constants, giving what the machine would where C leaves it open.
#include "ssa/simplify/fold.h"

#include <bit>
#include <cmath>

#include "ssa/lanes.h"
#include "support/arithmetic.h"

namespace huecc::ssa {
namespace {

FloatFormat FormatOf(Type type) {
  return type == Type::kF32   ? FloatFormat::kF32
         : type == Type::kF64 ? FloatFormat::kF64
                              : FloatFormat::kF80;
}

std::optional<uint64_t> Divide(IntegerOperation operation, IntegerFormat format, uint64_t left,
                               uint64_t right) {
  const IntegerResult result = Calculate(operation, format, format.Wrap(left), format.Wrap(right));
  // Narrow division is done in 32 bits, where it cannot overflow.
  const bool is_harmless = result.fault == ArithmeticFault::kOverflow && format.width < 32;
  if (result.fault != ArithmeticFault::kNone && !is_harmless) return std::nullopt;
  return result.value;
}

bool Overflows(IntegerOperation operation, unsigned width, int64_t left, int64_t right) {
  return Calculate(operation, {width, true}, left, right).fault != ArithmeticFault::kNone;
}

// The result may have stray high bits.
std::optional<uint64_t> FoldInteger(Opcode opcode, unsigned width, Payload payload, uint64_t left,
                                    uint64_t right) {
  const int64_t signed_left = SignExtend(left, width);
  const int64_t signed_right = SignExtend(right, width);
  const unsigned count = right & (width == 64 ? 63 : 31);
  switch (opcode) {
    case Opcode::kAdd: return left + right;
    case Opcode::kSub: return left - right;
    case Opcode::kMul: return left * right;
    case Opcode::kSignedMulHigh: return Int128{signed_left} * signed_right >> width;
    case Opcode::kUnsignedMulHigh: return Uint128{left} * right >> width;
    case Opcode::kSignedDiv: return Divide(IntegerOperation::kDivide, {width, true}, left, right);
    case Opcode::kUnsignedDiv:
      return Divide(IntegerOperation::kDivide, {width, false}, left, right);
    case Opcode::kSignedRem:
      return Divide(IntegerOperation::kRemainder, {width, true}, left, right);
    case Opcode::kUnsignedRem:
      return Divide(IntegerOperation::kRemainder, {width, false}, left, right);
    case Opcode::kAnd: return left & right;
    case Opcode::kOr: return left | right;
    case Opcode::kXor: return left ^ right;
    case Opcode::kShiftLeft: return left << count;
    case Opcode::kUnsignedShiftRight: return left >> count;
    case Opcode::kSignedShiftRight: return signed_left >> count;
    case Opcode::kRotateLeft:
      return left << count % width | left >> (width - count % width) % width;
    case Opcode::kNegate: return -left;
    case Opcode::kNot: return ~left;
    case Opcode::kLeadingZeros: return std::countl_zero(left) - (64 - width);
    case Opcode::kTrailingZeros: return left == 0 ? width : std::countr_zero(left);
    case Opcode::kPopulationCount: return std::popcount(left);
    case Opcode::kByteSwap: return std::byteswap<uint64_t>(left) >> (64 - width);
    case Opcode::kCompare: return Holds(payload.As<Predicate>(), signed_left, signed_right);
    case Opcode::kSignedAddOverflows:
      return Overflows(IntegerOperation::kAdd, width, signed_left, signed_right);
    case Opcode::kSignedSubOverflows:
      return Overflows(IntegerOperation::kSubtract, width, signed_left, signed_right);
    case Opcode::kSignedMulOverflows:
      return Overflows(IntegerOperation::kMultiply, width, signed_left, signed_right);
    case Opcode::kSignExtend: return signed_left;
    case Opcode::kZeroExtend:
    case Opcode::kTruncate: return left;
    default: return std::nullopt;
  }
}

bool HoldsForFloats(Predicate predicate, long double left, long double right) {
  switch (predicate) {
    case Predicate::kFloatEqual: return left == right;
    case Predicate::kFloatLess: return left < right;
    case Predicate::kFloatGreater: return left > right;
    case Predicate::kFloatLessEqual: return left <= right;
    case Predicate::kFloatGreaterEqual: return left >= right;
    case Predicate::kFloatOrdered: return !std::isunordered(left, right);
    default: return !HoldsForFloats(Negated(predicate), left, right);
  }
}

std::optional<Uint128> FoldFloat(Opcode opcode, Type type, Type operand_type, Payload payload,
                                 Uint128 left_bits, Uint128 right_bits) {
  const FloatFormat format = FormatOf(operand_type);
  const long double left = FloatFromBits(format, left_bits);
  const long double right = FloatFromBits(format, right_bits);
  const Uint128 sign = Uint128{1} << (BitsOf(operand_type) - 1);
  const auto calculate = [&](FloatOperation operation) {
    return FloatToBits(format, Calculate(operation, format, left, right));
  };
  switch (opcode) {
    case Opcode::kFloatAdd: return calculate(FloatOperation::kAdd);
    case Opcode::kFloatSub: return calculate(FloatOperation::kSubtract);
    case Opcode::kFloatMul: return calculate(FloatOperation::kMultiply);
    case Opcode::kFloatDiv: return calculate(FloatOperation::kDivide);
    case Opcode::kFloatNegate: return left_bits ^ sign;
    case Opcode::kFloatAbs: return left_bits & ~sign;
    case Opcode::kFloatSqrt: return FloatToBits(format, SquareRoot(format, left));
    case Opcode::kFloatConvert: return FloatToBits(FormatOf(type), left);
    case Opcode::kCompare: return HoldsForFloats(payload.As<Predicate>(), left, right);
    case Opcode::kFloatToInt: {
      const IntegerFormat target{BitsOf(type), true};
      const auto [value, fault] = FloatToInteger(target, left);
      return ZeroExtend(fault == ArithmeticFault::kNone ? value : target.min(), target.width);
    }
    default: return std::nullopt;
  }
}

Uint128 LaneOf(Uint128 vector, Type type, unsigned index) {
  return ZeroExtend(vector >> index * BitsOf(type), BitsOf(type));
}

Uint128 FoldLanes(Opcode opcode, Lanes lanes, Uint128 left, Uint128 right) {
  const Type type = lanes.type;
  const auto fold_lane = [&](unsigned index) -> Uint128 {
    if (opcode == Opcode::kInterleave)
      return LaneOf(index % 2 == 0 ? left : right, type, index / 2);
    const bool is_test = lanes.opcode == Opcode::kCompare;
    const Uint128 bits = *Fold(lanes.opcode, is_test ? Type::kI32 : type, type,
                               Payload::Of(lanes.predicate), LaneOf(left, type, index),
                               TakesScalarCount(lanes) ? right : LaneOf(right, type, index));
    return is_test ? bits * LowMask(BitsOf(type)) : bits;
  };
  Uint128 result = 0;
  for (unsigned index = 0; index < LaneCount(type); ++index) {
    result |= fold_lane(index) << index * BitsOf(type);
  }
  return result;
}

}  // namespace

std::optional<Uint128> Fold(Opcode opcode, Type type, Type operand_type, Payload payload,
                            Uint128 left, Uint128 right) {
  if (opcode == Opcode::kBitcast || opcode == Opcode::kToVector) return left;
  if (opcode == Opcode::kExtract) return LaneOf(left, type, payload.As<uint64_t>());
  if (InfoOf(opcode).payload == PayloadKind::kLanes) {
    return FoldLanes(opcode, payload.As<Lanes>(), left, right);
  }
  if (IsFloat(operand_type)) return FoldFloat(opcode, type, operand_type, payload, left, right);
  if (!IsInteger(operand_type)) return std::nullopt;
  if (opcode == Opcode::kIntToFloat) {
    const IntegerFormat from{BitsOf(operand_type), true};
    return FloatToBits(FormatOf(type), IntegerToFloat(FormatOf(type), from.Wrap(left), from));
  }
  const std::optional<uint64_t> result =
      FoldInteger(opcode, BitsOf(operand_type), payload, left, right);
  if (!result) return std::nullopt;
  return ZeroExtend(*result, BitsOf(type));
}

}  // namespace huecc::ssa
