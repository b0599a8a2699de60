// The builtins that count bits, and those that check for overflow.
#include <algorithm>

#include "frontend/lower/builtins/builtins.h"
#include "frontend/lower/values/convert.h"
#include "frontend/lower/values/operators.h"
#include "support/arithmetic.h"

namespace huecc::frontend::lower {
namespace {

using enum BinaryOperator;

ValueId CountBits(Emitter& out, Builtin builtin, ValueId x) {
  switch (builtin) {
    case Builtin::kClz: return out.Unary(Opcode::kLeadingZeros, x);
    case Builtin::kCtz: return out.Unary(Opcode::kTrailingZeros, x);
    case Builtin::kPopcount: return out.Unary(Opcode::kPopulationCount, x);
    case Builtin::kParity:
      return out.Binary(Opcode::kAnd, out.Unary(Opcode::kPopulationCount, x), 1);
    case Builtin::kFfs: {
      const ValueId position = out.Binary(Opcode::kAdd, out.Unary(Opcode::kTrailingZeros, x), 1);
      return out.Select(x, position, x);
    }
    default: {  // clrsb: the sign bits become zeros, less one; the low 1 stops the count
      const ValueId doubled = out.Shift(Opcode::kShiftLeft, out.Xor(x, out.SignMask(x)), 1);
      return out.Unary(Opcode::kLeadingZeros, out.Binary(Opcode::kOr, doubled, 1));
    }
  }
}

struct Checked {
  Value wrapped;
  ValueId overflows;  // an i32
};

// Computes as if with unlimited precision, and then tells whether the result fits its type.
class OverflowCheck {
 public:
  OverflowCheck(Emitter& out, BinaryOperator op, Value left, Value right, TypeId result)
      : out_(out), op_(op), left_(left), right_(right), result_(result) {}

  Checked Run() {
    const Type& type = out_.types[result_];
    const bool is_word = !type.is_bit_precise && (type.size == 4 || type.size == 8);
    if (is_word && FitsResult(left_) && FitsResult(right_)) return InOneWord();
    const uint64_t size = std::max(out_.types.SizeOf(left_.type), out_.types.SizeOf(right_.type));
    if (size <= 8) return InTwiceTheSize(size <= 4 && type.size <= 8 ? 8 : 16);
    return op_ == kMultiply ? WideProduct() : WideSum();
  }

 private:
  IntegerFormat FormatOf(TypeId type) const {
    return {out_.types[type].width, out_.IsSigned(type)};
  }

  bool FitsResult(Value value) const {
    const IntegerFormat from = FormatOf(value.type);
    const IntegerFormat to = FormatOf(result_);
    if (const auto known = out_.function().AsInteger(value.first); known && !value.second) {
      return to.CanRepresent(from.Wrap(*known), from);
    }
    return to.CanRepresent(from.min(), from) && to.CanRepresent(from.max(), from);
  }

  Value Wrapping(uint64_t size) {
    const TypeId type = Types::IntegerOfSize(size, false);
    const Value left = Convert(out_, left_, type);
    return Apply(out_, op_, left, Convert(out_, right_, type), type);
  }

  ValueId IsNegative(Value value) {
    return out_.IsSigned(value.type) ? Test(out_, kLess, value, out_.Zero(value.type))
                                     : out_.Int32(0);
  }

  // The cases that the machine's flags answer.
  Checked InOneWord() {
    const ValueId a = (left_ = Convert(out_, left_, result_)).first;
    const ValueId b = (right_ = Convert(out_, right_, result_)).first;
    const uint64_t size = out_.types.SizeOf(result_);
    const bool is_signed = out_.IsSigned(result_);
    if (!is_signed && op_ == kMultiply && size == 4) return InTwiceTheSize(8);
    const Value wrapped = Wrapping(size).As(result_);
    if (is_signed) {
      const Opcode test = op_ == kAdd        ? Opcode::kSignedAddOverflows
                          : op_ == kSubtract ? Opcode::kSignedSubOverflows
                                             : Opcode::kSignedMulOverflows;
      return {wrapped, out_.Emit({test, IrType::kI32, {a, b}})};
    }
    if (op_ == kAdd) return {wrapped, out_.Compare(Predicate::kUnsignedLess, wrapped.first, a)};
    if (op_ == kSubtract) return {wrapped, out_.Compare(Predicate::kUnsignedLess, a, b)};
    return {wrapped, HasHighPart(a, b)};
  }

  ValueId HasHighPart(ValueId a, ValueId b) {
    return out_.Compare(Predicate::kNotEqual, out_.Binary(Opcode::kUnsignedMulHigh, a, b), 0);
  }

  Checked InTwiceTheSize(uint64_t size) {
    const bool may_be_negative =
        op_ == kSubtract || out_.IsSigned(left_.type) || out_.IsSigned(right_.type);
    const Value exact = Wrapping(size).As(Types::IntegerOfSize(size, may_be_negative));
    return Narrow(exact, IsNegative(exact), out_.Int32(0));
  }

  // The exact sum has a third word above the two, which must be just a sign.
  Checked WideSum() {
    const Value sum = Wrapping(16);
    const Value left = Convert(out_, left_, sum.type);
    const Opcode opcode = op_ == kAdd ? Opcode::kAdd : Opcode::kSub;
    const ValueId carry = Test(out_, op_ == kAdd ? kLess : kGreater, sum, left);
    ValueId top = out_.Unary(Opcode::kNegate, IsNegative(left_));
    top = out_.Binary(opcode, top, out_.Sub(carry, IsNegative(right_)));
    const ValueId is_lost =
        out_.Compare(Predicate::kUnsignedGreater, out_.Binary(Opcode::kAdd, top, 1), 1);
    return Narrow(sum, out_.Compare(Predicate::kSignedLess, top, 0), is_lost);
  }

  Value Magnitude(Value value) {
    const Value bits = Convert(out_, value, kUnsignedInt128Type);
    return out_.Choose(
        IsNegative(value), {}, [&] { return Apply(out_, UnaryOperator::kNegate, bits); },
        [&] { return bits; });
  }

  Checked WideProduct() {
    const Value a = Magnitude(left_);
    const Value b = Magnitude(right_);
    const Value product = Apply(out_, kMultiply, a, b, a.type);
    const ValueId carried = out_.Binary(Opcode::kUnsignedMulHigh, a.first, b.first);
    ValueId is_lost = out_.Compare(Predicate::kNotEqual, a.second, 0);
    is_lost = out_.And(is_lost, out_.Compare(Predicate::kNotEqual, b.second, 0));
    is_lost = out_.Or(is_lost, HasHighPart(a.first, b.second));
    is_lost = out_.Or(is_lost, HasHighPart(a.second, b.first));
    is_lost = out_.Or(is_lost, out_.Compare(Predicate::kUnsignedLess, product.second, carried));
    ValueId is_negative = IsNegative(left_);
    is_negative = out_.Xor(is_negative, IsNegative(right_));
    is_negative = out_.And(is_negative, IsTrue(out_, product));
    return Narrow(Wrapping(16), is_negative, is_lost);
  }

  // The exact result is `low` with a sign above it, unless `is_lost`.
  Checked Narrow(Value low, ValueId is_negative, ValueId is_lost) {
    const Value wrapped = Convert(out_, low, result_);
    const ValueId differs = Test(out_, kNotEqual, Convert(out_, wrapped, low.type), low);
    const ValueId changes_sign = out_.Xor(is_negative, IsNegative(wrapped));
    return {wrapped, out_.Or(is_lost, out_.Or(differs, changes_sign))};
  }

  Emitter& out_;
  BinaryOperator op_;
  Value left_, right_;
  TypeId result_;
};

}  // namespace

Value ExpandBitBuiltin(Emitter& out, const BuiltinCall& call) {
  const ValueId x = call[0].first;
  if (call.builtin == Builtin::kByteSwap) {
    const ValueId swapped = out.Unary(Opcode::kByteSwap, x);
    if (!call[0].second) return {call.result, swapped};
    return {call.result, out.Unary(Opcode::kByteSwap, call[0].second), swapped};
  }
  if (call.builtin != Builtin::kAbs) {
    return {call.result, out.Resize(CountBits(out, call.builtin, x), IrType::kI32, false)};
  }
  const ValueId negated = out.Unary(Opcode::kNegate, x);
  return {call.result, out.Select(out.Compare(Predicate::kSignedLess, x, 0), negated, x)};
}

Value ExpandOverflowBuiltin(Emitter& out, const BuiltinCall& call) {
  constexpr std::array kOperators{kAdd, kSubtract, kMultiply};
  const size_t index = static_cast<int>(call.builtin) - static_cast<int>(Builtin::kAddOverflow);
  const bool stores = index < kOperators.size();
  const TypeId type = stores ? out.types.TargetOf(call[2].type).Unqualified() : call[2].type;
  const auto [wrapped, overflows] =
      OverflowCheck(out, kOperators[index % kOperators.size()], call[0], call[1], type).Run();
  if (stores) Store(out, Pointee(out, call[2]), wrapped);
  return FromTruth(out, overflows, call.result);
}

}  // namespace huecc::frontend::lower
