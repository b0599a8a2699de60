// Which types convert to which: as if by assignment (C17 6.5.16.1), and by a cast (6.5.4).
#include <algorithm>

#include "frontend/check/declarations/declarations.h"
#include "frontend/check/expressions/expressions.h"

namespace huecc::frontend {
namespace {

constexpr Qualifiers kDroppable = kConst | kVolatile | kRestrict;

class Conversions : CheckerPart {
 public:
  using CheckerPart::CheckerPart;

  void Assign(NodeId value, TypeId target, Purpose purpose) {
    const TypeId source = Converted(value);
    target = target.Unqualified();
    if (!source || !target) {
      Facts(value).constant = {};
      Convert(value, {});
      return;
    }
    if (types.IsArithmetic(source) && types.IsArithmetic(target)) {
      if (IsFolded(value) && types[target].width < types[source].width)
        WarnIfChanged(value, target);
    } else if (!Allows(value, source, target, purpose)) {
      target =
          report.Error(value, "%s: cannot convert %s to %s", Describe(purpose), source, target);
    }
    Convert(value, target);
  }

  TypeId CheckCast(NodeId node) {
    const auto [type_name, operand] = ast.Get<Cast>(node);
    const TypeId target = CheckTypeName(context, type_name).Unqualified();
    // `(void)x` is how a program says that it means not to use x.
    const Temporarily unevaluated(
        context.unevaluated,
        context.unevaluated + (types.IsVoid(target) && ast.Is<Name>(operand) ? 1 : 0));
    const TypeId source = CheckValue(context, operand);
    InheritEffects(node, operand);
    Facts(node).has_side_effects |= !unit.SizesOf(type_name).empty();
    if (!source || !target) return {};
    if (!AllowsCast(node, operand, source, target)) {
      return report.Error(node, "cannot cast %s to %s", source, target);
    }
    Facts(node).type = Convert(operand, target);
    FoldCast(context, node);
    return target;
  }

 private:
  std::string Describe(Purpose purpose) const {
    constexpr const char* kNames[] = {"assignment", "initialization", "return"};
    if (purpose.kind != Purpose::kArgument) return kNames[purpose.kind];
    const std::string text = "argument " + std::to_string(purpose.position);
    return purpose.callee ? text + " of '" + std::string(unit.names[purpose.callee]) + "'" : text;
  }

  void WarnIfChanged(NodeId value, TypeId target) {
    const TypeId source = Converted(value);
    if (types.kind(target) != TypeKind::kInteger || !types.IsInteger(source)) return;
    const Uint128 number = KnownInteger(unit, value).value_or(0);
    const IntegerFormat from = IntegerFormatOf(types[source]);
    const unsigned width = types[target].width;
    if (IntegerFormat{width, true}.CanRepresent(number, from) ||
        IntegerFormat{width, false}.CanRepresent(number, from) || context.unevaluated != 0) {
      return;
    }
    report.Warn(WarningId::kOverflow, value, "conversion from %s to %s changes the value to %s",
                source, target, static_cast<int64_t>(IntegerFormatOf(types[target]).Wrap(number)));
  }

  // May warn, as gcc does for what old programs are full of.
  bool Allows(NodeId value, TypeId source, TypeId target, Purpose purpose) {
    const bool is_nullptr = types.kind(source) == TypeKind::kNullptr;
    switch (types.kind(target)) {
      case TypeKind::kPointer:
        if (IsNullPointerConstant(unit, value)) return true;
        if (types.IsPointer(source)) return CheckPointers(value, source, target, purpose), true;
        return types.IsInteger(source) && WarnOfIntegerAndPointer(value, target, purpose);
      case TypeKind::kBool: return types.IsPointer(source) || is_nullptr;
      case TypeKind::kInteger:
        return types.IsPointer(source) && WarnOfIntegerAndPointer(value, target, purpose);
      case TypeKind::kNullptr: return IsNullPointerConstant(unit, value);
      case TypeKind::kVector: return types.IsVector(source) && AreAlikeVectors(source, target);
      case TypeKind::kStruct:
      case TypeKind::kUnion:
        return types.AreCompatible(source, target) ||
               (purpose.kind == Purpose::kArgument && types[target].is_transparent &&
                FitsTransparentUnion(value, target));
      default: return false;
    }
  }

  bool AreAlikeVectors(TypeId a, TypeId b) const {
    return types.SizeOf(a) == types.SizeOf(b) && types[a].length == types[b].length &&
           types.kind(types.TargetOf(a)) == types.kind(types.TargetOf(b));
  }

  bool WarnOfIntegerAndPointer(NodeId value, TypeId target, Purpose purpose) {
    report.Warn(WarningId::kIntConversion, value, "%s makes %s without a cast: %s from %s",
                Describe(purpose),
                types.IsPointer(target) ? "a pointer from an integer" : "an integer from a pointer",
                target, Converted(value));
    return true;
  }

  // _Atomic makes another type, unlike the other qualifiers.
  static TypeId Bare(TypeId type) { return type.Unqualified().With(type.qualifiers() & kAtomic); }

  bool DiffersOnlyInSign(TypeId a, TypeId b) const {
    return types.kind(a) == TypeKind::kInteger && types.kind(b) == TypeKind::kInteger &&
           types[a].rank == types[b].rank && a.Has(kAtomic) == b.Has(kAtomic) &&
           !(types.IsEnum(a) && types.IsEnum(b));
  }

  void CheckPointers(NodeId value, TypeId source, TypeId target, Purpose purpose) {
    if (source == target) return;
    const TypeId from = types.TargetOf(source);
    const TypeId to = types.TargetOf(target);
    if (types.IsVoid(from) || types.IsVoid(to)) {
      if (types.IsFunction(from) || types.IsFunction(to)) {
        return report.Extension(value, "converting between a function pointer and 'void *'");
      }
    } else if (!types.AreCompatible(Bare(from), Bare(to))) {
      if (!DiffersOnlyInSign(from, to)) {
        return report.Warn(WarningId::kIncompatiblePointerTypes, value,
                           "%s converts %s to the incompatible pointer type %s", Describe(purpose),
                           source, target);
      }
      if ((from.qualifiers() & ~to.qualifiers()) == 0) {
        report.Warn(WarningId::kPointerSign, value,
                    "%s: the targets of %s and %s differ in signedness", Describe(purpose), source,
                    target);
      }
    }
    const Qualifiers lost = from.qualifiers() & ~to.qualifiers() & kDroppable;
    if (lost != 0 && !types.IsFunction(from)) {
      report.Warn(WarningId::kDiscardedQualifiers, value, "%s discards '%s' in converting %s to %s",
                  Describe(purpose), SpellSpecifiers(lost), source, target);
    }
  }

  bool FitsTransparentUnion(NodeId value, TypeId target) {
    const TypeId source = Converted(value);
    return std::ranges::any_of(types.MembersOf(target), [&](const Member& member) {
      if (types.AreCompatible(source, member.type.Unqualified())) return true;
      if (!types.IsPointer(member.type)) return false;
      if (IsNullPointerConstant(unit, value) && IsFolded(value)) {
        Facts(value).type = member.type.Unqualified();  // so that all of the union is zero
        return true;
      }
      if (!types.IsPointer(source)) return false;
      const TypeId from = types.TargetOf(source);
      const TypeId to = types.TargetOf(member.type);
      return types.IsVoid(from) || types.IsVoid(to) || types.AreCompatible(Bare(from), Bare(to));
    });
  }

  bool AllowsCast(NodeId node, NodeId operand, TypeId source, TypeId target) {
    if (types.IsVoid(target) || (types.IsArithmetic(source) && types.IsArithmetic(target)))
      return true;
    if (types.IsRecord(target)) return AllowsCastToRecord(node, source, target);
    if (types.IsVector(source) || types.IsVector(target)) {
      const auto has_plain_bits = [&](TypeId type) {
        return types.IsVector(type) || types.IsInteger(type);
      };
      return has_plain_bits(source) && has_plain_bits(target) &&
             types.SizeOf(source) == types.SizeOf(target);
    }
    if (types.kind(target) == TypeKind::kNullptr) return IsNullPointerConstant(unit, operand);
    if (types.kind(source) == TypeKind::kNullptr)
      return types.IsPointer(target) || types.IsBool(target);
    if (types.IsPointer(source) && types.IsPointer(target)) {
      WarnAboutPointerCast(node, operand, types.TargetOf(source), types.TargetOf(target));
      return true;
    }
    if (types.IsPointer(source) && types.IsInteger(target)) {
      if (types.SizeOf(target) < 8 && !types.IsBool(target) && !types.IsEnum(target)) {
        report.Warn(WarningId::kPointerToIntCast, node, "cast from %s to the smaller %s", source,
                    target);
      }
      return true;
    }
    if (!types.IsInteger(source) || !types.IsPointer(target)) return false;
    if (types.SizeOf(source) < 8 && !IsFolded(operand) && !types.IsBool(source) &&
        !types.IsEnum(source)) {
      report.Warn(WarningId::kIntToPointerCast, node, "cast to %s from the smaller %s", target,
                  source);
    }
    return true;
  }

  bool AllowsCastToRecord(NodeId node, TypeId source, TypeId target) {
    const bool is_allowed =
        types.AreCompatible(source, target) ||
        (types.kind(target) == TypeKind::kUnion &&
         std::ranges::any_of(types.MembersOf(target), [&](const Member& member) {
           return !member.is_bit_field && types.AreCompatible(source, member.type.Unqualified());
         }));
    if (is_allowed) report.Extension(node, "casts to a struct or union");
    return is_allowed;
  }

  void WarnAboutPointerCast(NodeId node, NodeId operand, TypeId from, TypeId to) {
    if (types.IsFunction(from) != types.IsFunction(to)) {
      if (IsNullPointerConstant(unit, operand)) return;
      report.Extension(node, "casts between function pointers and object pointers");
    } else if (const Qualifiers lost = from.qualifiers() & ~to.qualifiers() & kDroppable) {
      report.Warn(WarningId::kCastQual, node, "the cast discards '%s' from the pointer's target",
                  SpellSpecifiers(lost));
    }
  }
};

// The operand whose bit-field, if it is one, gives `node` its width; or none.
NodeId WidthSourceOf(const Ast& ast, NodeId node) {
  switch (ast.kind(node)) {
    case NodeKind::kAssign: return ast.Get<Assign>(node).target;
    case NodeKind::kCompoundAssign: return ast.Get<CompoundAssign>(node).target;
    case NodeKind::kStatementExpression: {
      const auto statements =
          ast[ast.Get<Block>(ast.Get<StatementExpression>(node).body).statements];
      const bool has_value = !statements.empty() && ast.Is<ExpressionStatement>(statements.back());
      return has_value ? ast.Get<ExpressionStatement>(statements.back()).expression : NodeId();
    }
    case NodeKind::kBinary: {
      const Binary binary = ast.Get<Binary>(node);
      return binary.op == BinaryOperator::kComma ? binary.right : NodeId();
    }
    case NodeKind::kUnary: {
      const auto [op, operand] = ast.Get<Unary>(node);
      const bool steps = op >= UnaryOperator::kPreIncrement && op <= UnaryOperator::kPostDecrement;
      return steps ? operand : NodeId();
    }
    default: return {};
  }
}

}  // namespace

TypeId PromotedTypeOf(const TranslationUnit& unit, NodeId value) {
  const TypeId type = unit.ConvertedTypeOf(value);
  if (type == kIntType || !unit.types.IsInteger(type)) return type;
  while (const NodeId source = WidthSourceOf(unit.ast, value)) value = source;
  const Member* field = BitFieldOf(unit, value);
  if (field == nullptr || field->bit_width > 32 || unit.types[type].is_bit_precise) {
    return unit.types.Promote(type);
  }
  return field->bit_width < 32 || unit.types[type].is_signed ? kIntType : kUnsignedType;
}

bool IsNullPointerConstant(const TranslationUnit& unit, NodeId value) {
  const TypeId type = unit.TypeOf(value);
  if (unit.types.kind(type) == TypeKind::kNullptr) return true;
  if (unit.FoldedValueOf(value) == nullptr) return false;
  if (unit.ast.Is<Cast>(value) && unit.types.IsPointer(type)) {
    const TypeId target = unit.types.TargetOf(type);
    if (!unit.types.IsVoid(target) || target.qualifiers() != 0) return false;
    value = unit.ast.Get<Cast>(value).operand;
  }
  return unit.facts[value].is_integer_constant_expression &&
         unit.FoldedValueOf(value)->integer == 0;
}

void ConvertAsIfByAssignment(Context& context, NodeId value, TypeId target, Purpose purpose) {
  if (context.unit.ConvertedTypeOf(value) == target.Unqualified() &&
      !context.unit.types.IsVoid(target))
    return;
  Conversions(context).Assign(value, target, purpose);
}

TypeId CheckCast(Context& context, NodeId node) { return Conversions(context).CheckCast(node); }

}  // namespace huecc::frontend
