#include "frontend/lower/values/place.h"

#include <algorithm>
#include <bit>

#include "frontend/lower/values/atomic.h"
#include "frontend/lower/values/bit_field.h"
#include "frontend/lower/values/convert.h"

namespace huecc::frontend::lower {
namespace {

// Structs are told apart by their layouts, which agree from one file to the next. Never zero.
uint16_t MemberTag(const Types& types, TypeId record, uint64_t position) {
  constexpr uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
  const uint64_t key = types.SizeOf(record) << 32 ^ types.MembersOf(record).size() << 16 ^ position;
  return std::max<uint16_t>(1, key * kGoldenRatio >> 48);
}

// C17 6.5p7. All pointers count as one type, as do integers of one size: real code mixes them.
ssa::AliasTag AliasTagOf(const Emitter& out, const Place& place) {
  enum : uint16_t { kBitFieldTag = 1, kPointerTag = 3, kFloatingTags = 32 };
  const Type& type = out.types[place.type];
  if (place.aliases_all || type.may_alias || !out.symbols.options.strict_aliasing) return {};
  if (place.bit_width != 0) return {kBitFieldTag, place.member};
  const auto size = static_cast<uint16_t>(type.size);
  switch (type.kind) {
    case TypeKind::kInteger: return size == 1 ? ssa::AliasTag{} : ssa::AliasTag{size, place.member};
    case TypeKind::kFloating: return {static_cast<uint16_t>(kFloatingTags + size), place.member};
    case TypeKind::kPointer: return {kPointerTag, place.member};
    default: return {};
  }
}

struct PlainAccess {
  ValueId address;
  ssa::MemoryAccess details;
};

PlainAccess AccessOf(Emitter& out, const Place& place) {
  const ssa::AliasTag tag = AliasTagOf(out, place);
  if (!FitsSigned(place.offset, 32)) return {AddressOf(out, place), {0, tag}};
  return {place.base, {static_cast<int32_t>(place.offset), tag}};
}

// Of a wide or complex value.
Place HalfOf(const Emitter& out, const Place& place, bool index) {
  const Type& type = out.types[place.type];
  const TypeId half = type.kind == TypeKind::kComplex ? type.target : place.type;
  const bool is_swapped = place.is_big_endian && type.kind != TypeKind::kComplex;
  return place.Part(half, (index != is_swapped) * (type.size / 2));
}

// The integer type in which to reverse the bytes of a scalar, or void if they stay as they are.
IrType SwappedAs(const Place& place, IrType type) {
  if (!place.is_big_endian || SizeOf(type) == 1) return IrType::kVoid;
  if (SizeOf(type) > 8) throw Unsupported("a big-endian member of this type");
  return ssa::IntegerOfSize(SizeOf(type));
}

// An integer of an odd number of bytes is a low part, whose size is a power of two, and the rest.
struct ByteParts {
  unsigned low_size;
  Place low, rest;
};

ByteParts SplitBytes(const Place& place, unsigned size) {
  const unsigned low_size = std::bit_floor(size);
  if (place.is_big_endian) return {low_size, place.Part(place.type, size - low_size), place};
  return {low_size, place, place.Part(place.type, low_size)};
}

Value CopyToTemporary(Emitter& out, const Place& place) {
  const Place copy = NewTemporary(out, place.type);
  CopyBytes(out, copy, place, out.types.SizeOf(place.type));
  return {copy.type, copy.base};
}

}  // namespace

Place Place::Part(TypeId part_type, int64_t bytes) const {
  Place part = *this;
  part.type = part_type.With(type.qualifiers() & kVolatile);
  part.offset = static_cast<int64_t>(static_cast<uint64_t>(offset) + bytes);
  const uint64_t known = alignment | bytes;
  part.alignment = known & -known;
  return part;
}

Place Place::Punned(TypeId other_type, int64_t bytes) const {
  Place part = Part(other_type, bytes);
  part.aliases_all = true;
  return part;
}

Place Place::Bits(unsigned first_bit, unsigned width) const {
  Place field = Part(type, first_bit / 8);
  field.bit_offset = first_bit % 8;
  field.bit_width = width;
  field.unit_size = (field.bit_offset + width + 7) / 8;
  return field;
}

Place PlaceAt(const Emitter& out, TypeId type, ValueId address) {
  return {.type = type, .base = address, .alignment = out.types.AlignOf(type)};
}

Place MemberPlace(const Emitter& out, const Place& record, const Member& member) {
  const Type& type = out.types[record.type];
  const bool is_direct = out.types.MembersOf(record.type)[member.position].name == member.name;
  Place place = record.Part(member.type, member.offset);
  place.is_big_endian = member.is_big_endian;
  // An anonymous member may be a union, or hold one.
  place.aliases_all |= type.kind == TypeKind::kUnion || type.may_alias || !is_direct;
  // Bit-fields share their bytes, so to the optimizer all those of a struct are one member.
  place.member = MemberTag(out.types, record.type, member.is_bit_field ? 0 : member.position + 1);
  if (!member.is_bit_field) return place;
  place = place.Bits(member.bit_offset, member.bit_width);
  return is_direct ? WidenUnit(out.types, place, record.type, member) : place;
}

Place NewTemporary(Emitter& out, TypeId type) {
  const ValueId slot = out.NewSlot(out.types.SizeOf(type), out.types.AlignOf(type));
  return PlaceAt(out, type.Unqualified(), slot);
}

Place Materialize(Emitter& out, Value value) {
  if (out.ShapeOf(value.type) == Shape::kMemory) return {value.type, value.first};
  const Place temporary = NewTemporary(out, value.type);
  Store(out, temporary, value);
  return temporary;
}

ValueId AddressOf(Emitter& out, const Place& place) {
  // A pointer would not remember the order of the bytes.
  if (place.is_big_endian && out.types.AlignOf(place.type.Unqualified()) > 1) {
    throw Unsupported("taking the address of a big-endian member");
  }
  return out.Offset(place.base, place.offset);
}

ssa::Flags AccessFlags(const Place& place) {
  constexpr int kLargestLogAlignment = 7;
  ssa::Flags flags{.is_volatile = place.type.Has(kVolatile)};
  flags.log_alignment = std::min(std::countr_zero(place.alignment), kLargestLogAlignment);
  return flags;
}

Value Load(Emitter& out, const Place& place) {
  if (out.types.IsArray(place.type) || out.types.IsFunction(place.type)) {
    return {kVoidPointerType, AddressOf(out, place)};
  }
  if (place.bit_width != 0) return LoadBitField(out, place);
  if (place.type.Has(kAtomic)) return AtomicLoad(out, place, ssa::AtomicOrder::kSequential);
  const TypeId type = place.type.Unqualified();
  const IrType part = out.IrTypeOf(type);
  switch (out.ShapeOf(type)) {
    case Shape::kNothing: return {};
    case Shape::kScalar: return DropPadding(out, {type, LoadScalar(out, place, part)});
    case Shape::kMemory:
      return place.type.Has(kVolatile) ? CopyToTemporary(out, place)
                                       : Value{type, AddressOf(out, place)};
    default:
      return DropPadding(out, {type, LoadScalar(out, HalfOf(out, place, 0), part),
                               LoadScalar(out, HalfOf(out, place, 1), part)});
  }
}

Value Store(Emitter& out, const Place& place, Value value) {
  if (place.bit_width != 0) return StoreBitField(out, place, value);
  if (place.type.Has(kAtomic)) {
    AtomicStore(out, place, value, ssa::AtomicOrder::kSequential);
    return value;
  }
  switch (out.ShapeOf(place.type)) {
    case Shape::kNothing: break;
    case Shape::kScalar: StoreScalar(out, place, value.first); break;
    case Shape::kMemory:
      CopyBytes(out, place, Materialize(out, value), out.types.SizeOf(place.type));
      break;
    default:
      StoreScalar(out, HalfOf(out, place, 0), value.first);
      StoreScalar(out, HalfOf(out, place, 1), value.second);
  }
  return value;
}

Value Snapshot(Emitter& out, Value value) {
  if (out.ShapeOf(value.type) != Shape::kMemory) return value;
  return CopyToTemporary(out, Materialize(out, value));
}

ValueId LoadScalar(Emitter& out, const Place& place, IrType type) {
  const auto [address, details] = AccessOf(out, place);
  const IrType swapped = SwappedAs(place, type);
  if (swapped == IrType::kVoid) return out.Load(type, address, details, AccessFlags(place));
  const ValueId bits =
      out.Unary(Opcode::kByteSwap, out.Load(swapped, address, details, AccessFlags(place)));
  return swapped == type ? bits : out.Convert(Opcode::kBitcast, type, bits);
}

void StoreScalar(Emitter& out, const Place& place, ValueId value) {
  const auto [address, details] = AccessOf(out, place);
  if (const IrType swapped = SwappedAs(place, out.IrTypeOf(value)); swapped != IrType::kVoid) {
    if (swapped != out.IrTypeOf(value)) value = out.Convert(Opcode::kBitcast, swapped, value);
    value = out.Unary(Opcode::kByteSwap, value);
  }
  out.Store(address, value, details, AccessFlags(place));
}

ValueId LoadBytes(Emitter& out, const Place& place, unsigned size, IrType type) {
  const auto [low_size, low_place, rest_place] = SplitBytes(place, size);
  const ValueId low =
      out.Resize(LoadScalar(out, low_place, ssa::IntegerOfSize(low_size)), type, false);
  if (low_size == size) return low;
  const ValueId rest = LoadBytes(out, rest_place, size - low_size, type);
  return out.Or(low, out.Shift(Opcode::kShiftLeft, rest, 8 * low_size));
}

void StoreBytes(Emitter& out, const Place& place, unsigned size, ValueId integer) {
  const auto [low_size, low_place, rest_place] = SplitBytes(place, size);
  StoreScalar(out, low_place, out.Resize(integer, ssa::IntegerOfSize(low_size), false));
  if (low_size == size) return;
  const ValueId rest = out.Shift(Opcode::kUnsignedShiftRight, integer, 8 * low_size);
  StoreBytes(out, rest_place, size - low_size, rest);
}

void CopyBytes(Emitter& out, const Place& to, const Place& from, uint64_t size) {
  if (size == 0 || (to.base == from.base && to.offset == from.offset)) return;
  ssa::Flags flags = AccessFlags(to.alignment < from.alignment ? to : from);
  flags.is_volatile = to.type.Has(kVolatile) || from.type.Has(kVolatile);
  out.Emit({Opcode::kCopyMemory,
            IrType::kVoid,
            {AddressOf(out, to), AddressOf(out, from)},
            ssa::Payload::Of(size),
            flags});
}

void ZeroBytes(Emitter& out, const Place& place, uint64_t size) {
  if (size == 0) return;
  out.Emit({Opcode::kZeroMemory,
            IrType::kVoid,
            {AddressOf(out, place)},
            ssa::Payload::Of(size),
            AccessFlags(place)});
}

}  // namespace huecc::frontend::lower
