#include "frontend/lower/values/operators.h"

#include <utility>

#include "frontend/lower/values/complex.h"
#include "frontend/lower/values/convert.h"
#include "frontend/lower/values/vector.h"
#include "frontend/lower/values/wide.h"

namespace huecc::frontend::lower {
namespace {

template <typename T>
struct Variants {
  T if_signed, if_unsigned, if_floating;

  T For(const Type& type) const {
    return type.kind == TypeKind::kFloating ? if_floating
           : type.is_signed                 ? if_signed
                                            : if_unsigned;
  }
};

// In the order of BinaryOperator.
constexpr Variants<Opcode> kArithmetic[]{
    {Opcode::kMul, Opcode::kMul, Opcode::kFloatMul},
    {Opcode::kSignedDiv, Opcode::kUnsignedDiv, Opcode::kFloatDiv},
    {Opcode::kSignedRem, Opcode::kUnsignedRem},
    {Opcode::kAdd, Opcode::kAdd, Opcode::kFloatAdd},
    {Opcode::kSub, Opcode::kSub, Opcode::kFloatSub},
    {Opcode::kShiftLeft, Opcode::kShiftLeft},
    {Opcode::kSignedShiftRight, Opcode::kUnsignedShiftRight},
    {Opcode::kAnd, Opcode::kAnd},
    {Opcode::kXor, Opcode::kXor},
    {Opcode::kOr, Opcode::kOr},
};

constexpr Variants<Predicate> kComparisons[]{
    {Predicate::kSignedLess, Predicate::kUnsignedLess, Predicate::kFloatLess},
    {Predicate::kSignedGreater, Predicate::kUnsignedGreater, Predicate::kFloatGreater},
    {Predicate::kSignedLessEqual, Predicate::kUnsignedLessEqual, Predicate::kFloatLessEqual},
    {Predicate::kSignedGreaterEqual, Predicate::kUnsignedGreaterEqual,
     Predicate::kFloatGreaterEqual},
    {Predicate::kEqual, Predicate::kEqual, Predicate::kFloatEqual},
    {Predicate::kNotEqual, Predicate::kNotEqual, Predicate::kFloatNotEqual},
};

// Vector lanes, complex parts and _BitInts are not promoted by C, but are computed in an i32.
Value ApplyToIntegers(Emitter& out, BinaryOperator op, Value left, Value right) {
  using enum BinaryOperator;
  const bool is_signed = out.IsSigned(left.type);
  const IrType type = out.IrTypeOf(left.first);
  const IrType word = std::max(type, IrType::kI32);
  const bool may_overflow = op == kAdd || op == kSubtract || op == kMultiply;
  const ValueId first = out.Resize(left.first, word, is_signed);
  const ValueId second = IsShift(op) ? right.first : out.Resize(right.first, word, is_signed);
  const ValueId result = out.Binary(OpcodeFor(out.types[left.type], op), first, second,
                                    is_signed && may_overflow ? out.NoWrap() : ssa::Flags{});
  return {left.type, out.Resize(result, type, false)};
}

}  // namespace

Opcode OpcodeFor(const Type& operand, BinaryOperator op) {
  return kArithmetic[std::to_underlying(op)].For(operand);
}

Predicate PredicateFor(const Type& operand, BinaryOperator comparison) {
  const int index = static_cast<int>(comparison) - static_cast<int>(BinaryOperator::kLess);
  return kComparisons[index].For(operand);
}

Value Apply(Emitter& out, BinaryOperator op, Value left, Value right, TypeId result) {
  const TypeKind kind = out.types.kind(result);
  if (kind == TypeKind::kVector) return ApplyToVectors(out, op, left, right, result);
  if (IsComparison(op)) return {result, Test(out, op, left, right)};
  if (kind == TypeKind::kComplex) return ApplyToComplex(out, op, left, right, result);
  if (kind == TypeKind::kFloating) {
    const Opcode opcode = OpcodeFor(out.types[result], op);
    return {result, out.Emit({opcode, FloatTypeOf(out, result), {left.first, right.first}})};
  }
  const Value integer =
      left.second ? ApplyToWide(out, op, left, right) : ApplyToIntegers(out, op, left, right);
  return DropPadding(out, integer.As(result));
}

Value Apply(Emitter& out, UnaryOperator op, Value operand) {
  const TypeId type = operand.type;
  const bool negates = op == UnaryOperator::kNegate;
  switch (out.types.kind(type)) {
    case TypeKind::kVector: return ApplyToVector(out, op, operand);
    case TypeKind::kComplex:
      return {type, negates ? Apply(out, op, RealPart(out, operand)).first : operand.first,
              Apply(out, UnaryOperator::kNegate, ImaginaryPart(out, operand)).first};
    case TypeKind::kFloating:
      return {type, out.Emit({Opcode::kFloatNegate, FloatTypeOf(out, type), {operand.first}})};
    default:
      return negates ? Apply(out, BinaryOperator::kSubtract, out.Zero(type), operand, type)
                     : Apply(out, BinaryOperator::kXor, operand, out.Constant(type, -1), type);
  }
}

ValueId Test(Emitter& out, BinaryOperator comparison, Value left, Value right) {
  if (out.types.IsComplex(left.type) || out.types.IsComplex(right.type)) {
    const ValueId real = Test(out, comparison, RealPart(out, left), RealPart(out, right));
    const ValueId imaginary =
        Test(out, comparison, ImaginaryPart(out, left), ImaginaryPart(out, right));
    return comparison == BinaryOperator::kEqual ? out.And(real, imaginary)
                                                : out.Or(real, imaginary);
  }
  if (left.second) return TestWide(out, comparison, left, right);
  if (out.types.IsFloating(left.type)) FloatTypeOf(out, left.type);
  return out.Compare(PredicateFor(out.types[left.type], comparison), left.first, right.first);
}

}  // namespace huecc::frontend::lower
