// Making and interning types.
#include "frontend/ast/types.h"

#include <algorithm>
#include <bit>

namespace huecc::frontend {
namespace {

// A _BitInt ranks below the standard type of its width, and above every narrower one.
constexpr unsigned BitIntRank(unsigned width) { return width + 2 * std::bit_width(width - 1); }
constexpr unsigned StandardRank(unsigned width) { return BitIntRank(width) + 1; }

uint32_t Hash(const Type& type, std::span<const TypeId> parameters) {
  constexpr uint64_t kMultiplier = 0x9e3779b97f4a7c15;
  uint64_t hash = (uint64_t{type.target.bits()} << 8 | static_cast<uint8_t>(type.kind));
  hash = (hash * kMultiplier + type.length + type.width) * kMultiplier;
  for (const TypeId parameter : parameters) hash = (hash + parameter.bits()) * kMultiplier;
  return hash >> 32;
}

bool HaveEqualKeys(const Type& a, const Type& b) {
  return a.kind == b.kind && a.target == b.target && a.length == b.length && a.width == b.width &&
         a.alignment == b.alignment && a.is_signed == b.is_signed &&
         a.is_complete == b.is_complete && a.has_prototype == b.has_prototype &&
         a.is_variadic == b.is_variadic;
}

}  // namespace

// The order is that of the constants in types.h.
Types::Types(Interner& names) : names_(&names), buckets_(1024) {
  types_.reserve(1024);
  Add({.is_complete = true, .size = 1});
  Add({.kind = TypeKind::kVoid, .size = 1});
  AddArithmetic(TypeKind::kBool, 1, 1, 0, false);
  AddArithmetic(TypeKind::kInteger, 1, 8, StandardRank(8), true);
  unsigned rank = 0;
  for (const unsigned width : {8, 16, 32, 64, 64, 128}) {
    rank = std::max(rank + 1, StandardRank(width));
    AddArithmetic(TypeKind::kInteger, width / 8, width, rank, true);
    AddArithmetic(TypeKind::kInteger, width / 8, width, rank, false);
  }
  for (const unsigned width : {32, 64, 80, 128}) {
    AddArithmetic(TypeKind::kFloating, std::bit_ceil(width / 8), width, ++rank, true);
  }
  Add({.kind = TypeKind::kNullptr, .is_complete = true, .alignment = 8, .size = 8});
  PointerTo(kVoidType);
  AddVaList(names);
}

void Types::AddArithmetic(TypeKind kind, unsigned size, unsigned width, unsigned rank,
                          bool is_signed) {
  Add({.kind = kind,
       .width = static_cast<uint8_t>(width),
       .rank = static_cast<uint8_t>(rank),
       .is_complete = true,
       .is_signed = is_signed,
       .alignment = size,
       .size = size});
}

// System V psABI, figure 3.34.
void Types::AddVaList(Interner& names) {
  const TagId tag = AddTag(TagKind::kStruct, names.Intern("__va_list_tag"), {});
  uint64_t offset = 0;
  for (const char* name : {"gp_offset", "fp_offset", "overflow_arg_area", "reg_save_area"}) {
    const TypeId type = offset < 8 ? kUnsignedType : kVoidPointerType;
    members.Add({.name = names.Intern(name),
                 .type = type,
                 .offset = offset,
                 .alignment = AlignOf(type),
                 .position = members.size()});
    offset += SizeOf(type);
  }
  tags[tag].is_defined = true;
  tags[tag].members = tags[tag].visible = {0, members.size()};
  CompleteRecord(tag, offset, 8);
  va_list_type = ArrayOf(tags[tag].type, 1);
}

TypeId Types::Add(Type type) {
  const TypeId id = TypeId::FromIndex(types_.size());
  if (!type.origin) type.origin = id;
  types_.push_back(type);
  return id;
}

TypeId Types::Intern(const Type& type, std::span<const TypeId> parameters) {
  if (2 * types_.size() > buckets_.size()) Rehash();
  const uint32_t hash = Hash(type, parameters);
  const size_t mask = buckets_.size() - 1;
  size_t slot = hash & mask;
  for (; buckets_[slot].type; slot = (slot + 1) & mask) {
    const TypeId found = buckets_[slot].type;
    if (buckets_[slot].hash == hash && HaveEqualKeys((*this)[found], type) &&
        std::ranges::equal(ParametersOf(found), parameters)) {
      return found;
    }
  }
  const TypeId id = Add(type);
  Edit(id).parameters = {static_cast<uint32_t>(parameters_.size()),
                         static_cast<uint32_t>(parameters.size())};
  parameters_.append_range(parameters);
  buckets_[slot] = {hash, id};
  return id;
}

void Types::Rehash() {
  std::vector<Bucket> larger(4 * std::bit_ceil(types_.size()));
  const size_t mask = larger.size() - 1;
  for (const Bucket& bucket : buckets_) {
    if (!bucket.type) continue;
    size_t slot = bucket.hash & mask;
    while (larger[slot].type) slot = (slot + 1) & mask;
    larger[slot] = bucket;
  }
  buckets_ = std::move(larger);
}

// An atomic object whose size suits an instruction is aligned for that instruction.
uint32_t Types::AlignOf(TypeId type) const {
  const Type& entry = (*this)[type];
  const bool is_lock_free = type.Has(kAtomic) && entry.kind != TypeKind::kArray &&
                            entry.size <= 16 && std::has_single_bit(entry.size);
  return is_lock_free ? std::max<uint32_t>(entry.alignment, entry.size) : entry.alignment;
}

TypeId Types::PointerTo(TypeId target) {
  if (!target) return {};
  return Intern({.kind = TypeKind::kPointer,
                 .is_complete = true,
                 .is_variably_modified = (*this)[target].is_variably_modified,
                 .alignment = 8,
                 .size = 8,
                 .target = target});
}

TypeId Types::InternArray(TypeId element, Type array) {
  if (!element) return {};
  const Type& entry = (*this)[element];
  const bool is_unique = array.is_variable_length;
  array.kind = TypeKind::kArray;
  array.target = element.Unqualified();
  array.alignment = AlignOf(element);
  array.size = array.length * entry.size;
  array.is_variable_length |= entry.is_variable_length && array.is_complete;
  array.is_variably_modified = array.is_variable_length || entry.is_variably_modified;
  return (is_unique ? Add(array) : Intern(array)).With(element.qualifiers());
}

TypeId Types::ArrayOf(TypeId element, uint64_t length) {
  return InternArray(element, {.is_complete = true, .length = length});
}

TypeId Types::IncompleteArrayOf(TypeId element) { return InternArray(element, {}); }

TypeId Types::VariableArrayOf(TypeId element, NodeId length) {
  return InternArray(
      element, {.is_complete = true, .is_variable_length = true, .length_expression = length});
}

TypeId Types::VectorOf(TypeId element, uint64_t length) {
  const uint64_t size = length * SizeOf(element);
  return Intern({.kind = TypeKind::kVector,
                 .is_complete = true,
                 .alignment = static_cast<uint32_t>(size),
                 .size = size,
                 .length = length,
                 .target = (*this)[element].origin});
}

TypeId Types::ComplexOf(TypeId element) {
  element = (*this)[element].origin;
  return Intern({.kind = TypeKind::kComplex,
                 .is_complete = true,
                 .alignment = AlignOf(element),
                 .size = 2 * SizeOf(element),
                 .target = element});
}

TypeId Types::BitInt(unsigned width, bool is_signed) {
  const uint32_t size = std::bit_ceil((width + 7) / 8);
  return Intern({.kind = TypeKind::kInteger,
                 .width = static_cast<uint8_t>(width),
                 .rank = static_cast<uint8_t>(BitIntRank(width)),
                 .is_complete = true,
                 .is_signed = is_signed,
                 .is_bit_precise = true,
                 .alignment = std::min<uint32_t>(size, 8),
                 .size = size});
}

TypeId Types::Function(TypeId result, std::span<const TypeId> parameters, bool is_variadic) {
  return Intern({.kind = TypeKind::kFunction,
                 .is_variably_modified = (*this)[result].is_variably_modified,
                 .has_prototype = true,
                 .is_variadic = is_variadic,
                 .size = 1,
                 .target = result},
                parameters);
}

TypeId Types::FunctionWithoutPrototype(TypeId result) {
  return Intern({.kind = TypeKind::kFunction,
                 .is_variably_modified = (*this)[result].is_variably_modified,
                 .size = 1,
                 .target = result});
}

TypeId Types::Alias(TypeId type, NameId name) {
  if (!type) return {};
  Type copy = (*this)[type];
  if (name) {
    copy.name = name;
    copy.named_qualifiers = type.qualifiers();
  }
  const TypeId alias = Add(copy);
  if (copy.tag && !copy.is_complete) early_aliases_.Grow(copy.tag).push_back(alias);
  return alias.With(type.qualifiers());
}

TagId Types::AddTag(TagKind kind, NameId name, SourceLocation location) {
  const TagId tag = tags.Add({.kind = kind, .name = name, .location = location});
  Type type{.kind = kind == TagKind::kStruct ? TypeKind::kStruct : TypeKind::kUnion};
  if (kind == TagKind::kEnum) {
    type = (*this)[kUnsignedType];
    type.is_complete = false;
    type.origin = {};
    tags[tag].underlying = kUnsignedType;
  }
  type.tag = tag;
  tags[tag].type = Add(type);
  return tag;
}

void Types::CompleteRecord(TagId tag, uint64_t size, uint32_t alignment) {
  Type& type = Edit(tags[tag].type);
  type.is_complete = true;
  type.size = size;
  type.alignment = alignment;
  UpdateAliases(tag);
}

void Types::CompleteEnum(TagId tag, TypeId underlying) {
  tags[tag].underlying = (*this)[underlying].origin;
  Type type = (*this)[tags[tag].underlying];
  type.tag = tag;
  type.origin = tags[tag].type;
  Edit(type.origin) = type;
  UpdateAliases(tag);
}

// Typedefs that were made while the tag was incomplete learn its layout, and keep what is theirs.
void Types::UpdateAliases(TagId tag) {
  if (tag.index() >= early_aliases_.size()) return;
  for (const TypeId alias : std::exchange(early_aliases_[tag], {})) {
    const Type early = (*this)[alias];
    Type& type = Edit(alias) = (*this)[tags[tag].type];
    type.name = early.name;
    type.named_qualifiers = early.named_qualifiers;
    type.may_alias |= early.may_alias;
    if (IsRecord(alias)) type.alignment = std::max(type.alignment, early.alignment);
  }
}

TypeId Types::IntegerOfSize(uint64_t size, bool is_signed) {
  switch (size) {
    case 1: return is_signed ? kSignedCharType : kUnsignedCharType;
    case 2: return is_signed ? kShortType : kUnsignedShortType;
    case 4: return is_signed ? kIntType : kUnsignedType;
    case 8: return is_signed ? kLongType : kUnsignedLongType;
    default: return is_signed ? kInt128Type : kUnsignedInt128Type;
  }
}

}  // namespace huecc::frontend
