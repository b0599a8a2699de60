#include "frontend/lower/values/wide.h"

#include "frontend/lower/values/operators.h"
#include "frontend/lower/values/passing.h"

namespace huecc::frontend::lower {
namespace {

// 1 if `left` is below `right`, as an i64.
ValueId Carry(Emitter& out, ValueId left, ValueId right) {
  return out.Resize(out.Compare(Predicate::kUnsignedLess, left, right), IrType::kI64, false);
}

Value Add(Emitter& out, Value left, Value right) {
  const ValueId low = out.Add(left.first, right.first);
  const ValueId high = out.Add(left.second, right.second);
  return {left.type, low, out.Add(high, Carry(out, low, left.first))};
}

Value Subtract(Emitter& out, Value left, Value right) {
  const ValueId low = out.Sub(left.first, right.first);
  const ValueId high = out.Sub(left.second, right.second);
  return {left.type, low, out.Sub(high, Carry(out, left.first, right.first))};
}

bool IsSignExtended(const ssa::Function& function, Value value) {
  if (const auto low = function.AsInteger(value.first)) {
    return function.AsInteger(value.second) == *low >> 63;
  }
  return function.Is(value.second, Opcode::kSignedShiftRight) &&
         function.operand(value.second, 0) == value.first &&
         function.AsInteger(function.operand(value.second, 1)) == 63;
}

Value Multiply(Emitter& out, Value left, Value right) {
  const ValueId low = out.Binary(Opcode::kMul, left.first, right.first);
  if (IsSignExtended(out.function(), left) && IsSignExtended(out.function(), right)) {
    return {left.type, low, out.Binary(Opcode::kSignedMulHigh, left.first, right.first)};
  }
  ValueId high = out.Binary(Opcode::kUnsignedMulHigh, left.first, right.first);
  high = out.Add(high, out.Binary(Opcode::kMul, left.first, right.second));
  high = out.Add(high, out.Binary(Opcode::kMul, left.second, right.first));
  return {left.type, low, high};
}

// Shifts both halves by the count modulo 64, and then moves them over if it is 64 or more. Bits
// leave the `giver` half for the `taker`; crossing in two steps makes a count of zero move none.
Value Shift(Emitter& out, bool is_left, Value value, ValueId count) {
  const bool fills_with_sign = !is_left && out.IsSigned(value.type);
  const Opcode forward = is_left ? Opcode::kShiftLeft : Opcode::kUnsignedShiftRight;
  const Opcode backward = is_left ? Opcode::kUnsignedShiftRight : Opcode::kShiftLeft;
  const ValueId giver = is_left ? value.first : value.second;
  const ValueId taker = is_left ? value.second : value.first;

  count = out.Resize(count, IrType::kI32, false);
  const ValueId is_far = out.Binary(Opcode::kAnd, count, 64);
  count = out.Binary(Opcode::kAnd, count, 63);
  const ValueId given =
      out.Binary(fills_with_sign ? Opcode::kSignedShiftRight : forward, giver, count);
  const ValueId nudged = out.Shift(backward, giver, 1);
  const ValueId crossing = out.Binary(backward, nudged, out.Binary(Opcode::kXor, count, 63));
  const ValueId taken = out.Or(out.Binary(forward, taker, count), crossing);
  const ValueId fill = fills_with_sign ? out.SignMask(giver) : out.Int64(0);
  const ValueId new_giver = out.Select(is_far, fill, given);
  const ValueId new_taker = out.Select(is_far, given, taken);
  return is_left ? Value{value.type, new_giver, new_taker}
                 : Value{value.type, new_taker, new_giver};
}

Value ByHalves(Emitter& out, Opcode opcode, Value left, Value right) {
  return {left.type, out.Binary(opcode, left.first, right.first),
          out.Binary(opcode, left.second, right.second)};
}

}  // namespace

Value ApplyToWide(Emitter& out, BinaryOperator op, Value left, Value right) {
  const bool is_signed = out.IsSigned(left.type);
  switch (op) {
    case BinaryOperator::kAdd: return Add(out, left, right);
    case BinaryOperator::kSubtract: return Subtract(out, left, right);
    case BinaryOperator::kMultiply: return Multiply(out, left, right);
    case BinaryOperator::kDivide:
      return CallHelper(out, is_signed ? "__divti3" : "__udivti3", left.type, {left, right});
    case BinaryOperator::kRemainder:
      return CallHelper(out, is_signed ? "__modti3" : "__umodti3", left.type, {left, right});
    case BinaryOperator::kShiftLeft: return Shift(out, true, left, right.first);
    case BinaryOperator::kShiftRight: return Shift(out, false, left, right.first);
    case BinaryOperator::kAnd: return ByHalves(out, Opcode::kAnd, left, right);
    case BinaryOperator::kOr: return ByHalves(out, Opcode::kOr, left, right);
    default: return ByHalves(out, Opcode::kXor, left, right);
  }
}

ValueId TestWide(Emitter& out, BinaryOperator comparison, Value left, Value right) {
  const Predicate on_low = PredicateFor(out.types[kUnsignedLongType], comparison);
  if (comparison == BinaryOperator::kEqual || comparison == BinaryOperator::kNotEqual) {
    const Value difference = ByHalves(out, Opcode::kXor, left, right);
    return out.Compare(on_low, out.Or(difference.first, difference.second), 0);
  }
  const Predicate on_high = PredicateFor(out.types[left.type], comparison);
  const ValueId by_low = out.Compare(on_low, left.first, right.first);
  const ValueId by_high = out.Compare(on_high, left.second, right.second);
  return out.Select(out.Compare(Predicate::kEqual, left.second, right.second), by_low, by_high);
}

}  // namespace huecc::frontend::lower
