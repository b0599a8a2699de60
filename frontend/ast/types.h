// C's types, interned, with their System V layout.
//
// A typedef name is a copy of the type that it stands for, plus the name. So messages can show
// types as they were spelled, and nobody else has to look through typedefs. The price is that equal
// types may have different IDs: compare them with AreCompatible, or by their `origin`.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "frontend/ast/ids.h"
#include "support/interner.h"
#include "support/source_location.h"

namespace huecc::frontend {

enum Qualifier : uint8_t { kConst = 1, kVolatile = 2, kRestrict = 4, kAtomic = 8 };
using Qualifiers = uint8_t;

// An index into the table of types, with the qualifiers in its low bits. An array carries the
// qualifiers of its elements: read those through Types::TargetOf.
class TypeId {
 public:
  constexpr TypeId() = default;
  static constexpr TypeId FromIndex(uint32_t index) { return FromBits(index << kQualifierBits); }
  static constexpr TypeId FromBits(uint32_t bits) { return TypeId(bits); }

  constexpr uint32_t bits() const { return bits_; }
  constexpr uint32_t index() const { return bits_ >> kQualifierBits; }
  constexpr Qualifiers qualifiers() const { return bits_ & kQualifierMask; }
  constexpr bool Has(Qualifier qualifier) const { return (bits_ & qualifier) != 0; }
  constexpr TypeId With(Qualifiers qualifiers) const { return TypeId(bits_ | qualifiers); }
  constexpr TypeId Unqualified() const { return TypeId(bits_ & ~kQualifierMask); }

  // The default is the error type, of whatever has been reported as wrong. It tests false.
  constexpr explicit operator bool() const { return index() != 0; }
  friend constexpr bool operator==(TypeId, TypeId) = default;

 private:
  static constexpr uint32_t kQualifierBits = 4;
  static constexpr uint32_t kQualifierMask = (1 << kQualifierBits) - 1;
  constexpr explicit TypeId(uint32_t bits) : bits_(bits) {}
  uint32_t bits_ = 0;
};

// The types that every translation unit starts with.
inline constexpr TypeId kVoidType = TypeId::FromIndex(1);
inline constexpr TypeId kBoolType = TypeId::FromIndex(2);
inline constexpr TypeId kCharType = TypeId::FromIndex(3);
inline constexpr TypeId kSignedCharType = TypeId::FromIndex(4);
inline constexpr TypeId kUnsignedCharType = TypeId::FromIndex(5);
inline constexpr TypeId kShortType = TypeId::FromIndex(6);
inline constexpr TypeId kUnsignedShortType = TypeId::FromIndex(7);
inline constexpr TypeId kIntType = TypeId::FromIndex(8);
inline constexpr TypeId kUnsignedType = TypeId::FromIndex(9);
inline constexpr TypeId kLongType = TypeId::FromIndex(10);
inline constexpr TypeId kUnsignedLongType = TypeId::FromIndex(11);
inline constexpr TypeId kLongLongType = TypeId::FromIndex(12);
inline constexpr TypeId kUnsignedLongLongType = TypeId::FromIndex(13);
inline constexpr TypeId kInt128Type = TypeId::FromIndex(14);
inline constexpr TypeId kUnsignedInt128Type = TypeId::FromIndex(15);
inline constexpr TypeId kFloatType = TypeId::FromIndex(16);
inline constexpr TypeId kDoubleType = TypeId::FromIndex(17);
inline constexpr TypeId kLongDoubleType = TypeId::FromIndex(18);
inline constexpr TypeId kFloat128Type = TypeId::FromIndex(19);
inline constexpr TypeId kNullptrType = TypeId::FromIndex(20);
inline constexpr TypeId kVoidPointerType = TypeId::FromIndex(21);

enum class TypeKind : uint8_t {
  kError,
  kVoid,
  kBool,
  kInteger,   // enums and _BitInt too
  kFloating,  // `width` is 32, 64, 80 or 128
  kComplex,   // of a floating or an integer `target`
  kPointer,
  kNullptr,  // nullptr_t: laid out as a pointer, and always null
  kVector,
  kArray,
  kStruct,
  kUnion,
  kFunction,
};

struct Type {
  TypeKind kind = TypeKind::kError;
  uint8_t width = 0;  // value bits of an integer or floating type; only a _BitInt has padding bits
  uint8_t rank = 0;   // of an integer or floating type, for the usual arithmetic conversions
  bool is_complete : 1 = false;
  bool is_signed : 1 = false;
  bool is_bit_precise : 1 = false;
  bool is_variable_length : 1 = false;    // an array whose size is known only at run time
  bool is_variably_modified : 1 = false;  // such an array, or derived from one
  bool has_prototype : 1 = false;
  bool is_variadic : 1 = false;
  bool may_alias : 1 = false;
  bool is_transparent : 1 = false;  // a union that is passed as its first member is
  bool is_noreturn : 1 = false;     // a function type with the attribute
  Qualifiers named_qualifiers = 0;  // those that the typedef name includes
  uint32_t alignment = 1;
  uint64_t size = 0;    // 0 if variable; 1 for void and functions, as GNU pointer arithmetic has it
  uint64_t length = 0;  // of an array or a vector
  // An array whose length is not constant: the expression, converted to unsigned long, which
  // TranslationUnit::SizesOf lists. In `int a[3][n]`, only the inner array has one.
  NodeId length_expression;
  TypeId target;     // what is pointed to, the element, or the result of a function
  TagId tag;         // of a struct, union or enum
  Slice parameters;  // see Types::ParametersOf
  NameId name;       // of the typedef, if this is one
  TypeId origin;     // this type without the typedef's name and attributes
};

struct Member {
  NameId name;  // none for an anonymous struct or union, or a padding bit-field
  TypeId type;
  uint64_t offset = 0;     // in bytes; for a bit-field, of the byte that holds its lowest bit
  uint8_t bit_offset = 0;  // 0 to 7
  uint8_t bit_width = 0;
  bool is_bit_field = false;
  bool is_deprecated : 1 = false;
  // From scalar_storage_order: of a number or an array of numbers. The bits of a bit-field are then
  // counted from the top of each byte.
  bool is_big_endian : 1 = false;
  uint32_t alignment = 1;  // less than the type's in a packed struct
  uint32_t position = 0;   // among the direct members: this one's, or that of the one that holds it
  SourceLocation location;
};

enum class TagKind : uint8_t { kStruct, kUnion, kEnum };

struct Tag {
  TagKind kind = TagKind::kStruct;
  bool is_defined = false;  // the parser has reached its opening brace
  bool has_const_member = false;
  bool has_flexible_array = false;
  bool has_errors = false;      // so a member may be missing
  bool has_fixed_type = false;  // enum e : T
  NameId name;
  SourceLocation location;
  TypeId type;
  TypeId underlying;  // of an enum
  Slice members;      // see Types::MembersOf
  Slice visible;      // the direct members, then the named ones inside anonymous members
  NodeId definition;  // of an enum: an EnumDefinition
  TagId repeats;      // the definition before it in the same scope, which C23 lets it say again
};

class Types {
 public:
  explicit Types(Interner& names);
  void MakeCharUnsigned() { Edit(kCharType).is_signed = false; }

  // Making a type invalidates references to the others.
  const Type& operator[](TypeId type) const { return types_[type.index()]; }
  TypeKind kind(TypeId type) const { return (*this)[type].kind; }
  uint32_t size() const { return types_.size(); }

  bool IsVoid(TypeId type) const { return kind(type) == TypeKind::kVoid; }
  bool IsBool(TypeId type) const { return kind(type) == TypeKind::kBool; }
  bool IsInteger(TypeId type) const { return In(type, TypeKind::kBool, TypeKind::kInteger); }
  bool IsFloating(TypeId type) const { return kind(type) == TypeKind::kFloating; }
  bool IsComplex(TypeId type) const { return kind(type) == TypeKind::kComplex; }
  bool IsReal(TypeId type) const { return In(type, TypeKind::kBool, TypeKind::kFloating); }
  bool IsArithmetic(TypeId type) const { return In(type, TypeKind::kBool, TypeKind::kComplex); }
  bool IsPointer(TypeId type) const { return kind(type) == TypeKind::kPointer; }
  bool IsScalar(TypeId type) const { return In(type, TypeKind::kBool, TypeKind::kNullptr); }
  bool IsVector(TypeId type) const { return kind(type) == TypeKind::kVector; }
  bool IsArray(TypeId type) const { return kind(type) == TypeKind::kArray; }
  bool IsRecord(TypeId type) const { return In(type, TypeKind::kStruct, TypeKind::kUnion); }
  bool IsFunction(TypeId type) const { return kind(type) == TypeKind::kFunction; }
  bool IsEnum(TypeId type) const { return IsInteger(type) && (*this)[type].tag; }

  uint64_t SizeOf(TypeId type) const { return (*this)[type].size; }
  uint32_t AlignOf(TypeId type) const;
  TypeId TargetOf(TypeId type) const {
    return (*this)[type].target.With(IsArray(type) ? type.qualifiers() : 0);
  }
  // Adjusted (arrays and functions to pointers) and unqualified.
  std::span<const TypeId> ParametersOf(TypeId function) const {
    const Slice slice = (*this)[function].parameters;
    return {parameters_.data() + slice.start, slice.size};
  }
  // The direct members of a struct or union, in order.
  std::span<const Member> MembersOf(TypeId record) const {
    const Slice slice = tags[(*this)[record].tag].members;
    return {std::to_address(members.begin()) + slice.start, slice.size};
  }

  TypeId PointerTo(TypeId target);
  TypeId ArrayOf(TypeId element, uint64_t length);
  TypeId IncompleteArrayOf(TypeId element);
  // `length` is absent for [*].
  TypeId VariableArrayOf(TypeId element, NodeId length);
  TypeId VectorOf(TypeId element, uint64_t length);
  TypeId ComplexOf(TypeId element);
  TypeId BitInt(unsigned width, bool is_signed);
  TypeId Function(TypeId result, std::span<const TypeId> parameters, bool is_variadic);
  TypeId FunctionWithoutPrototype(TypeId result);
  // A new copy of `type` under a typedef name (or under none), whose attributes Edit may then set.
  TypeId Alias(TypeId type, NameId name);
  Type& Edit(TypeId type) { return types_[type.index()]; }

  // Makes the tag and its incomplete type.
  TagId AddTag(TagKind kind, NameId name, SourceLocation location);
  void CompleteRecord(TagId tag, uint64_t size, uint32_t alignment);
  void CompleteEnum(TagId tag, TypeId underlying);

  // C17 6.2.7.
  bool AreCompatible(TypeId first, TypeId second) const;
  TypeId Composite(TypeId first, TypeId second);
  // The integer promotions (C17 6.3.1.1). Other types only lose their qualifiers.
  TypeId Promote(TypeId type) const;
  // The default argument promotions (C17 6.5.2.2).
  TypeId PromoteArgument(TypeId type) const;
  // The usual arithmetic conversions (C17 6.3.1.8).
  TypeId CommonType(TypeId first, TypeId second);
  // The first standard integer type of `size` bytes.
  static TypeId IntegerOfSize(uint64_t size, bool is_signed);

  // As C spells it, declaring `name` if there is one: "const size_t *[3]".
  std::string Spell(TypeId type, std::string_view name = {}) const;
  // The same, seeing through typedef names.
  std::string SpellPlainly(TypeId type) const;
  const Interner& names() const { return *names_; }

  IdVector<TagId, Tag> tags;
  IdVector<MemberId, Member> members;
  TypeId va_list_type;  // struct __va_list_tag[1]

 private:
  bool In(TypeId type, TypeKind first, TypeKind last) const {
    return kind(type) >= first && kind(type) <= last;
  }
  TypeId Add(Type type);
  TypeId Intern(const Type& type, std::span<const TypeId> parameters = {});
  TypeId InternArray(TypeId element, Type array);
  void AddArithmetic(TypeKind kind, unsigned size, unsigned width, unsigned rank, bool is_signed);
  bool AreCompatibleFunctions(TypeId first, TypeId second) const;
  bool AreCompatibleParameters(TypeId first, TypeId second) const;
  TypeId CompositeFunction(TypeId first, TypeId second);
  void Rehash();
  void AddVaList(Interner& names);
  void UpdateAliases(TagId tag);

  const Interner* names_;
  std::vector<Type> types_;
  std::vector<TypeId> parameters_;
  struct Bucket {
    uint32_t hash = 0;
    TypeId type;
  };
  std::vector<Bucket> buckets_;                         // open addressing over the derived types
  IdVector<TagId, std::vector<TypeId>> early_aliases_;  // made while the tag was incomplete
};

}  // namespace huecc::frontend
