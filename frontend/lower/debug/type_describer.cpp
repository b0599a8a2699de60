#include "frontend/lower/debug/type_describer.h"

#include <bit>

namespace huecc::frontend::lower {

using Kind = ssa::DebugType::Kind;

ssa::DebugTypeId TypeDescriber::Of(TypeId type) {
  if (!types_[type].name) type = types_[type].origin.With(type.qualifiers());
  if (type == kVoidType) return {};
  ssa::DebugTypeId& id = by_bits_[type.bits()];
  if (!id) pending_.emplace_back(type, id = info_.types.Add({}));
  return id;
}

void TypeDescriber::Complete() {
  while (!pending_.empty()) {
    const auto [type, id] = pending_.back();
    pending_.pop_back();
    const uint32_t first_member = info_.members.size();
    ssa::DebugType described = Describe(type);
    described.members = {first_member, static_cast<uint32_t>(info_.members.size() - first_member)};
    described.size = types_.SizeOf(type);
    described.is_variably_modified =
        types_[type].is_variably_modified && !types_.IsFunction(type) && !types_.IsRecord(type);
    info_.types[id] = described;
  }
}

ssa::DebugVariableId TypeDescriber::LengthVariable(NodeId length) {
  ssa::DebugVariableId& variable = length_variables_[length];
  if (!variable) variable = info_.variables.Add({});
  return variable;
}

// Those of an array belong to its elements, and a typedef name may include some.
Qualifiers TypeDescriber::OwnQualifiers(TypeId type) const {
  if (types_[type].name) return type.qualifiers() & ~types_[type].named_qualifiers;
  return types_.IsArray(type) ? 0 : type.qualifiers();
}

ssa::DebugType TypeDescriber::Describe(TypeId id) {
  const Type& type = types_[id];
  if (OwnQualifiers(id) != 0) return DescribeQualified(id);
  if (type.name)
    return {
        .kind = Kind::kTypedef, .name = type.name, .target = Of(type.origin.With(id.qualifiers()))};
  if (type.tag) return DescribeTagged(id);
  switch (type.kind) {
    case TypeKind::kPointer: return {.kind = Kind::kPointer, .target = Of(type.target)};
    case TypeKind::kNullptr: return {.kind = Kind::kPointer};
    case TypeKind::kVector:
    case TypeKind::kArray: return DescribeArray(id);
    case TypeKind::kFunction:
      for (const TypeId parameter : types_.ParametersOf(id))
        info_.members.push_back({.type = Of(parameter)});
      return {.kind = Kind::kFunction,
              .has_prototype = type.has_prototype,
              .is_variadic = type.is_variadic,
              .target = Of(type.target)};
    default: return DescribeBasic(id);
  }
}

// One qualifier at a time.
ssa::DebugType TypeDescriber::DescribeQualified(TypeId type) {
  constexpr Kind kKinds[] = {Kind::kConst, Kind::kVolatile, Kind::kRestrict, Kind::kAtomic};
  const int bit = std::countr_zero(OwnQualifiers(type));
  return {.kind = kKinds[bit], .target = Of(TypeId::FromBits(type.bits() & ~(1U << bit)))};
}

ssa::DebugType TypeDescriber::DescribeBasic(TypeId id) const {
  const Type& type = types_[id];
  Kind kind = type.is_signed ? Kind::kSigned : Kind::kUnsigned;
  if (type.kind == TypeKind::kBool) {
    kind = Kind::kBoolean;
  } else if (type.kind == TypeKind::kFloating) {
    kind = Kind::kFloat;
  } else if (type.kind == TypeKind::kComplex) {
    kind = types_.IsFloating(type.target) ? Kind::kComplexFloat : Kind::kComplexInteger;
  } else if (type.size == 1 && !type.is_bit_precise) {
    kind = type.is_signed ? Kind::kSignedCharacter : Kind::kUnsignedCharacter;
  }
  return {.kind = kind, .name = unit_.names.Intern(types_.Spell(id))};
}

ssa::DebugType TypeDescriber::DescribeArray(TypeId id) {
  const Type& type = types_[id];
  return {.kind = type.kind == TypeKind::kArray ? Kind::kArray : Kind::kVector,
          .is_complete = type.is_complete && !type.length_expression,
          .target = Of(types_.TargetOf(id)),
          .length = type.length,
          .length_variable = type.length_expression ? LengthVariable(type.length_expression)
                                                    : ssa::DebugVariableId()};
}

ssa::DebugType TypeDescriber::DescribeTagged(TypeId type) {
  constexpr Kind kKinds[] = {Kind::kStruct, Kind::kUnion, Kind::kEnum};
  const Tag& tag = types_.tags[types_[type].tag];
  const bool is_complete = types_[type].is_complete;
  if (is_complete) AddMembers(type);
  return {.kind = kKinds[static_cast<int>(tag.kind)],
          .is_complete = is_complete,
          .name = tag.name,
          .location = tag.location,
          .target = is_complete && tag.kind == TagKind::kEnum ? Of(types_[tag.underlying].origin)
                                                              : ssa::DebugTypeId()};
}

void TypeDescriber::AddMembers(TypeId type) {
  if (types_.IsRecord(type)) {
    for (const Member& member : types_.MembersOf(type)) {
      if (member.is_bit_field && !member.name) continue;
      const uint64_t offset =
          member.is_bit_field ? 8 * member.offset + member.bit_offset : member.offset;
      info_.members.push_back(
          {member.name, Of(member.type), static_cast<int64_t>(offset), member.bit_width});
    }
  } else if (const NodeId definition = types_.tags[types_[type].tag].definition) {
    for (const NodeId node : unit_.ast[unit_.ast.Get<EnumDefinition>(definition).enumerators]) {
      const Decl& enumerator = unit_.decls[unit_.ast.Get<Enumerator>(node).decl];
      const Int128 value = unit_.numbers[ConstantId(enumerator.contents)].integer;
      info_.members.push_back({enumerator.name, {}, static_cast<int64_t>(value)});
    }
  }
}

}  // namespace huecc::frontend::lower
