// Folds constants, orders operands and picks the rules for an opcode. Also has the rules for
// selects and floating arithmetic, whose results stay exact to the bit.
#include "ssa/simplify/simplify.h"

#include <cmath>

#include "ssa/simplify/fold.h"
#include "ssa/simplify/rules.h"

namespace huecc::ssa {

using enum Opcode;

ValueId Simplify(Builder& builder, Operation& operation) {
  return Rules(builder, operation).Apply();
}

ValueId FoldConstants(Function& function, const Operation& operation) {
  const ValueId left = operation.operands[0];
  const ValueId right = operation.operands[InfoOf(operation.opcode).arity - 1];
  if (!function.Is(left, kConstant) || !function.Is(right, kConstant)) return {};
  const std::optional<Uint128> bits =
      Fold(operation.opcode, operation.type, function.type(left), operation.payload,
           function.ConstantBits(left), function.ConstantBits(right));
  if (!bits) return {};
  const ValueId constant = function.Constant(operation.type, *bits);
  // Arithmetic that makes a NaN also raises an exception, which the program may test for.
  const bool is_arithmetic = operation.opcode >= kFloatAdd && operation.opcode <= kFloatDiv;
  return is_arithmetic && std::isnan(function.FloatValue(constant)) ? ValueId() : constant;
}

ValueId Rules::Apply() {
  switch (opcode()) {
    case kLoad:
    case kStore: return Access();
    case kCopy: return left();
    case kSelect: return Select();
    case kLanewise:
    case kInterleave:
    case kToVector:
    case kExtract: return FoldConstants(function_, operation_);
    case kIsConstant: return IsConstant(left()) ? Integer(1) : ValueId();
    default: break;
  }
  if (opcode() < kAdd || opcode() > kBitcast) return {};
  if (const ValueId constant = FoldConstants(function_, operation_)) return constant;
  OrderOperands();
  if (const ValueId chosen = FoldIntoSelect()) return chosen;
  switch (opcode()) {
    case kAdd: return Add();
    case kSub: return Sub();
    case kMul: return Mul();
    case kNegate: return Negate();
    case kSignedDiv:
    case kUnsignedDiv: return Divide();
    case kSignedRem:
    case kUnsignedRem: return Remainder();
    case kAnd: return And();
    case kOr: return Or();
    case kXor: return Xor();
    case kNot: return Not();
    case kShiftLeft:
    case kUnsignedShiftRight:
    case kSignedShiftRight:
    case kRotateLeft: return Shift();
    case kByteSwap: return Unwrap(left(), kByteSwap);
    case kFloatNegate:
    case kFloatAbs: return ChangeSign();
    case kCompare: return Compare();
    case kFloatAdd:
    case kFloatSub:
    case kFloatMul:
    case kFloatDiv: return FloatArithmetic();
    case kSignExtend:
    case kZeroExtend: return Extend();
    case kTruncate: return Truncate();
    case kFloatConvert:
    case kIntToFloat:
    case kFloatToInt:
    case kBitcast: return ConvertFloat();
    default: return {};
  }
}

void Rules::OrderOperands() {
  if (opcode() != kCompare && !HasTrait(opcode(), kCommutative)) return;
  const bool has_base_on_right = opcode() == kAdd && (Is(right(), kGlobal) || Is(right(), kSlot)) &&
                                 !function_.IsFloating(left());
  if (!IsConstant(left()) && !has_base_on_right) return;
  std::swap(operation_.operands[0], operation_.operands[1]);
  if (opcode() == kCompare) {
    operation_.payload = Payload::Of(Swapped(operation_.payload.As<Predicate>()));
  }
}

//   (c ? 3 : 5) + 1  =>  c ? 4 : 6
ValueId Rules::FoldIntoSelect() {
  if (!Is(left(), kSelect) || (right() && !IsConstant(right())) || HasTrait(opcode(), kMayTrap)) {
    return {};
  }
  if (!IsInteger(type()) || !IsConstant(Operand(left(), 1)) || !IsConstant(Operand(left(), 2))) {
    return {};
  }
  const auto apply_to_arm = [&](int arm) {
    Operation on_arm = operation_;
    on_arm.operands[0] = Operand(left(), arm);
    return builder_.Emit(on_arm);
  };
  const ValueId if_true = apply_to_arm(1);
  return builder_.Select(Operand(left(), 0), if_true, apply_to_arm(2));
}

ValueId Rules::Select() {
  const auto [condition, if_true, if_false] = operation_.operands;
  if (const auto known = function_.AsInteger(condition)) return *known ? if_true : if_false;
  if (if_true == if_false || Is(if_false, kUndefined)) return if_true;
  if (Is(if_true, kUndefined)) return if_false;
  if (IsExtension(function_.opcode(condition))) {
    return builder_.Select(Operand(condition, 0), if_true, if_false);
  }
  if (Is(if_true, kSelect) && Operand(if_true, 0) == condition) {
    return builder_.Select(condition, Operand(if_true, 1), if_false);
  }
  if (Is(if_false, kSelect) && Operand(if_false, 0) == condition) {
    return builder_.Select(condition, if_true, Operand(if_false, 2));
  }
  if (!IsInteger(type())) return {};

  const auto [predicate, tested, against] = Test::Of(function_, condition);
  if ((tested == if_true && against == if_false) || (tested == if_false && against == if_true)) {
    if (predicate == Predicate::kEqual) return if_false;
    if (predicate == Predicate::kNotEqual) return if_true;
  }
  const auto true_constant = function_.AsInteger(if_true);
  const auto false_constant = function_.AsInteger(if_false);
  if (true_constant && false_constant) return SelectOfConstants(*true_constant, *false_constant);
  if (type() != Type::kI32 || !Is(condition, kCompare)) return {};

  // What is left of && and || once their branches are gone.
  const std::optional<int64_t> constant = true_constant ? true_constant : false_constant;
  const ValueId other = true_constant ? if_false : if_true;
  if (!constant || (*constant != 0 && *constant != 1) || !Is(other, kCompare)) return {};
  const bool keeps_sense = (*constant == 1) == true_constant.has_value();
  return builder_.Binary(*constant ? kOr : kAnd, keeps_sense ? condition : Invert(condition),
                         other);
}

//   c ? 5 : 4  =>  c + 4        c ? 8 : 0  =>  c << 3
ValueId Rules::SelectOfConstants(int64_t if_true, int64_t if_false) {
  const auto [predicate, tested, against] = Test::Of(function_, left());
  for (const bool outcome : {true, false}) {
    const int64_t base = outcome ? if_false : if_true;
    const uint64_t step = ZeroExtend(WrappingSub(outcome ? if_true : if_false, base), width());
    if (step != 1 && (base != 0 || !(std::has_single_bit(step) || step == LowMask(width())))) {
      continue;
    }
    const ValueId test =
        builder_.Compare(outcome ? predicate : Negated(predicate), tested, against);
    const ValueId scaled = builder_.Binary(kMul, builder_.Resize(test, type(), false), step);
    return builder_.Binary(kAdd, scaled, base);
  }
  return {};
}

ValueId Rules::ChangeSign() {
  if (const ValueId value = Unwrap(left(), kFloatNegate)) {
    return opcode() == kFloatNegate ? value : builder_.Unary(kFloatAbs, value);
  }
  // Widening comes last, where it may meet a narrowing or a comparison and go away.
  const ValueId narrow = Unwrap(left(), kFloatConvert);
  if (!narrow || function_.type(narrow) > type()) return {};
  return builder_.Convert(kFloatConvert, type(), builder_.Unary(opcode(), narrow));
}

ValueId Rules::FloatArithmetic() {
  const ValueId negated = Unwrap(right(), kFloatNegate);
  if (negated && opcode() == kFloatAdd) return builder_.Binary(kFloatSub, left(), negated);
  if (negated && opcode() == kFloatSub) return builder_.Binary(kFloatAdd, left(), negated);
  if (!IsConstant(right())) return {};
  const long double constant = function_.FloatValue(right());
  if (opcode() == kFloatAdd || opcode() == kFloatSub) {
    const bool is_identity = constant == 0 && std::signbit(constant) == (opcode() == kFloatAdd);
    return is_identity ? left() : ValueId();
  }
  if (constant == 1) return left();
  if (opcode() == kFloatMul) {
    return constant == 2 ? builder_.Binary(kFloatAdd, left(), left()) : ValueId();
  }
  // The reciprocal of a power of two is exact, if it is in range for every type.
  constexpr int kSafeExponent = 120;
  int exponent = 0;
  if (std::fabs(std::frexp(constant, &exponent)) != 0.5L || std::abs(exponent) > kSafeExponent) {
    return {};
  }
  return builder_.Binary(kFloatMul, left(), function_.Float(type(), 1 / constant));
}

}  // namespace huecc::ssa
