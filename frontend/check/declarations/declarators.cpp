// The types that declarators derive: pointers, arrays and functions (C17 6.7.6).
#include <ranges>

#include "frontend/check/declarations/declarations.h"
#include "frontend/check/expressions/expressions.h"

namespace huecc::frontend {
namespace {

class Declarators : CheckerPart {
 public:
  using CheckerPart::CheckerPart;

  TypeId Build(TypeId type, NodeId specifiers, NodeId declarator, DeclaratorSite site) {
    const AttributeList attributes = GatherAttributes(ast, specifiers, declarator);
    if (!attributes.empty()) type = ApplyBaseAttributes(context, type, attributes);
    // Among the specifiers, it is meant for what is pointed to.
    if (declarator && FindAttribute(ast, attributes, AttributeKind::kMayAlias)) {
      type = types.Alias(type, {});
      types.Edit(type).may_alias = true;
    }
    if (!declarator) return type;
    const auto derivations = ast[ast.Get<Declarator>(declarator).derivations];
    for (const NodeId node : derivations | std::views::reverse) {
      const bool is_outermost = node == derivations[0];
      if (ast.Is<PointerTo>(node)) {
        type = BuildPointer(node, type);
      } else if (ast.Is<ArrayOf>(node)) {
        type = BuildArray(node, type, site, is_outermost);
      } else {
        type =
            BuildFunction(node, type, is_outermost && site == DeclaratorSite::kFunctionDefinition);
      }
    }
    return attributes.empty() ? type : ApplyNoreturn(context, type, attributes);
  }

  TypeId DeclareParameter(DeclId id, TypeId specified, NodeId specifiers, NodeId declarator) {
    const uint32_t keywords = ast.Get<Specifiers>(specifiers).keywords;
    constexpr uint32_t kForbidden =
        (Specifier::kStorageClasses | Specifier::kFunctionSpecifiers) & ~Specifier::kRegister;
    if ((keywords & kForbidden) != 0) {
      report.Error(specifiers, "a parameter cannot be '%s'",
                   SpellSpecifiers(keywords & kForbidden));
    }
    TypeId type = Build(specified, specifiers, declarator, DeclaratorSite::kParameter);
    Decl& decl = unit.decls[id];
    decl.is_array_parameter = types.IsArray(type) && types[type].origin != types.va_list_type;
    if (types.IsArray(type)) {
      type = types.PointerTo(types.TargetOf(type)).With(QualifiersInBrackets(declarator));
    } else if (types.IsFunction(type)) {
      type = types.PointerTo(type);
    }
    decl.type = type;
    decl.storage = Storage::kAutomatic;
    decl.is_register = (keywords & Specifier::kRegister) != 0;
    decl.is_assigned = true;
    const AttributeList attributes = GatherAttributes(ast, specifiers, declarator);
    if (!attributes.empty()) ApplyAttributes(context, id, attributes);
    return type;
  }

 private:
  Qualifiers QualifiersInBrackets(NodeId declarator) const {
    if (!declarator) return 0;
    const auto derivations = ast[ast.Get<Declarator>(declarator).derivations];
    return derivations.empty() ? 0
                               : ast.Get<ArrayOf>(derivations[0]).keywords & Specifier::kQualifiers;
  }

  TypeId BuildPointer(NodeId node, TypeId target) {
    const auto [keywords, attributes] = ast.Get<PointerTo>(node);
    TypeId pointer = types.PointerTo(target);
    if (!ast[attributes].empty()) {
      pointer = MakeAttributedAlias(context, pointer, {}, ast[attributes]);
    }
    return keywords == 0 ? pointer : Qualify(context, pointer, keywords, node);
  }

  TypeId BuildArray(NodeId node, TypeId element, DeclaratorSite site, bool is_outermost) {
    const auto [keywords, length, is_star] = ast.Get<ArrayOf>(node);
    if (keywords != 0 && !(site == DeclaratorSite::kParameter && is_outermost)) {
      report.Error(node, "'%s' in brackets is allowed only in a parameter's outermost array",
                   SpellSpecifiers(keywords));
    }
    if (types.IsFunction(element)) {
      element = report.Error(node, "an array cannot hold functions, such as %s", element);
    } else if (!IsComplete(element)) {
      element = report.Error(node, "an array cannot hold the incomplete type %s", element);
    } else if (types.SizeOf(element) % types.AlignOf(element) != 0) {
      element = report.Error(
          node, "an array cannot hold %s, whose size is not a multiple of its alignment", element);
    } else if (types.IsRecord(element) && types.tags[types[element].tag].has_flexible_array) {
      report.Extension(node, "arrays of structs with a flexible array member");
    }
    if (length) return BuildSizedArray(length, element, site);
    if (!is_star) return types.IncompleteArrayOf(element);
    if (site != DeclaratorSite::kParameter)
      return report.Error(node, "'[*]' is allowed only in a prototype");
    context.sizes.push_back(node);  // so that a definition can refuse it
    return types.VariableArrayOf(element, {});
  }

  TypeId BuildSizedArray(NodeId length, TypeId element, DeclaratorSite site) {
    const Temporarily folding(context.folding, Folding::kRequired);
    const TypeId type = CheckValue(context, length);
    if (!types.IsInteger(type))
      return report.Error(length, "the size of an array must be an integer, not %s", type);
    const std::optional<Int128> count = KnownInteger(unit, length);
    if (!count) return BuildVariableArray(length, element);
    if (IntegerFormatOf(types[type]).IsNegative(*count)) {
      return report.Error(length, "the size of an array is negative");
    }
    if (static_cast<Uint128>(*count) >
        kMaxObjectSize / std::max<uint64_t>(types.SizeOf(element), 1)) {
      return report.Error(length, "the array is too large: the limit is 2^60 bytes");
    }
    if (*count == 0) report.Extension(length, "arrays of size zero");
    if (!Facts(length).is_integer_constant_expression &&
        (site == DeclaratorSite::kMember ||
         (!context.function.decl && site != DeclaratorSite::kParameter))) {
      report.Warn(WarningId::kPedantic, length,
                  "the size of the array is not an integer constant expression");
    }
    return types.ArrayOf(element, *count);
  }

  TypeId BuildVariableArray(NodeId length, TypeId element) {
    report.Needs(Standard::kC99, length, "variable length arrays");
    report.Warn(WarningId::kVla, length, "a variable length array is used");
    Convert(length, kUnsignedLongType);
    context.sizes.push_back(length);
    return types.VariableArrayOf(element, length);
  }

  TypeId BuildFunction(NodeId node, TypeId result, bool is_definition) {
    const auto [style, parameters] = ast.Get<FunctionOf>(node);
    if (types.IsArray(result) || types.IsFunction(result)) {
      result = report.Error(node, "a function cannot return %s, such as %s",
                            types.IsArray(result) ? "an array" : "a function", result);
    } else if ((result.qualifiers() & ~types[result].named_qualifiers & (kConst | kVolatile)) !=
               0) {
      report.Warn(WarningId::kIgnoredQualifiers, node,
                  "the qualifiers of the return type %s are ignored", result);
    }
    result = result.Unqualified().With(result.qualifiers() & kAtomic);
    if (style == FunctionOf::kOldStyle) {
      WarnAboutOldStyle(node, is_definition);
      return types.FunctionWithoutPrototype(result);
    }
    const size_t sizes = context.sizes.size();
    absl::InlinedVector<TypeId, 8> list;
    for (const NodeId parameter : ast[parameters]) {
      const TypeId type = BuildParameter(parameter);
      if (!types.IsVoid(type)) {
        list.push_back(type.Unqualified());
      } else if (!IsLoneVoid(parameter,
                             ast[parameters].size() == 1 && style != FunctionOf::kVariadic)) {
        list.emplace_back();
        unit.decls[ast.Get<Parameter>(parameter).decl].type = {};
      }
    }
    if (!is_definition) context.sizes.resize(sizes);
    return types.Function(result, list, style == FunctionOf::kVariadic);
  }

  void WarnAboutOldStyle(NodeId node, bool is_definition) {
    const bool has_names = !ast[ast.Get<FunctionOf>(node).parameters].empty();
    if (has_names && IsC23()) {
      report.Error(node, "parameters without types were removed in C23");
    } else if (has_names && !is_definition) {
      report.Warn(WarningId::kConstraint, node,
                  "parameter names without types in a function declaration");
    } else if (!is_definition) {
      report.Warn(WarningId::kStrictPrototypes, node,
                  "this function declaration is not a prototype");
    }
  }

  TypeId BuildParameter(NodeId node) {
    const auto [decl, specifiers, declarator] = ast.Get<Parameter>(node);
    return DeclareParameter(decl, BuildSpecifiedType(context, specifiers), specifiers, declarator);
  }

  bool IsLoneVoid(NodeId parameter, bool is_alone) {
    const Decl& decl = unit.decls[ast.Get<Parameter>(parameter).decl];
    if (decl.name) {
      report.Error(parameter, "the parameter %s has type 'void'", decl.name);
    } else if (!is_alone || decl.type.qualifiers() != 0 || decl.is_register) {
      report.Error(parameter, "'void' must be the only parameter, and unqualified");
    } else {
      return true;
    }
    return false;
  }
};

}  // namespace

TypeId BuildDeclaredType(Context& context, TypeId specified, NodeId specifiers, NodeId declarator,
                         DeclaratorSite site) {
  return Declarators(context).Build(specified, specifiers, declarator, site);
}

TypeId DeclareParameter(Context& context, DeclId decl, TypeId specified, NodeId specifiers,
                        NodeId declarator) {
  return Declarators(context).DeclareParameter(decl, specified, specifiers, declarator);
}

TypeId BuildTypeName(Context& context, NodeId type_name) {
  const Ast& ast = context.unit.ast;
  const auto [specifiers, declarator] = ast.Get<TypeName>(type_name);
  TypeId type = BuildSpecifiedType(context, specifiers);
  const auto attributes = ast[ast.Get<Specifiers>(specifiers).attributes];
  type = BuildDeclaredType(context, type, specifiers, declarator, DeclaratorSite::kObject);
  if (FindAttribute(ast, attributes, AttributeKind::kAligned)) {
    type = MakeAttributedAlias(context, type, {}, attributes);
  }
  return context.unit.facts[type_name].type = type;
}

TypeId CheckTypeName(Context& context, NodeId type_name) {
  const size_t start = context.sizes.size();
  RefuseStorageClass(context, type_name);
  const TypeId type = BuildTypeName(context, type_name);
  KeepSizes(context, type_name, start);
  return type;
}

void KeepSizes(Context& context, NodeId node, size_t start) {
  if (context.sizes.size() == start) return;
  const ListId list = context.unit.size_lists.Create(std::span(context.sizes).subspan(start));
  context.unit.facts[node].detail = list.start;
  context.sizes.resize(start);
}

}  // namespace huecc::frontend
