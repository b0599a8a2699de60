#include "frontend/lower/values/bit_field.h"

#include <algorithm>
#include <bit>

#include "frontend/lower/values/convert.h"
#include "frontend/lower/values/operators.h"

namespace huecc::frontend::lower {
namespace {

constexpr unsigned kLargestUnit = 8;
constexpr unsigned kSliceWidth = 32;  // a field that no unit holds is accessed in slices

// A run is a sequence of adjacent bit-fields, with the padding around it.
bool BeginsWithinRun(const Types& types, TypeId record, const Member& member, uint64_t begin) {
  const std::span<const Member> members = types.MembersOf(record);
  for (size_t index = member.position; members[index].offset > begin && index > 0;) {
    const Member& earlier = members[--index];
    if (earlier.bit_width == 0) return earlier.offset + types.SizeOf(earlier.type) <= begin;
  }
  return true;
}

bool EndsWithinRun(const Types& types, TypeId record, const Member& member, uint64_t end) {
  for (const Member& later : types.MembersOf(record).subspan(member.position)) {
    if (later.offset >= end) break;
    if (later.bit_width == 0) return false;
  }
  return end <= types.SizeOf(record);
}

IrType WordOf(const Place& field) { return field.unit_size <= 4 ? IrType::kI32 : IrType::kI64; }

// How far up its unit the field lies. Big-endian bit-fields are allocated from the top down.
unsigned ShiftOf(const Place& field) {
  if (!field.is_big_endian) return field.bit_offset;
  return 8 * field.unit_size - field.bit_offset - field.bit_width;
}

Place SliceOf(const Place& field, unsigned first_bit) {
  const unsigned width = std::min(kSliceWidth, field.bit_width - first_bit);
  const unsigned position = field.is_big_endian ? field.bit_width - first_bit - width : first_bit;
  return field.Part(kUnsignedType, 0).Bits(field.bit_offset + position, width);
}

Value ShiftBy(Emitter& out, BinaryOperator op, Value value, unsigned count) {
  return Apply(out, op, value, out.Constant(kIntType, count), value.type);
}

Value LoadSlices(Emitter& out, const Place& field) {
  const TypeId type = field.type.Unqualified();
  Value result = out.Zero(type);
  for (unsigned bit = 0; bit < field.bit_width; bit += kSliceWidth) {
    const Value slice = Convert(out, LoadBitField(out, SliceOf(field, bit)), type);
    result = Apply(out, BinaryOperator::kOr, result,
                   ShiftBy(out, BinaryOperator::kShiftLeft, slice, bit), type);
  }
  return KeepBits(out, result, field.bit_width);
}

void StoreSlices(Emitter& out, const Place& field, Value value) {
  for (unsigned bit = 0; bit < field.bit_width; bit += kSliceWidth) {
    const Value slice = ShiftBy(out, BinaryOperator::kShiftRight, value, bit);
    StoreBitField(out, SliceOf(field, bit), Convert(out, slice, kUnsignedType));
  }
}

void StoreInUnit(Emitter& out, const Place& field, Value value) {
  const IrType word = WordOf(field);
  ValueId bits = out.Resize(value.first, word, false);
  if (field.bit_width != 8 * field.unit_size) {
    const uint64_t mask = LowMask(field.bit_width);
    const ValueId old = LoadBytes(out, field, field.unit_size, word);
    bits = out.Shift(Opcode::kShiftLeft, out.Binary(Opcode::kAnd, bits, mask), ShiftOf(field));
    bits = out.Or(out.Binary(Opcode::kAnd, old, ~(mask << ShiftOf(field))), bits);
  }
  StoreBytes(out, field, field.unit_size, bits);
}

}  // namespace

Place WidenUnit(const Types& types, Place field, TypeId record, const Member& member) {
  const unsigned size = std::bit_ceil(field.unit_size);
  const unsigned lead = member.offset % size;
  const uint64_t begin = member.offset - lead;
  if (size == field.unit_size || size > kLargestUnit || lead + field.unit_size > size ||
      !BeginsWithinRun(types, record, member, begin) ||
      !EndsWithinRun(types, record, member, begin + size)) {
    return field;
  }
  field = field.Part(field.type, -int64_t{lead});
  field.bit_offset += 8 * lead;
  field.unit_size = size;
  return field;
}

Value LoadBitField(Emitter& out, const Place& field) {
  if (field.unit_size > kLargestUnit) return LoadSlices(out, field);
  const TypeId type = field.type.Unqualified();
  const bool is_signed = out.IsSigned(type);
  const IrType word = WordOf(field);
  const ValueId unit = LoadBytes(out, field, field.unit_size, word);
  const ValueId bits = ExtractBits(out, unit, ShiftOf(field), field.bit_width, is_signed);
  if (out.types.IsBool(type)) return {type, out.Resize(bits, IrType::kI8, false)};
  return Convert(out, {Types::IntegerOfSize(SizeOf(word), is_signed), bits}, type);
}

Value StoreBitField(Emitter& out, const Place& field, Value value) {
  field.unit_size > kLargestUnit ? StoreSlices(out, field, value) : StoreInUnit(out, field, value);
  return KeepBits(out, value, field.bit_width);
}

}  // namespace huecc::frontend::lower
