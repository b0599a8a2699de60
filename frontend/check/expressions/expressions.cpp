// Checks an expression by its kind, and the kinds that ask about types: sizeof and its relatives.
#include "frontend/check/expressions/expressions.h"

#include <algorithm>

#include "frontend/check/declarations/declarations.h"
#include "frontend/check/statements/statements.h"
#include "frontend/check/warnings/warnings.h"

namespace huecc::frontend {
namespace {

class Expressions : CheckerPart {
 public:
  using CheckerPart::CheckerPart;

  TypeId Check(NodeId node) {
    switch (ast.kind(node)) {
      case NodeKind::kLiteral: return CheckLiteral(node);
      case NodeKind::kString: return CheckString(node);
      case NodeKind::kName: return CheckName(context, node);
      case NodeKind::kUnary: return CheckUnary(context, node);
      case NodeKind::kBinary: return CheckBinary(context, node);
      case NodeKind::kAssign: return CheckAssign(context, node);
      case NodeKind::kCompoundAssign: return CheckCompoundAssign(context, node);
      case NodeKind::kConditional: return CheckConditional(context, node);
      case NodeKind::kCast: return CheckCast(context, node);
      case NodeKind::kSubscript: return CheckSubscript(context, node);
      case NodeKind::kMemberAccess: return CheckMemberAccess(context, node);
      case NodeKind::kCall: return CheckCall(context, node);
      case NodeKind::kStatementExpression: return CheckStatementExpression(context, node);
      case NodeKind::kGeneric: return CheckGeneric(context, node);
      case NodeKind::kChoose: return CheckChoose(context, node);
      default: return CheckRarer(node);
    }
  }

 private:
  [[gnu::noinline]] TypeId CheckRarer(NodeId node) {
    switch (ast.kind(node)) {
      case NodeKind::kSizeof: return CheckSizeof(node);
      case NodeKind::kAlignof: return CheckAlignof(node);
      case NodeKind::kCompoundLiteral: return CheckCompoundLiteral(node);
      case NodeKind::kLabelAddress: return CheckLabelAddress(node);
      case NodeKind::kVaArg: return CheckVaArg(node);
      case NodeKind::kOffsetof: return CheckOffsetof(node);
      case NodeKind::kTypesCompatible: return CheckTypesCompatible(node);
      case NodeKind::kConvertVector: return CheckConvertVector(node);
      default: return {};
    }
  }

  TypeId CheckLiteral(NodeId node) {
    const auto [value, bits] = ast.Get<Literal>(node);
    Facts(node).constant = value;
    Facts(node).is_integer_constant_expression = types.IsInteger(TypeId::FromBits(bits));
    return TypeId::FromBits(bits);
  }

  TypeId CheckString(NodeId node) {
    const auto [bytes, bits] = ast.Get<String>(node);
    const TypeId element = TypeId::FromBits(bits);
    Facts(node).is_lvalue = true;
    return types.ArrayOf(element, unit.strings[bytes].size() / types.SizeOf(element));
  }

  TypeId IntegerResult(NodeId node, TypeId type, Int128 value) {
    Facts(node).type = type;
    SetInteger(context, node, value);
    return type;
  }

  // Returns the operand's type, or the error type if it has no size or alignment.
  TypeId CheckMeasured(NodeId node, NodeId operand, std::string_view keyword) {
    const TypeId type = CheckUnevaluated(context, operand);
    if (types.IsVoid(type) || types.IsFunction(type)) {
      report.Warn(WarningId::kPointerArith, node, "'%s' is applied to %s", keyword, type);
    } else if (!IsComplete(type)) {
      return report.Error(node, "cannot apply '%s' to the incomplete type %s", keyword, type);
    } else if (type && BitFieldOf(unit, operand) != nullptr) {
      return report.Error(node, "cannot apply '%s' to a bit-field", keyword);
    }
    return type;
  }

  TypeId CheckSizeof(NodeId node) {
    const NodeId operand = ast.Get<Sizeof>(node).operand;
    const TypeId type = CheckMeasured(node, operand, "sizeof");
    if (!type) return {};
    if (ast.Is<Name>(operand) && unit.decls[unit.DeclOf(operand)].is_array_parameter) {
      report.Warn(WarningId::kSizeofArrayArgument, node,
                  "'sizeof' of the array parameter %s gives the size of %s",
                  unit.decls[unit.DeclOf(operand)].name, type);
    }
    if (!types[type].is_variable_length)
      return IntegerResult(node, kUnsignedLongType, types.SizeOf(type));
    Convert(operand, kVoidType);
    Facts(node).has_side_effects = ast.Is<TypeName>(operand) || Facts(operand).has_side_effects;
    return kUnsignedLongType;
  }

  // Of a variable or a member, GNU C gives the alignment that it really has.
  TypeId CheckAlignof(NodeId node) {
    const NodeId operand = ast.Get<Alignof>(node).operand;
    const TypeId type = CheckMeasured(node, operand, "_Alignof");
    if (!type) return {};
    uint32_t alignment = types.AlignOf(type);
    if (ast.Is<Name>(operand)) alignment = unit.AlignOf(unit.DeclOf(operand));
    if (ast.Is<MemberAccess>(operand)) alignment = unit.MemberOf(operand).alignment;
    return IntegerResult(node, kUnsignedLongType, alignment);
  }

  TypeId CheckCompoundLiteral(NodeId node) {
    const auto [object, type_name, initializer] = ast.Get<CompoundLiteral>(node);
    const uint32_t keywords = ast.Get<Specifiers>(ast.Get<TypeName>(type_name).specifiers).keywords;
    const size_t sizes = context.sizes.size();
    TypeId type = BuildTypeName(context, type_name);
    KeepSizes(context, type_name, sizes);
    if ((keywords & Specifier::kStorageClasses) != 0) {
      report.Needs(Standard::kC23, node, "storage classes in compound literals");
    }
    if ((keywords & (Specifier::kTypedef | Specifier::kExtern | Specifier::kAuto)) != 0) {
      type = report.Error(type_name, "a compound literal cannot have this storage class");
    } else if (types[type].is_variable_length) {
      type = report.Error(type_name, "a compound literal cannot be a variable length array");
    } else if (!IsComplete(type) && !types.IsArray(type)) {
      type = report.Error(type_name, "a compound literal cannot have the incomplete type %s", type);
    }
    Decl& decl = unit.decls[object];
    const bool is_static = !context.function.decl || (keywords & Specifier::kStatic) != 0;
    decl.is_constexpr = (keywords & Specifier::kConstexpr) != 0;
    decl.is_register = (keywords & Specifier::kRegister) != 0;
    decl.type = decl.is_constexpr ? type.With(kConst) : type;
    decl.storage = (keywords & Specifier::kThreadLocal) != 0 ? Storage::kThread
                   : is_static                               ? Storage::kStatic
                                                             : Storage::kAutomatic;
    decl.definition = Definition::kFull;
    const AttributeList attributes =
        GatherAttributes(ast, ast.Get<TypeName>(type_name).specifiers, {});
    if (const uint32_t alignment = RequestedAlignment(context, attributes, type)) {
      EditAttributes(unit, object).alignment = alignment;
    }
    Initialize(context, object, initializer);
    if (is_static) unit.definitions.push_back(object);
    Facts(node).is_lvalue = true;
    Facts(node).has_side_effects = std::ranges::any_of(
        unit.ItemsOf(*unit.InitializerOf(object)),
        [&](const InitializerItem& item) { return unit.HasSideEffects(item.value); });
    return decl.type;
  }

  TypeId CheckLabelAddress(NodeId node) {
    const LabelId label = ast.Get<LabelAddress>(node).label;
    if (!std::exchange(unit.labels[label].is_address_taken, true)) {
      context.function.address_taken_labels.push_back(label);
    }
    return kVoidPointerType;
  }

  TypeId CheckVaArg(NodeId node) {
    const auto [list, type_name] = ast.Get<VaArg>(node);
    const TypeId list_type = CheckValue(context, list);
    const TypeId type = CheckTypeName(context, type_name).Unqualified();
    Facts(node).has_side_effects = true;
    if (!types.AreCompatible(list_type, types.PointerTo(types.TargetOf(types.va_list_type)))) {
      return report.Error(list, "the first argument of 'va_arg' has type %s, not 'va_list'",
                          list_type);
    }
    if (!IsComplete(type) || types.IsArray(type)) {
      return report.Error(type_name, "'va_arg' cannot fetch a value of type %s", type);
    }
    const TypeId promoted = types.PromoteArgument(type);
    if (types.SizeOf(promoted) != types.SizeOf(type)) {
      report.Warn(WarningId::kVarargs, type_name, "%s is promoted to %s when passed through '...'",
                  type, promoted);
    }
    return type;
  }

  TypeId CheckOffsetof(NodeId node) {
    const auto [type_name, designators] = ast.Get<Offsetof>(node);
    TypeId type = CheckTypeName(context, type_name);
    uint64_t offset = 0;
    bool is_constant = true;
    for (const NodeId designator : ast[designators]) {
      if (ast.Is<MemberDesignator>(designator)) {
        type = StepToMember(designator, type);
        if (type) offset += unit.MemberOf(designator).offset;
        continue;
      }
      const NodeId index = ast.Get<IndexDesignator>(designator).first;
      type = StepToElement(designator, type);
      const std::optional<Int128> position = KnownInteger(unit, index);
      is_constant &= position.has_value();
      offset += static_cast<uint64_t>(position.value_or(0)) * types.SizeOf(type);
      InheritEffects(node, index);
    }
    if (!type) return {};
    return is_constant ? IntegerResult(node, kUnsignedLongType, offset) : kUnsignedLongType;
  }

  TypeId StepToMember(NodeId designator, TypeId record) {
    const MemberId member =
        FindMember(context, record, ast.Get<MemberDesignator>(designator).member, designator);
    if (!member) return {};
    if (types.members[member].is_bit_field) {
      return report.Error(designator, "cannot take the offset of the bit-field %s",
                          types.members[member].name);
    }
    Facts(designator).detail = member.index();
    return Facts(designator).type = types.members[member].type;
  }

  TypeId StepToElement(NodeId designator, TypeId array) {
    const auto [index, last] = ast.Get<IndexDesignator>(designator);
    const TypeId index_type = CheckValue(context, index);
    if (!types.IsArray(array)) return report.Error(designator, "%s is not an array", array);
    if (!types.IsInteger(index_type) || last) {
      return report.Error(index, "an index must be one integer; this has type %s", index_type);
    }
    Convert(index, kLongType);
    return Facts(designator).type = types.TargetOf(array);
  }

  TypeId CheckTypesCompatible(NodeId node) {
    const auto [first, second] = ast.Get<TypesCompatible>(node);
    const TypeId a = CheckTypeName(context, first).Unqualified();
    const TypeId b = CheckTypeName(context, second).Unqualified();
    return a && b ? IntegerResult(node, kIntType, types.AreCompatible(a, b) ? 1 : 0) : TypeId();
  }

  TypeId CheckConvertVector(NodeId node) {
    const auto [operand, type_name] = ast.Get<ConvertVector>(node);
    const TypeId from = CheckValue(context, operand);
    const TypeId to = CheckTypeName(context, type_name).Unqualified();
    InheritEffects(node, operand);
    if (types.IsVector(from) && types.IsVector(to) && types[from].length == types[to].length)
      return to;
    return report.Error(node, "%s and %s are not vectors of one length", from, to);
  }
};

}  // namespace

TypeId CheckExpression(Context& context, NodeId node) {
  const TypeId type = Expressions(context).Check(node);
  NodeFacts& facts = context.unit.facts[node];
  if (!type) facts.constant = {};
  return facts.type = type;
}

TypeId CheckValue(Context& context, NodeId node) {
  CheckExpression(context, node);
  return UseValue(context, node);
}

TypeId CheckUnevaluated(Context& context, NodeId expression_or_type_name) {
  const Temporarily unevaluated(context.unevaluated, context.unevaluated + 1);
  const Temporarily folding(context.folding, Folding::kWhereSafe);
  return context.unit.ast.Is<TypeName>(expression_or_type_name)
             ? CheckTypeName(context, expression_or_type_name)
             : CheckExpression(context, expression_or_type_name);
}

void CheckCondition(Context& context, NodeId node) {
  const TypeId type = CheckValue(context, node);
  if (!context.unit.types.IsScalar(type)) {
    context.report.Error(node, "a condition must be a number or a pointer, not %s", type);
    return;
  }
  WarnAboutCondition(context, node);
}

std::optional<Int128> CheckIntegerConstant(Context& context, NodeId node, std::string_view what) {
  const Temporarily folding(context.folding, Folding::kRequired);
  const TypeId type = CheckValue(context, node);
  if (!context.unit.types.IsInteger(type)) {
    context.report.Error(node, "%s must be an integer constant, but has type %s", what, type);
    return {};
  }
  const std::optional<Int128> value = KnownInteger(context.unit, node);
  if (!value) {
    context.report.Error(node, "%s is not an integer constant", what);
  } else if (!context.unit.facts[node].is_integer_constant_expression) {
    context.report.Warn(WarningId::kPedantic, node, "%s is not an integer constant expression",
                        what);
  }
  return value;
}

}  // namespace huecc::frontend
