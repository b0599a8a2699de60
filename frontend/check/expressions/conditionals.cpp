// Checks the expressions that choose among others: ?: at run time, and _Generic and
// __builtin_choose_expr at compile time.
#include "frontend/check/declarations/declarations.h"
#include "frontend/check/expressions/expressions.h"
#include "frontend/check/warnings/warnings.h"

namespace huecc::frontend {
namespace {

class Conditionals : CheckerPart {
 public:
  using CheckerPart::CheckerPart;

  // C17 6.5.15.
  TypeId CheckConditional(NodeId node) {
    const auto [condition, then, otherwise] = ast.Get<Conditional>(node);
    CheckCondition(context, condition);
    NoteBranch(context);
    const std::optional<bool> truth = KnownTruth(context, condition);
    const NodeId first = then ? then : condition;
    if (then) CheckArm(then, truth == false);
    CheckArm(otherwise, truth == true);
    for (const NodeId operand : {condition, first, otherwise}) InheritEffects(node, operand);
    if (!types.IsScalar(Converted(condition)) || !Converted(first) || !Converted(otherwise))
      return {};

    const TypeId type = CommonTypeOfArms(node, first, otherwise);
    if (!type) {
      return report.Error(node, "the arms of '?:' have the incompatible types %s and %s",
                          Converted(first), Converted(otherwise));
    }
    Convert(first, type);
    Facts(node).type = Convert(otherwise, type);
    if (truth) FoldConditional(context, node);
    return type;
  }

  // C17 6.5.1.1.
  TypeId CheckGeneric(NodeId node) {
    const auto [control, associations] = ast.Get<Generic>(node);
    const TypeId type = ControllingType(control);
    NodeId selected, fallback;
    std::vector<NodeId> earlier;
    for (const NodeId association : ast[associations]) {
      const NodeId type_name = ast.Get<Association>(association).type_name;
      if (!type_name) {
        if (fallback) report.Error(association, "'_Generic' has a second 'default'");
        fallback = association;
      } else if (CheckAssociatedType(type_name, earlier) &&
                 types.AreCompatible(type, TypeOf(type_name))) {
        selected = association;
      }
    }
    if (!selected) selected = fallback;
    for (const NodeId association : ast[associations]) {
      CheckChoice(ast.Get<Association>(association).value, association == selected);
    }
    if (!selected || !type)
      return report.Error(control, "'_Generic' has no association for %s", type);
    return Select(node, ast.Get<Association>(selected).value);
  }

  TypeId CheckChoose(NodeId node) {
    const auto [condition, then, otherwise] = ast.Get<Choose>(node);
    const auto truth = CheckIntegerConstant(context, condition, "the condition");
    CheckChoice(then, truth != 0);
    CheckChoice(otherwise, truth == 0);
    return truth ? Select(node, *truth != 0 ? then : otherwise) : TypeId();
  }

 private:
  void CheckArm(NodeId arm, bool is_dead) {
    const Temporarily unevaluated(context.unevaluated, context.unevaluated + (is_dead ? 1 : 0));
    CheckValue(context, arm);
  }

  TypeId CommonTypeOfArms(NodeId node, NodeId first, NodeId second) {
    const TypeId a = Converted(first);
    const TypeId b = Converted(second);
    if (types.IsArithmetic(a) && types.IsArithmetic(b)) {
      return types.CommonType(PromotedTypeOf(unit, first), PromotedTypeOf(unit, second));
    }
    if (types.IsVoid(a) || types.IsVoid(b)) {
      if (types.IsVoid(a) != types.IsVoid(b)) report.Extension(node, "'?:' with only one void arm");
      return kVoidType;
    }
    if (types.IsPointer(a) && IsNullPointerConstant(unit, second)) return a;
    if (types.IsPointer(b) && IsNullPointerConstant(unit, first)) return b;
    if (types.IsPointer(a) && types.IsPointer(b)) return CommonPointer(node, a, b);
    if ((types.IsPointer(a) && types.IsInteger(b)) || (types.IsInteger(a) && types.IsPointer(b))) {
      report.Warn(WarningId::kIntConversion, node,
                  "the arms of '?:' mix a pointer and an integer: %s and %s", a, b);
      return types.IsPointer(a) ? a : b;
    }
    return types.AreCompatible(a, b) ? a : TypeId();
  }

  TypeId CommonPointer(NodeId node, TypeId a, TypeId b) {
    if (a == b) return a;
    const TypeId first = types.TargetOf(a).Unqualified();
    const TypeId second = types.TargetOf(b).Unqualified();
    const Qualifiers qualifiers = types.TargetOf(a).qualifiers() | types.TargetOf(b).qualifiers();
    if (types.AreCompatible(first, second)) {
      return types.PointerTo(types.Composite(first, second).With(qualifiers));
    }
    if (!types.IsVoid(first) && !types.IsVoid(second)) {
      report.Warn(WarningId::kIncompatiblePointerTypes, node,
                  "the arms of '?:' have the incompatible pointer types %s and %s", a, b);
    } else if (types.IsFunction(first) || types.IsFunction(second)) {
      report.Extension(node, "'?:' between a function pointer and 'void *'");
    }
    return types.PointerTo(kVoidType.With(qualifiers & ~kAtomic));
  }

  TypeId ControllingType(NodeId control) {
    const TypeId type = CheckUnevaluated(context, control);
    if (ast.Is<TypeName>(control)) {
      report.Extension(control, "a type as the operand of '_Generic'");
      return type;
    }
    if (types.IsArray(type)) return types.PointerTo(types.TargetOf(type));
    return types.IsFunction(type) ? types.PointerTo(type) : type.Unqualified();
  }

  bool CheckAssociatedType(NodeId type_name, std::vector<NodeId>& earlier) {
    const TypeId type = CheckTypeName(context, type_name);
    if (!type) return true;
    if (!IsComplete(type) || types[type].is_variably_modified) {
      report.Error(type_name, "an association needs a complete type of constant size, not %s",
                   type);
      return false;
    }
    for (const NodeId other : earlier) {
      if (!types.AreCompatible(type, TypeOf(other))) continue;
      report.Error(type_name, "'_Generic' has two associations for %s", type);
      report.Note(other, "the first is here");
      return false;
    }
    earlier.push_back(type_name);
    return true;
  }

  void CheckChoice(NodeId choice, bool is_selected) {
    if (is_selected) {
      CheckExpression(context, choice);
    } else {
      CheckUnevaluated(context, choice);
    }
  }

  TypeId Select(NodeId node, NodeId choice) {
    Convert(choice, unit.ValueTypeOf(choice));
    Facts(node) = Facts(choice);
    Facts(node).detail = choice.index();
    return TypeOf(choice);
  }
};

}  // namespace

TypeId CheckConditional(Context& context, NodeId node) {
  return Conditionals(context).CheckConditional(node);
}
TypeId CheckGeneric(Context& context, NodeId node) {
  return Conditionals(context).CheckGeneric(node);
}
TypeId CheckChoose(Context& context, NodeId node) {
  return Conditionals(context).CheckChoose(node);
}

}  // namespace huecc::frontend
