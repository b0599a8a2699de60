// The type that declaration specifiers give (C17 6.7.2 and 6.7.3).
#include <algorithm>
#include <bit>

#include "frontend/check/declarations/declarations.h"
#include "frontend/check/expressions/expressions.h"
#include "frontend/check/warnings/warnings.h"

namespace huecc::frontend {
namespace {

using S = Specifier;

// For keywords without _Complex. Gives the error type if they make no type.
TypeId RealTypeOf(uint32_t keywords) {
  const uint32_t sign = keywords & (S::kSigned | S::kUnsigned);
  const auto integer = [&](TypeId signed_type, TypeId unsigned_type) {
    return sign == S::kUnsigned         ? unsigned_type
           : (sign & S::kUnsigned) != 0 ? TypeId()
                                        : signed_type;
  };
  const auto signless = [&](TypeId type) { return sign == 0 ? type : TypeId(); };
  switch (keywords & ~sign) {
    case 0:
    case S::kInt: return integer(kIntType, kUnsignedType);
    case S::kChar: return sign == 0 ? kCharType : integer(kSignedCharType, kUnsignedCharType);
    case S::kShort:
    case S::kShort | S::kInt: return integer(kShortType, kUnsignedShortType);
    case S::kLong:
    case S::kLong | S::kInt: return integer(kLongType, kUnsignedLongType);
    case S::kLong | S::kSecondLong:
    case S::kLong | S::kSecondLong | S::kInt: return integer(kLongLongType, kUnsignedLongLongType);
    case S::kInt128: return integer(kInt128Type, kUnsignedInt128Type);
    case S::kVoid: return signless(kVoidType);
    case S::kBool: return signless(kBoolType);
    case S::kFloat: return signless(kFloatType);
    case S::kDouble: return signless(kDoubleType);
    case S::kLong | S::kDouble: return signless(kLongDoubleType);
    case S::kFloat128: return signless(kFloat128Type);
    default: return {};
  }
}

// With typedefs, a few lines can make a type that takes for ever to compare with another.
constexpr int kMaxTypeParts = 10000;

// Counts down from `budget`, and stops below zero.
int CountParts(const Types& types, TypeId type, int budget) {
  for (; type && budget >= 0; type = types[type].target, --budget) {
    for (const TypeId parameter : types.ParametersOf(type))
      budget = CountParts(types, parameter, budget - 1);
  }
  return budget;
}

class SpecifiedTypes : CheckerPart {
 public:
  using CheckerPart::CheckerPart;

  TypeId Build(NodeId node) {
    const Specifiers specifiers = ast.Get<Specifiers>(node);
    const uint32_t keywords = specifiers.keywords & S::kTypes;
    if ((keywords & S::kInvalid) != 0) return {};
    TypeId type;
    if (!specifiers.type) {
      type = BuildFromKeywords(node, keywords);
    } else if (ast.Is<BitIntSpecifier>(specifiers.type)) {
      type = BuildBitInt(node, specifiers.type, keywords);
    } else {
      type = BuildNamed(specifiers.type);
      if (keywords != 0) {
        return report.Error(node, "'%s' cannot be combined with %s", SpellSpecifiers(keywords),
                            type);
      }
    }
    return Qualify(type, specifiers.keywords, node);
  }

  TypeId Qualify(TypeId type, uint32_t keywords, NodeId where) {
    Qualifiers qualifiers = keywords & S::kQualifiers;
    if (qualifiers == 0 || !type) return type;
    if ((qualifiers & kAtomic) != 0 && (types.IsArray(type) || types.IsFunction(type))) {
      return report.Error(where, "'_Atomic' cannot be applied to %s", type);
    }
    if ((qualifiers & kRestrict) != 0 && !MayBeRestricted(type)) {
      report.Error(where, "'restrict' needs a pointer to an object, not %s", type);
      qualifiers &= ~kRestrict;
    }
    if (!types.IsFunction(type)) return type.With(qualifiers);
    report.Extension(where, "qualified function types");
    return type;
  }

 private:
  bool MayBeRestricted(TypeId type) const {
    while (types.IsArray(type)) type = types.TargetOf(type);
    return types.IsPointer(type) && !types.IsFunction(types.TargetOf(type));
  }

  TypeId BuildFromKeywords(NodeId node, uint32_t keywords) {
    if (keywords == 0) ReportImplicitInt(node);
    if (keywords == S::kAutoType)
      return report.Error(node, "'__auto_type' needs a variable with an initializer");
    const bool is_complex = (keywords & S::kComplex) != 0;
    const TypeId real = keywords == S::kComplex ? kDoubleType : RealTypeOf(keywords & ~S::kComplex);
    if (!real || (is_complex && (real == kVoidType || real == kBoolType))) {
      return report.Error(node, "'%s' is not a type", SpellSpecifiers(keywords));
    }
    if (!is_complex) return real;
    if (!types.IsFloating(real)) report.Extension(node, "complex integers");
    if (keywords == S::kComplex) report.Extension(node, "'_Complex' without 'float' or 'double'");
    return types.ComplexOf(real);
  }

  void ReportImplicitInt(NodeId node) {
    // Empty specifiers end before they begin, so there is no range to underline.
    const SourceLocation location = ast.location(node);
    if (IsC23()) {
      report.Error(location, "the declaration has no type");
    } else if (context.language.AtLeast(Standard::kC99)) {
      report.Warn(WarningId::kImplicitInt, location, "the type is missing, and defaults to 'int'");
    }
  }

  TypeId BuildBitInt(NodeId node, NodeId specifier, uint32_t keywords) {
    const NodeId argument = ast.Get<BitIntSpecifier>(specifier).width;
    const auto width = CheckIntegerConstant(context, argument, "the width of '_BitInt'");
    if (keywords != 0 && keywords != S::kSigned && keywords != S::kUnsigned) {
      return report.Error(node, "'%s' cannot be combined with '_BitInt'",
                          SpellSpecifiers(keywords));
    }
    if (!width) return {};
    const bool is_signed = keywords != S::kUnsigned;
    const int minimum = is_signed ? 2 : 1;
    if (*width > 128)
      return report.Error(argument, "'_BitInt' wider than 128 bits is not supported");
    if (*width < minimum)
      return report.Error(argument, "the width of this '_BitInt' must be at least %s", minimum);
    return types.BitInt(*width, is_signed);
  }

  TypeId BuildNamed(NodeId node) {
    switch (ast.kind(node)) {
      case NodeKind::kTypedefName: return UseTypedef(node);
      case NodeKind::kTagReference: return ReferToTag(context, node);
      case NodeKind::kRecordDefinition: return DefineRecord(context, node);
      case NodeKind::kEnumDefinition: return DefineEnum(context, node);
      case NodeKind::kTypeof: return BuildTypeof(node);
      default: return BuildAtomic(node);
    }
  }

  TypeId UseTypedef(NodeId node) {
    const DeclId id = ast.Get<TypedefName>(node).decl;
    Decl& decl = unit.decls[id];
    decl.is_referenced = true;
    if (decl.is_deprecated || decl.is_unavailable) WarnIfDeprecated(context, node, id);
    return decl.type;
  }

  TypeId BuildTypeof(NodeId node) {
    const auto [operand, is_unqualified] = ast.Get<Typeof>(node);
    const bool is_type = ast.Is<TypeName>(operand);
    const TypeId type = is_type ? BuildInnerTypeName(operand) : CheckUnevaluated(context, operand);
    if (BitFieldOf(unit, operand) != nullptr)
      return report.Error(node, "cannot apply 'typeof' to a bit-field");
    if (!is_type && types[type].is_variably_modified) {
      Convert(operand, kVoidType);
      context.sizes.push_back(node);
    }
    return LimitComplexity(context, is_unqualified ? type.Unqualified() : type, node);
  }

  TypeId BuildAtomic(NodeId node) {
    const TypeId type = BuildInnerTypeName(ast.Get<AtomicSpecifier>(node).type_name);
    if (type.qualifiers() != 0)
      return report.Error(node, "'_Atomic' cannot be applied to the qualified type %s", type);
    return Qualify(type, S::kAtomic, node);
  }

  TypeId BuildInnerTypeName(NodeId type_name) {
    RefuseStorageClass(context, type_name);
    return BuildTypeName(context, type_name);
  }
};

}  // namespace

TypeId BuildSpecifiedType(Context& context, NodeId specifiers) {
  return SpecifiedTypes(context).Build(specifiers);
}

TypeId Qualify(Context& context, TypeId type, uint32_t keywords, NodeId where) {
  return SpecifiedTypes(context).Qualify(type, keywords, where);
}

TypeId LimitComplexity(Context& context, TypeId type, NodeId where) {
  if (CountParts(context.unit.types, type, kMaxTypeParts) >= 0) return type;
  return context.report.Error(where, "the type is made of more than the limit of %s others",
                              kMaxTypeParts);
}

void RefuseStorageClass(Context& context, NodeId type_name) {
  const Ast& ast = context.unit.ast;
  const Specifiers specifiers = ast.Get<Specifiers>(ast.Get<TypeName>(type_name).specifiers);
  if (const uint32_t wrong = specifiers.keywords & (S::kStorageClasses | S::kFunctionSpecifiers)) {
    context.report.Error(type_name, "'%s' is not allowed in a type name", SpellSpecifiers(wrong));
  }
  if (const NodeId alignment =
          FindAttribute(ast, ast[specifiers.attributes], AttributeKind::kAlignas)) {
    context.report.Error(alignment, "'_Alignas' is not allowed in a type name");
  }
}

}  // namespace huecc::frontend
