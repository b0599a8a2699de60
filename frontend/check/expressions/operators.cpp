// Checks the unary, binary and assignment operators (C17 6.5.3 to 6.5.17).
#include "frontend/check/expressions/expressions.h"
#include "frontend/check/warnings/warnings.h"

namespace huecc::frontend {
namespace {

using Op = BinaryOperator;

bool NeedsIntegers(Op op) {
  return op == Op::kRemainder || (op >= Op::kShiftLeft && op <= Op::kOr);
}
bool IsEquality(Op op) { return op == Op::kEqual || op == Op::kNotEqual; }

class Operators : CheckerPart {
 public:
  using CheckerPart::CheckerPart;

  TypeId CheckUnary(NodeId node) {
    const auto [op, operand] = ast.Get<Unary>(node);
    switch (op) {
      case UnaryOperator::kAddressOf: return CheckAddressOf(context, node, operand);
      case UnaryOperator::kDereference: return CheckDereference(context, node, operand);
      case UnaryOperator::kPreIncrement:
      case UnaryOperator::kPostIncrement: return CheckStep(node, operand, "increment");
      case UnaryOperator::kPreDecrement:
      case UnaryOperator::kPostDecrement: return CheckStep(node, operand, "decrement");
      case UnaryOperator::kReal:
      case UnaryOperator::kImaginary: Facts(node).type = CheckPart(node, op, operand); break;
      default: Facts(node).type = CheckArithmeticUnary(node, op, operand);
    }
    InheritEffects(node, operand);
    if (TypeOf(node)) FoldUnary(context, node);
    return TypeOf(node);
  }

  // Walks down the left operands by a loop, since generated code has sums of any length.
  TypeId CheckBinary(NodeId node) {
    std::vector<NodeId>& chain = context.chain;
    const size_t start = chain.size();
    NodeId leftmost = node;
    for (; ast.Is<Binary>(leftmost); leftmost = ast.Get<Binary>(leftmost).left) {
      chain.push_back(leftmost);
    }
    CheckExpression(context, leftmost);
    while (chain.size() > start) {
      const NodeId link = chain.back();
      chain.pop_back();
      FinishBinary(link);
    }
    return TypeOf(node);
  }

  TypeId CheckAssign(NodeId node) {
    const auto [target, value] = ast.Get<Assign>(node);
    // Being assigned to is not being read, unless the assignment's value is used.
    Decl* named = ast.Is<Name>(target) && node == context.discarded
                      ? &unit.decls[ast.Get<Name>(target).decl]
                      : nullptr;
    const bool was_read = named != nullptr && named->is_read;
    const TypeId type = CheckExpression(context, target).Unqualified();
    if (named != nullptr) named->is_read = was_read;
    CheckValue(context, value);
    Facts(node).has_side_effects = true;
    if (context.function.tracks_initialization) NoteAssignment(context, target);
    if (!RequireModifiable(context, target, "assign to")) return {};
    ConvertAsIfByAssignment(context, value, type, {Purpose::kAssignment});
    return type;
  }

  TypeId CheckCompoundAssign(NodeId node) {
    const auto [op, target, value] = ast.Get<CompoundAssign>(node);
    CheckExpression(context, target);
    const TypeId value_type = CheckValue(context, value);
    Facts(node).has_side_effects = true;
    if (!RequireModifiable(context, target, "assign to") || !value_type) return {};
    const TypeId type = UseValue(context, target);
    const TypeId result = Operate(node, op, target, value);
    if (!result) return {};
    if (types.IsPointer(value_type) || types.IsVector(result) != types.IsVector(type)) {
      return report.Error(node, "invalid operands to '%s=': %s and %s", Spelling(op), type,
                          value_type);
    }
    WarnAboutBinary(context, node, op, target, value);
    Facts(node).detail = result.bits();
    return Convert(target, type);
  }

  bool RequireSteppable(NodeId where, TypeId pointer) {
    const TypeId target = types.TargetOf(pointer);
    if (IsComplete(target)) return true;
    if (types.IsVoid(target) || types.IsFunction(target)) {
      report.Warn(WarningId::kPointerArith, where, "arithmetic on a pointer of type %s", pointer);
      return true;
    }
    report.Error(where, "arithmetic on a pointer to the incomplete type %s", target);
    return false;
  }

 private:
  TypeId ElementOf(TypeId type) const { return types.IsVector(type) ? types.TargetOf(type) : type; }

  TypeId CheckArithmeticUnary(NodeId node, UnaryOperator op, NodeId operand) {
    const TypeId type = CheckValue(context, operand);
    const bool is_complement = op == UnaryOperator::kComplement;
    if (op == UnaryOperator::kNot) {
      if (types.IsScalar(type)) return kIntType;
    } else if (is_complement && types.IsComplex(type)) {
      report.Extension(node, "'~' for the complex conjugate");
      return type;
    } else if (is_complement ? types.IsInteger(ElementOf(type))
                             : types.IsArithmetic(ElementOf(type))) {
      return Convert(operand, PromotedTypeOf(unit, operand));
    }
    return report.Error(node, "invalid operand to unary '%s': %s", Spelling(op), type);
  }

  TypeId CheckPart(NodeId node, UnaryOperator op, NodeId operand) {
    const TypeId type = CheckExpression(context, operand);
    if (!types.IsArithmetic(type)) {
      return report.Error(node, "invalid operand to '%s': %s", Spelling(op), type);
    }
    Convert(operand, type);
    const bool exists = types.IsComplex(type) || op == UnaryOperator::kReal;
    Facts(node).is_lvalue = Facts(operand).is_lvalue && exists;
    return types.IsComplex(type) ? types.TargetOf(type).With(type.qualifiers() & ~kAtomic) : type;
  }

  TypeId CheckStep(NodeId node, NodeId operand, std::string_view action) {
    CheckExpression(context, operand);
    Facts(node).has_side_effects = true;
    if (!RequireModifiable(context, operand, action)) return {};
    const TypeId type = UseValue(context, operand);
    TypeId operation = type;
    if (types.IsReal(type)) {
      operation = types.CommonType(PromotedTypeOf(unit, operand), kIntType);
    } else if (types.IsPointer(type)) {
      if (!RequireSteppable(node, type)) return {};
    } else if (types.IsComplex(type)) {
      report.Extension(node, "'++' and '--' on complex numbers");
    } else if (!types.IsVector(type)) {
      return report.Error(node, "cannot %s a value of type %s", action, type);
    }
    Facts(node).detail = operation.bits();
    return type;
  }

  // The left operand has been checked.
  void FinishBinary(NodeId node) {
    const auto [op, left, right] = ast.Get<Binary>(node);
    const TypeId left_type = UseValue(context, left);
    const bool is_skipped = IsLogical(op) && KnownTruth(context, left) == (op == Op::kLogicalOr);
    if (IsLogical(op)) NoteBranch(context);
    context.unevaluated += is_skipped ? 1 : 0;
    const TypeId right_type = CheckValue(context, right);
    context.unevaluated -= is_skipped ? 1 : 0;
    InheritEffects(node, left);
    InheritEffects(node, right);
    if (!left_type || !right_type) return;
    Facts(node).type = Operate(node, op, left, right);
    if (!TypeOf(node)) return;
    WarnAboutBinary(context, node, op, left, right);
    if (IsFolded(left) || context.folding != Folding::kWhereSafe) FoldBinary(context, node);
  }

  // Converts the operands, and returns the type of the result.
  TypeId Operate(NodeId node, Op op, NodeId left, NodeId right) {
    const TypeId a = Converted(left);
    const TypeId b = Converted(right);
    const uint32_t errors = report.error_count();
    TypeId result;
    if (op == Op::kComma) {
      result = b;
    } else if (IsLogical(op)) {
      if (types.IsScalar(a) && types.IsScalar(b)) result = kIntType;
    } else if (types.IsArithmetic(a) && types.IsArithmetic(b)) {
      result = OperateOnNumbers(op, left, right);
    } else if (types.IsVector(a) || types.IsVector(b)) {
      result = OperateOnVectors(op, left, right);
    } else if (IsComparison(op)) {
      result = ComparePointers(node, op, left, right);
    } else if (op == Op::kAdd || op == Op::kSubtract) {
      result = OperateOnPointers(node, op, left, right);
    }
    if (result || report.error_count() != errors) return result;
    return report.Error(node, "invalid operands to binary '%s': %s and %s", Spelling(op), a, b);
  }

  TypeId OperateOnNumbers(Op op, NodeId left, NodeId right) {
    const TypeId a = PromotedTypeOf(unit, left);
    const TypeId b = PromotedTypeOf(unit, right);
    if (NeedsIntegers(op) && !(types.IsInteger(a) && types.IsInteger(b))) return {};
    if (IsShift(op)) {
      Convert(right, b);
      return Convert(left, a);
    }
    const TypeId common = a == b ? a : types.CommonType(a, b);
    const bool is_complex = types.IsComplex(common);
    if (is_complex && IsComparison(op) && !IsEquality(op)) return {};
    Convert(left, is_complex && !types.IsComplex(a) ? types.TargetOf(common) : common);
    Convert(right, is_complex && !types.IsComplex(b) ? types.TargetOf(common) : common);
    return IsComparison(op) ? kIntType : common;
  }

  TypeId OperateOnVectors(Op op, NodeId left, NodeId right) {
    const bool is_left = types.IsVector(Converted(left));
    const TypeId vector = Converted(is_left ? left : right);
    const TypeId other = Converted(is_left ? right : left);
    const TypeId element = types.TargetOf(vector);
    if (NeedsIntegers(op) && !types.IsInteger(element)) return {};
    const bool fits =
        types.IsVector(other)
            ? types.SizeOf(other) == types.SizeOf(vector) &&
                  types[other].length == types[vector].length &&
                  types.kind(types.TargetOf(other)) == types.kind(element)
            : types.IsInteger(other) || (types.IsFloating(other) && types.IsFloating(element));
    if (!fits) return {};
    Convert(left, vector);
    Convert(right, vector);
    if (!IsComparison(op)) return vector;
    return types.VectorOf(Types::IntegerOfSize(types.SizeOf(element), true), types[vector].length);
  }

  TypeId OperateOnPointers(NodeId node, Op op, NodeId left, NodeId right) {
    if (op == Op::kAdd && types.IsInteger(Converted(left))) std::swap(left, right);
    const TypeId pointer = Converted(left);
    const TypeId other = Converted(right);
    if (!types.IsPointer(pointer)) return {};
    if (types.IsInteger(other)) {
      Convert(right, kLongType);
      return RequireSteppable(node, pointer) ? pointer : TypeId();
    }
    if (op == Op::kAdd || !types.IsPointer(other) || !HaveCompatibleTargets(pointer, other))
      return {};
    return RequireSteppable(node, pointer) ? kLongType : TypeId();
  }

  bool HaveCompatibleTargets(TypeId a, TypeId b) const {
    return types.AreCompatible(types.TargetOf(a).Unqualified(), types.TargetOf(b).Unqualified());
  }

  TypeId ComparePointers(NodeId node, Op op, NodeId left, NodeId right) {
    if (!types.IsPointer(Converted(left)) &&
        (types.IsPointer(Converted(right)) || types.IsInteger(Converted(left)))) {
      std::swap(left, right);
    }
    const TypeId pointer = Converted(left);
    const TypeId other = Converted(right);
    const bool is_null = IsNullPointerConstant(unit, right);
    if (!types.IsPointer(pointer) || types.kind(other) == TypeKind::kNullptr) {
      const bool is_pointer = types.IsPointer(pointer) || types.kind(pointer) == TypeKind::kNullptr;
      if (!is_pointer || !is_null || !IsEquality(op)) return {};
      Convert(left, kVoidPointerType);
      Convert(right, kVoidPointerType);
    } else if (types.IsInteger(other)) {
      if (!is_null) {
        report.Warn(WarningId::kConstraint, node,
                    "comparison between the pointer %s and the integer %s", pointer, other);
      } else if (!IsEquality(op)) {
        report.Extension(node, "ordered comparisons of a pointer with zero");
      }
      Convert(right, pointer);
    } else if (!types.IsPointer(other)) {
      return {};
    } else if (!is_null && !IsNullPointerConstant(unit, left)) {
      WarnIfDistinct(node, op, pointer, other);
    }
    return kIntType;
  }

  void WarnIfDistinct(NodeId node, Op op, TypeId a, TypeId b) {
    const bool has_void = types.IsVoid(types.TargetOf(a)) || types.IsVoid(types.TargetOf(b));
    const bool has_function =
        types.IsFunction(types.TargetOf(a)) || types.IsFunction(types.TargetOf(b));
    if (HaveCompatibleTargets(a, b)) {
      if (has_function && !IsEquality(op))
        report.Extension(node, "ordered comparisons of function pointers");
    } else if (!has_void || !IsEquality(op)) {
      report.Warn(WarningId::kCompareDistinctPointerTypes, node,
                  "comparison of the distinct pointer types %s and %s lacks a cast", a, b);
    } else if (has_function) {
      report.Extension(node, "comparing a function pointer with 'void *'");
    }
  }
};

}  // namespace

TypeId CheckUnary(Context& context, NodeId node) { return Operators(context).CheckUnary(node); }
TypeId CheckBinary(Context& context, NodeId node) { return Operators(context).CheckBinary(node); }
TypeId CheckAssign(Context& context, NodeId node) { return Operators(context).CheckAssign(node); }
TypeId CheckCompoundAssign(Context& context, NodeId node) {
  return Operators(context).CheckCompoundAssign(node);
}
bool RequireSteppable(Context& context, NodeId where, TypeId pointer) {
  return Operators(context).RequireSteppable(where, pointer);
}

}  // namespace huecc::frontend
