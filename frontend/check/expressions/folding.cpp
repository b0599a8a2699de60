// Constant expressions (C17 6.6). An operator is folded as soon as it is checked, from the values
// of its operands, so no expression is ever walked twice.
#include <cmath>
#include <complex>
#include <utility>

#include "frontend/check/expressions/expressions.h"

namespace huecc::frontend {
namespace {

using Op = BinaryOperator;
using MaybeConstant = std::optional<Constant>;

Constant Truth(bool value) { return {.real = {value ? 1 : 0}}; }

template <typename T>
bool Compare(Op op, T left, T right) {
  switch (op) {
    case Op::kLess: return left < right;
    case Op::kGreater: return left > right;
    case Op::kLessEqual: return left <= right;
    case Op::kGreaterEqual: return left >= right;
    case Op::kEqual: return left == right;
    default: return left != right;
  }
}

IntegerOperation IntegerOperationOf(Op op) {
  using enum IntegerOperation;
  constexpr IntegerOperation kOperations[] = {kMultiply,  kDivide,     kRemainder, kAdd, kSubtract,
                                              kShiftLeft, kShiftRight, kAnd,       kXor, kOr};
  return kOperations[std::to_underlying(op)];
}

FloatOperation FloatOperationOf(Op op) {
  return op == Op::kAdd        ? FloatOperation::kAdd
         : op == Op::kSubtract ? FloatOperation::kSubtract
         : op == Op::kMultiply ? FloatOperation::kMultiply
                               : FloatOperation::kDivide;
}

class Folder : CheckerPart {
 public:
  using CheckerPart::CheckerPart;

  void FoldUnary(NodeId node) {
    const auto [op, operand] = ast.Get<Unary>(node);
    if (op == UnaryOperator::kNot) {
      if (const auto truth = KnownTruth(context, operand)) Set(node, Truth(!*truth), {operand});
      return;
    }
    MaybeConstant value = KnownValue(unit, operand);
    if (!value) return;
    const bool is_complex = types.IsComplex(Converted(operand));
    const Type& part = PartOf(Converted(operand));
    if (op == UnaryOperator::kImaginary) {
      value->real = value->imaginary;
    } else if (op == UnaryOperator::kComplement && !is_complex) {
      value->real.integer = IntegerFormatOf(part).Wrap(~value->real.integer);
    } else if (op == UnaryOperator::kNegate || op == UnaryOperator::kComplement) {
      if (op == UnaryOperator::kNegate) value->real = Negate(node, part, value->real);
      if (is_complex) value->imaginary = Negate(node, part, value->imaginary);
    }
    Set(node, *value, {operand});
  }

  void FoldBinary(NodeId node) {
    const auto [op, left, right] = ast.Get<Binary>(node);
    if (op == Op::kComma) return;
    if (IsLogical(op)) return FoldLogical(node, op, left, right);
    if (types.IsPointer(Converted(left)) || types.IsPointer(Converted(right))) {
      return FoldPointers(node, op, left, right);
    }
    if (!IsFolded(left) || !IsFolded(right)) return;
    const MaybeConstant a = KnownValue(unit, left);
    const MaybeConstant b = KnownValue(unit, right);
    if (!a || !b) return;
    const Type& part = PartOf(Converted(left));
    MaybeConstant result;
    if (types.IsComplex(Converted(left)) || types.IsComplex(Converted(right))) {
      result = OperateOnComplex(node, op, part, *a, *b);
    } else if (IsComparison(op)) {
      result = Truth(CompareNumbers(op, part, a->real, b->real));
    } else if (const auto number = Operate(node, op, part, a->real, b->real)) {
      result = {*number};
    }
    if (result) Set(node, *result, {left, right});
  }

  void FoldConditional(NodeId node) {
    const auto [condition, then, otherwise] = ast.Get<Conditional>(node);
    const NodeId first = then ? then : condition;
    const MaybeConstant value =
        KnownValue(unit, *KnownTruth(context, condition) ? first : otherwise);
    if (value) Set(node, *value, {condition, first, otherwise});
  }

  void FoldCast(NodeId node) {
    const NodeId operand = ast.Get<Cast>(node).operand;
    if (Facts(node).has_side_effects && !IsFolded(operand)) return;
    if (!unit.SizesOf(ast.Get<Cast>(node).type_name).empty()) return;
    MaybeConstant value = KnownValue(unit, operand);
    // The traditional offsetof is the address of a member of a struct at address 0.
    if (!value && types.IsPointer(unit.ValueTypeOf(operand)) && types.IsInteger(TypeOf(node))) {
      value = EvaluateAddress(operand);
    }
    if (!value || value->kind != Constant::Kind::kNumber) return;
    const bool is_strict =
        Facts(operand).is_integer_constant_expression || ast.Is<Literal>(operand);
    SetConstant(context, node, *value, is_strict);
  }

 private:
  bool IsRequired() const { return context.folding != Folding::kWhereSafe; }
  const Type& PartOf(TypeId type) const {
    return types[types.IsComplex(type) ? types.TargetOf(type) : type];
  }

  // Only an initializer may read const pointers, or assume that an object's address is not null.
  MaybeConstant EvaluateAddress(NodeId operand) const {
    if (context.folding == Folding::kInitializer) return EvaluateConstant(unit, operand);
    const bool may_be_constant = !Facts(operand).is_lvalue || types.IsArray(TypeOf(operand));
    return may_be_constant && !types.IsBool(Converted(operand)) ? EvaluateConstant(unit, operand)
                                                                : std::nullopt;
  }

  void Set(NodeId node, const Constant& value, std::initializer_list<NodeId> operands) {
    bool is_strict = true;
    for (const NodeId operand : operands)
      is_strict &= Facts(operand).is_integer_constant_expression;
    SetConstant(context, node, value, is_strict);
  }

  void FoldLogical(NodeId node, Op op, NodeId left, NodeId right) {
    std::optional<bool> truth = KnownTruth(context, left);
    if (truth == (op == Op::kLogicalAnd)) truth = KnownTruth(context, right);
    if (truth) Set(node, Truth(*truth), {left, right});
  }

  // Folds what gives an integer: the difference or the order of two addresses in one object.
  void FoldPointers(NodeId node, Op op, NodeId left, NodeId right) {
    if (!IsRequired() || !types.IsInteger(TypeOf(node))) return;
    if (op == Op::kSubtract) {
      const MaybeConstant difference = EvaluateConstant(unit, node);
      if (difference && difference->kind == Constant::Kind::kNumber) {
        SetConstant(context, node, *difference, false);
      }
      return;
    }
    const MaybeConstant a = EvaluateAddress(left);
    const MaybeConstant b = EvaluateAddress(right);
    if (!a || !b) return;
    if (a->kind == b->kind && a->decl == b->decl && a->string == b->string &&
        a->label == b->label) {
      SetConstant(context, node, Truth(Compare(op, a->real.integer, b->real.integer)), false);
    } else if ((op == Op::kEqual || op == Op::kNotEqual) && !MayBeAnywhere(*a) &&
               !MayBeAnywhere(*b)) {
      SetConstant(context, node, Truth(op == Op::kNotEqual), false);
    }
  }

  bool MayBeAnywhere(const Constant& address) const {
    if (address.kind == Constant::Kind::kNumber) return address.real.integer != 0;
    return IsWeakAddress(unit, address);
  }

  static bool CompareNumbers(Op op, const Type& type, Number a, Number b) {
    if (type.kind == TypeKind::kFloating) return Compare(op, a.floating, b.floating);
    return type.is_signed ? Compare(op, a.integer, b.integer)
                          : Compare<Uint128>(op, a.integer, b.integer);
  }

  Number Negate(NodeId node, const Type& type, Number number) {
    if (type.kind != TypeKind::kFloating) return *Operate(node, Op::kSubtract, type, {}, number);
    number.floating = -number.floating;
    return number;
  }

  std::optional<Number> Operate(NodeId node, Op op, const Type& type, Number a, Number b) {
    if (type.kind == TypeKind::kFloating) return OperateOnFloats(op, type, a.floating, b.floating);
    const auto [value, fault] =
        Calculate(IntegerOperationOf(op), IntegerFormatOf(type), a.integer, b.integer);
    if (fault == ArithmeticFault::kDivisionByZero) return {};
    if (fault == ArithmeticFault::kShiftCount && (!IsRequired() || b.integer < 0)) return {};
    if (fault == ArithmeticFault::kOverflow && type.is_signed && !IsShift(op) &&
        context.unevaluated == 0 && !context.language.wrapv) {
      report.Warn(WarningId::kOverflow, node, "integer overflow in an expression of type %s",
                  TypeOf(node));
    }
    return Number{static_cast<Int128>(value)};
  }

  // What would raise an exception or depend on the rounding mode is left to run time if it can be.
  std::optional<Number> OperateOnFloats(Op op, const Type& type, long double a, long double b) {
    if (type.width == 128 || (context.language.rounding_math && !IsRequired())) return {};
    Number result;
    result.floating = Calculate(FloatOperationOf(op), FloatFormatOf(type), a, b);
    if (!std::isfinite(result.floating) && !IsRequired()) return {};
    if (std::isnan(result.floating) && !std::isnan(a) && !std::isnan(b)) {
      result.floating = std::fabs(result.floating);  // as gcc has it; the processor's is negative
    }
    return result;
  }

  MaybeConstant OperateOnComplex(NodeId node, Op op, const Type& part, Constant a, Constant b) {
    if (IsComparison(op)) {
      const bool is_equal = CompareNumbers(Op::kEqual, part, a.real, b.real) &&
                            CompareNumbers(Op::kEqual, part, a.imaginary, b.imaginary);
      return Truth(is_equal == (op == Op::kEqual));
    }
    bool is_known = true;
    const auto apply = [&](Op each, Number x, Number y) {
      const std::optional<Number> result = Operate(node, each, part, x, y);
      is_known &= result.has_value();
      return result.value_or(Number());
    };
    const bool is_left_real = !types.IsComplex(Converted(ast.Get<Binary>(node).left));
    const bool is_right_real = !types.IsComplex(Converted(ast.Get<Binary>(node).right));
    Constant result;
    // A real operand has no imaginary zero, whose sign or product with infinity would show.
    if (op == Op::kAdd || op == Op::kSubtract) {
      result.real = apply(op, a.real, b.real);
      result.imaginary = is_right_real    ? a.imaginary
                         : !is_left_real  ? apply(op, a.imaginary, b.imaginary)
                         : op == Op::kAdd ? b.imaginary
                                          : Negate(node, part, b.imaginary);
    } else if (is_right_real) {
      result = {apply(op, a.real, b.real), apply(op, a.imaginary, b.real)};
    } else if (is_left_real && op == Op::kMultiply) {
      result = {apply(op, a.real, b.real), apply(op, a.real, b.imaginary)};
    } else if (part.kind == TypeKind::kFloating) {
      return IsRequired() ? MultiplyOrDivide(op, part, a, b) : MaybeConstant();
    } else {
      // (a * b) or (a * conj(b)) / |b|^2
      const auto times = [&](Number x, Number y) { return apply(Op::kMultiply, x, y); };
      if (op == Op::kDivide) b.imaginary = Negate(node, part, b.imaginary);
      result = {apply(Op::kSubtract, times(a.real, b.real), times(a.imaginary, b.imaginary)),
                apply(Op::kAdd, times(a.real, b.imaginary), times(a.imaginary, b.real))};
      if (op == Op::kDivide) {
        const Number norm = apply(Op::kAdd, times(b.real, b.real), times(b.imaginary, b.imaginary));
        result = {apply(op, result.real, norm), apply(op, result.imaginary, norm)};
      }
    }
    return is_known ? result : MaybeConstant();
  }

  static Constant MultiplyOrDivide(Op op, const Type& part, const Constant& a, const Constant& b) {
    const std::complex x(a.real.floating, a.imaginary.floating);
    const std::complex y(b.real.floating, b.imaginary.floating);
    const std::complex z = op == Op::kMultiply ? x * y : x / y;
    Constant result;
    result.real.floating = Round(FloatFormatOf(part), z.real());
    result.imaginary.floating = Round(FloatFormatOf(part), z.imag());
    return result;
  }
};

}  // namespace

void SetConstant(Context& context, NodeId node, const Constant& value, bool is_strictly_constant) {
  TranslationUnit& unit = context.unit;
  NodeFacts& facts = unit.facts[node];
  facts.constant = unit.numbers.Add(value.real);
  if (unit.types.IsComplex(facts.type)) unit.numbers.Add(value.imaginary);
  facts.is_integer_constant_expression = is_strictly_constant && unit.types.IsInteger(facts.type);
  facts.has_side_effects = false;
}

void SetInteger(Context& context, NodeId node, Int128 value) {
  SetConstant(context, node, {.real = {value}}, true);
}

MaybeConstant KnownValue(const TranslationUnit& unit, NodeId operand) {
  return unit.FoldedValueOf(operand) != nullptr ? EvaluateConstant(unit, operand) : std::nullopt;
}

std::optional<Int128> KnownInteger(const TranslationUnit& unit, NodeId operand) {
  const Number* number = unit.FoldedValueOf(operand);
  if (number == nullptr || !unit.types.IsInteger(unit.ConvertedTypeOf(operand))) return {};
  if (unit.ConvertedTypeOf(operand) == unit.TypeOf(operand)) return number->integer;
  const MaybeConstant value = EvaluateConstant(unit, operand);
  return value ? std::optional(value->real.integer) : std::nullopt;
}

std::optional<bool> KnownTruth(const Context& context, NodeId operand) {
  const TranslationUnit& unit = context.unit;
  const TypeId type = unit.ValueTypeOf(operand);
  if (const Number* number = unit.FoldedValueOf(operand)) {
    return !IsZero(unit.types, {number[0], unit.types.IsComplex(type) ? number[1] : Number()},
                   type);
  }
  if (context.folding != Folding::kInitializer || !unit.types.IsPointer(type)) return {};
  const MaybeConstant address = EvaluateConstant(unit, operand);
  if (!address || IsWeakAddress(unit, *address)) return {};
  return address->kind != Constant::Kind::kNumber || address->real.integer != 0;
}

void FoldUnary(Context& context, NodeId node) { Folder(context).FoldUnary(node); }
void FoldBinary(Context& context, NodeId node) { Folder(context).FoldBinary(node); }
void FoldConditional(Context& context, NodeId node) { Folder(context).FoldConditional(node); }
void FoldCast(Context& context, NodeId node) { Folder(context).FoldCast(node); }

}  // namespace huecc::frontend
