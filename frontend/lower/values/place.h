// A place is where a value lives. Every load and store of a C object goes through one, and so gets
// its volatility, atomicity, alignment, bit-field layout and alias tag from here.
#pragma once

#include "frontend/lower/values/emitter.h"

namespace huecc::frontend::lower {

struct Place {
  TypeId type;  // with its qualifiers
  ValueId base;
  int64_t offset = 0;
  uint32_t alignment = 1;  // of base + offset

  // Reached through a union or a may_alias type, so that its own type proves nothing.
  bool aliases_all = false;
  bool is_big_endian = false;  // by the attribute scalar_storage_order
  uint16_t member = 0;         // as in ssa::AliasTag

  // A bit-field lies within the `unit_size` bytes at the address, which are accessed together.
  uint8_t bit_offset = 0;
  uint8_t bit_width = 0;  // 0 for anything else
  uint8_t unit_size = 0;

  // What lies `bytes` further on. It is volatile if the whole is.
  Place Part(TypeId part_type, int64_t bytes) const;
  // The same, seen as a type that the object may not have.
  Place Punned(TypeId other_type, int64_t bytes = 0) const;
  // The bit-field that starts at bit `first_bit` here, in as few bytes as hold it.
  Place Bits(unsigned first_bit, unsigned width) const;
};

// The object of `type` that `address` points to.
Place PlaceAt(const Emitter& out, TypeId type, ValueId address);
Place MemberPlace(const Emitter& out, const Place& record, const Member& member);
Place NewTemporary(Emitter& out, TypeId type);
// Where the value is, or else a temporary that now holds it.
Place Materialize(Emitter& out, Value value);
ValueId AddressOf(Emitter& out, const Place& place);
ssa::Flags AccessFlags(const Place& place);

// An array or a function gives its address. A value in memory is not copied: see Snapshot.
Value Load(Emitter& out, const Place& place);
// Returns what the place then holds.
Value Store(Emitter& out, const Place& place, Value value);
// The value, safe from later stores to the place that it was loaded from.
Value Snapshot(Emitter& out, Value value);

// Accesses to the bytes themselves, whatever the type of the place.
ValueId LoadScalar(Emitter& out, const Place& place, IrType type);
void StoreScalar(Emitter& out, const Place& place, ValueId value);
// From 1 to 8 bytes, zero-extended to `type`.
ValueId LoadBytes(Emitter& out, const Place& place, unsigned size, IrType type);
void StoreBytes(Emitter& out, const Place& place, unsigned size, ValueId integer);
void CopyBytes(Emitter& out, const Place& to, const Place& from, uint64_t size);
void ZeroBytes(Emitter& out, const Place& place, uint64_t size);

}  // namespace huecc::frontend::lower
