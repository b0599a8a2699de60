#include "ssa/call_layout.h"

#include <algorithm>
#include <bit>

namespace huecc::ssa {

unsigned Passing::integer_registers() const {
  return std::ranges::count_if(pieces(), IsInteger, &Piece::type);
}

unsigned Passing::vector_registers() const { return uses_x87() ? 0 : count_ - integer_registers(); }

// The rules (a) to (f) of step 4.
Classifier::Class Classifier::Merge(Class first, Class second) {
  const auto either_is = [&](Class wanted) { return first == wanted || second == wanted; };
  if (first == second || second == Class::kNone) return first;
  if (first == Class::kNone) return second;
  if (either_is(Class::kMemory)) return Class::kMemory;
  if (either_is(Class::kInteger)) return Class::kInteger;
  return either_is(Class::kX87) || either_is(Class::kX87Up) ? Class::kMemory : Class::kSse;
}

void Classifier::Mark(uint64_t begin, uint64_t end, Class lower, Class upper) {
  for (uint64_t index = begin / kEightbyte; index < 2 && index * kEightbyte < end; ++index) {
    classes_[index] = Merge(classes_[index], index == begin / kEightbyte ? lower : upper);
    const uint8_t used = std::min<uint64_t>(end - index * kEightbyte, kEightbyte);
    used_bytes_[index] = std::max(used_bytes_[index], used);
  }
}

void Classifier::AddScalar(uint64_t offset, Type type) {
  const uint64_t end = offset + SizeOf(type);
  if (offset % AlignmentOf(type) != 0) return Mark(offset, end, Class::kMemory, Class::kMemory);
  if (IsInteger(type)) return Mark(offset, end, Class::kInteger, Class::kInteger);
  if (type == Type::kF80) return Mark(offset, end, Class::kX87, Class::kX87Up);
  Mark(offset, end, Class::kSse, Class::kSseUp);
}

void Classifier::AddBitField(uint64_t offset, uint64_t size) {
  Mark(offset, offset + size, Class::kInteger, Class::kInteger);
}

Piece Classifier::PieceOf(unsigned eightbyte) const {
  const uint8_t offset = eightbyte * kEightbyte;
  const uint8_t size = std::min<uint64_t>(std::bit_ceil(used_bytes_[eightbyte]), size_ - offset);
  const bool is_narrow = size <= SizeOf(Type::kI32);
  if (classes_[eightbyte] == Class::kInteger) {
    return {is_narrow ? Type::kI32 : Type::kI64, offset, size};
  }
  return {is_narrow ? Type::kF32 : Type::kF64, offset, size};
}

// Step 5, the clean-up after merging.
Passing Classifier::Finish() const {
  const auto [lower, upper] = classes_;
  if (size_ > kLargestSize || lower == Class::kMemory || upper == Class::kMemory ||
      (lower == Class::kX87) != (upper == Class::kX87Up)) {
    return Passing::InMemory();
  }
  Passing passing;
  if (lower == Class::kX87 || (lower == Class::kSse && upper == Class::kSseUp)) {
    const Type type = lower == Class::kX87 ? Type::kF80 : Type::kV128;
    passing.Add({type, 0, static_cast<uint8_t>(SizeOf(type))});
    return passing;
  }
  for (const unsigned eightbyte : {0, 1}) {
    if (classes_[eightbyte] != Class::kNone) passing.Add(PieceOf(eightbyte));
  }
  return passing;
}

bool ArgumentRegisters::Take(const Passing& passing) {
  const unsigned integers = integers_ + passing.integer_registers();
  const unsigned vectors = vectors_ + passing.vector_registers();
  if (passing.is_in_memory() || passing.uses_x87() || integers > kIntegerArgumentRegisters ||
      vectors > kVectorArgumentRegisters) {
    return false;
  }
  integers_ = integers;
  vectors_ = vectors;
  return true;
}

}  // namespace huecc::ssa
