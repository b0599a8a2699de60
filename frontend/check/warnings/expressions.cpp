// Warnings about operators, conditions and discarded values.
#include "frontend/check/expressions/expressions.h"

#include "frontend/check/warnings/warnings.h"

namespace huecc::frontend {
namespace {

using Op = BinaryOperator;

// How far into an expression to look before giving it the benefit of the doubt.
constexpr int kMaxDepth = 8;

class ExpressionWarnings : CheckerPart {
 public:
  using CheckerPart::CheckerPart;

  void CheckBinary(NodeId node, Op op, NodeId left, NodeId right) {
    if (op >= Op::kShiftLeft && ast.Is<Binary>(node) &&
        (ast.Is<Binary>(left) || ast.Is<Binary>(right))) {
      CheckGrouping(op, left);
      CheckGrouping(op, right);
    }
    if (context.unevaluated != 0) return;
    if (IsComparison(op)) {
      CheckComparison(node, op, left, right);
    } else if (IsShift(op) && IsFolded(right)) {
      CheckShiftCount(node, left, right);
    } else if ((op == Op::kDivide || op == Op::kRemainder) && IsFolded(right) &&
               KnownInteger(unit, right) == 0) {
      report.Warn(WarningId::kDivByZero, node, "division by zero");
    }
  }

  void CheckCondition(NodeId node) {
    if (ast.Is<Assign>(node) && !ast.is_parenthesized(node) && !types.IsBool(TypeOf(node))) {
      report.Warn(
          WarningId::kParentheses, node,
          "an assignment is used as a condition; write '==' to compare, or add parentheses");
    } else if (ast.Is<Name>(node) && types.IsFunction(TypeOf(node)) && !IsFromMacro(node)) {
      const Decl& function = unit.decls[unit.DeclOf(node)];
      if (function.is_weak) return;
      report.Warn(WarningId::kAddress, node,
                  "the address of %s is always true; did you mean to call it?", function.name);
    }
  }

  void CheckDiscarded(NodeId node) {
    if (ast.Is<Call>(node)) return CheckDiscardedCall(node);
    if (Facts(node).has_side_effects || types.IsVoid(TypeOf(node)) || IsFromMacro(node) ||
        !report.IsEnabled(WarningId::kUnusedValue, node)) {
      return;
    }
    // What was folded may have had an effect in an arm that is not taken, or be a macro's result.
    if (IsFolded(node) && !ast.Is<Literal>(node)) return;
    report.Warn(WarningId::kUnusedValue, node, "the statement has no effect");
  }

  void CheckReturned(NodeId node) {
    while (ast.Is<Cast>(node)) node = ast.Get<Cast>(node).operand;
    if (ast.Is<Unary>(node) && ast.Get<Unary>(node).op == UnaryOperator::kAddressOf) {
      node = ast.Get<Unary>(node).operand;
      if (ast.Is<Subscript>(node) && types.IsArray(TypeOf(ast.Get<Subscript>(node).base))) {
        node = ast.Get<Subscript>(node).base;
      }
    } else if (!types.IsArray(TypeOf(node))) {
      return;
    }
    const DeclId variable = VariableOf(unit, node);
    if (variable && unit.decls[variable].storage == Storage::kAutomatic) {
      report.Warn(WarningId::kReturnLocalAddr, node,
                  "the function returns the address of its local variable %s",
                  unit.decls[variable].name);
    }
  }

 private:
  bool IsFromMacro(NodeId node) const {
    const Ast::Extent& extent = ast.extent(node);
    return SourceManager::IsInMacro(extent.location) || SourceManager::IsInMacro(extent.first) ||
           SourceManager::IsInMacro(extent.last);
  }

  // Precedences that people get wrong.
  void CheckGrouping(Op outer, NodeId operand) {
    if (!ast.Is<Binary>(operand) || ast.is_parenthesized(operand)) return;
    const Op inner = ast.Get<Binary>(operand).op;
    const bool is_additive = inner == Op::kAdd || inner == Op::kSubtract;
    const bool is_bitwise = outer >= Op::kAnd && outer <= Op::kOr;
    const bool is_suspect =
        (outer == Op::kLogicalOr && inner == Op::kLogicalAnd) || (IsShift(outer) && is_additive) ||
        (is_bitwise &&
         (is_additive || IsComparison(inner) || (inner >= Op::kAnd && inner < outer))) ||
        (IsComparison(outer) && IsComparison(inner));
    if (is_suspect && !IsFolded(operand)) {
      report.Warn(WarningId::kParentheses, operand,
                  "'%s' is applied before '%s' here; add parentheses to say so", Spelling(inner),
                  Spelling(outer));
    }
  }

  void CheckShiftCount(NodeId node, NodeId left, NodeId right) {
    const Int128 count = KnownInteger(unit, right).value_or(0);
    if (count < 0) {
      report.Warn(WarningId::kShiftCountNegative, node, "the shift count is negative");
    } else if (count != 0 && count >= types[Converted(left)].width) {
      report.Warn(WarningId::kShiftCountOverflow, node,
                  "the shift count is not less than the width of %s", Converted(left));
    }
  }

  void CheckComparison(NodeId node, Op op, NodeId left, NodeId right) {
    const TypeId common = Converted(left);
    if (types.IsPointer(common)) {
      const bool compares_string =
          (ast.Is<String>(left) && !IsFolded(right)) || (ast.Is<String>(right) && !IsFolded(left));
      if (compares_string && !IsFromMacro(node)) {
        report.Warn(WarningId::kAddress, node,
                    "this compares the address of a string literal, not its text");
      }
      return;
    }
    if (!types.IsInteger(common) || types[common].is_signed ||
        !report.IsEnabled(WarningId::kSignCompare, node))
      return;
    const bool is_left_signed = types[TypeOf(left)].is_signed;
    const NodeId signed_operand = is_left_signed ? left : right;
    const NodeId other = is_left_signed ? right : left;
    if (!MayBeNegative(signed_operand, 0) || types[TypeOf(other)].is_signed) return;
    // Equality comes out the same either way if the unsigned operand has no top bit.
    if ((op == Op::kEqual || op == Op::kNotEqual) && FitsAsSigned(other, types[common].width))
      return;
    report.Warn(WarningId::kSignCompare, node,
                "comparison of integers of different signedness: %s and %s",
                TypeOf(left).Unqualified(), TypeOf(right).Unqualified());
  }

  bool FitsAsSigned(NodeId node, unsigned width) const {
    if (const Number* value = unit.FoldedValueOf(node))
      return static_cast<Uint128>(value->integer) >> (width - 1) == 0;
    if (ast.Is<Cast>(node)) {
      const NodeId operand = ast.Get<Cast>(node).operand;
      return types[TypeOf(operand)].width < width && !MayBeNegative(operand, 0);
    }
    if (!ast.Is<Binary>(node)) return IsConstVariable(node);
    const auto [op, left, right] = ast.Get<Binary>(node);
    return op == Op::kAnd && ((IsFolded(left) && FitsAsSigned(left, width)) ||
                              (IsFolded(right) && FitsAsSigned(right, width)));
  }

  // When it optimizes, gcc looks at the initializer.
  bool IsConstVariable(NodeId node) const {
    return ast.Is<Name>(node) && TypeOf(node).Has(kConst) &&
           unit.InitializerOf(unit.DeclOf(node)) != nullptr && LoadConstant(unit, node);
  }

  bool MayBeNegative(NodeId node, int depth) const {
    if (!types[TypeOf(node)].is_signed || depth > kMaxDepth || IsConstVariable(node)) return false;
    if (const Number* value = unit.FoldedValueOf(node)) return value->integer < 0;
    const auto may = [&](NodeId operand) { return MayBeNegative(operand, depth + 1); };
    switch (ast.kind(node)) {
      case NodeKind::kBinary: {
        const auto [op, left, right] = ast.Get<Binary>(node);
        if (op == Op::kComma) return may(right);
        if (op == Op::kAnd) return may(left) && may(right);
        if (op == Op::kRemainder || IsShift(op)) return may(left);
        return op < Op::kLess && (op == Op::kSubtract || may(left) || may(right));
      }
      case NodeKind::kConditional: {
        const auto [condition, then, otherwise] = ast.Get<Conditional>(node);
        const std::optional<bool> truth = KnownTruth(context, condition);
        return (truth != false && may(then ? then : condition)) ||
               (truth != true && may(otherwise));
      }
      case NodeKind::kCast: {
        const NodeId operand = ast.Get<Cast>(node).operand;
        return !types.IsInteger(TypeOf(operand)) || may(operand) ||
               (!types[TypeOf(operand)].is_signed &&
                types[TypeOf(operand)].width >= types[TypeOf(node)].width);
      }
      case NodeKind::kAssign: return may(ast.Get<Assign>(node).value);
      case NodeKind::kUnary: return ast.Get<Unary>(node).op != UnaryOperator::kNot;
      case NodeKind::kCall: return unit.BuiltinOf(node) == Builtin::kNone && !CallsAbs(node);
      case NodeKind::kName:
      case NodeKind::kMemberAccess:
      case NodeKind::kSubscript: return true;
      default: return false;
    }
  }

  bool CallsAbs(NodeId call) const {
    const NodeId callee = ast.Get<Call>(call).callee;
    return ast.Is<Name>(callee) &&
           unit.names[unit.decls[unit.DeclOf(callee)].name].ends_with("abs");
  }

  void CheckDiscardedCall(NodeId node) {
    const NodeId callee = ast.Get<Call>(node).callee;
    if (!ast.Is<Name>(callee) || types.IsVoid(TypeOf(node)) || context.unevaluated != 0) return;
    const Decl& function = unit.decls[unit.DeclOf(callee)];
    if (function.must_use_result || function.is_nodiscard) {
      report.Warn(WarningId::kUnusedResult, node,
                  "the result of %s is ignored, but is declared to matter", function.name);
    }
  }
};

}  // namespace

void WarnAboutBinary(Context& context, NodeId node, BinaryOperator op, NodeId left, NodeId right) {
  ExpressionWarnings(context).CheckBinary(node, op, left, right);
}
void WarnAboutCondition(Context& context, NodeId condition) {
  ExpressionWarnings(context).CheckCondition(condition);
}
void WarnIfResultUnused(Context& context, NodeId expression) {
  ExpressionWarnings(context).CheckDiscarded(expression);
}
void WarnIfLocalAddress(Context& context, NodeId returned) {
  ExpressionWarnings(context).CheckReturned(returned);
}

}  // namespace huecc::frontend
