// A set of consecutive integers that may wrap around, so that one form serves signed bounds,
// unsigned bounds and "not zero" alike. It is never empty.
#pragma once

#include <optional>
#include <utility>

#include "ssa/opcode.h"
#include "support/bits.h"

namespace huecc::ssa {

class Range {
 public:
  Range() = default;
  // From `low` up to `high`, wrapping if need be. Bits beyond `width` are ignored.
  Range(unsigned width, uint64_t low, uint64_t high)
      : low_(ZeroExtend(low, width)), span_(ZeroExtend(high - low, width)), width_(width) {}
  static Range Full(unsigned width) { return {width, 0, ~uint64_t{0}}; }
  static Range Single(unsigned width, uint64_t value) { return {width, value, value}; }
  // Each x for which `x predicate y` holds with some y in `right`.
  static std::optional<Range> Satisfying(Predicate predicate, Range right);

  unsigned width() const { return width_; }
  int64_t low() const { return SignExtend(low_, width_); }
  int64_t high() const { return SignExtend(low_ + span_, width_); }
  uint64_t span() const { return span_; }  // one less than the number of members
  bool is_full() const { return span_ == LowMask(width_); }
  bool is_single() const { return span_ == 0; }

  uint64_t unsigned_min() const { return Contains(0) ? 0 : low_; }
  uint64_t unsigned_max() const {
    return Contains(~uint64_t{0}) ? LowMask(width_) : ZeroExtend(low_ + span_, width_);
  }
  int64_t signed_min() const { return Contains(sign()) ? SignExtend(sign(), width_) : low(); }
  int64_t signed_max() const { return Contains(sign() - 1) ? sign() - 1 : high(); }

  bool Contains(uint64_t value) const { return ZeroExtend(value - low_, width_) <= span_; }
  bool Contains(Range other) const {
    return is_full() ||
           (other.span_ <= span_ && ZeroExtend(other.low_ - low_, width_) <= span_ - other.span_);
  }
  bool Overlaps(Range other) const { return Contains(other.low_) || other.Contains(low_); }

  Range Shifted(uint64_t amount) const { return {width_, low_ + amount, low_ + span_ + amount}; }
  // Not for a full range.
  Range Complement() const { return {width_, low_ + span_ + 1, low_ - 1}; }
  // These two may hold more than they must, where the exact result would have two parts.
  Range Union(Range other) const;
  Range Intersection(Range other) const;  // of ranges that do not overlap: either
  // The union, if it has one part.
  std::optional<Range> ExactUnion(Range other) const;

 private:
  uint64_t sign() const { return uint64_t{1} << (width_ - 1); }

  uint64_t low_ = 0;
  uint64_t span_ = 0;
  unsigned width_ = 0;
};

// The outcome of a comparison, if it is the same for all members.
std::optional<bool> Decide(Predicate predicate, Range left, Range right);

// The ways in which two integers can be ordered (equal; or less or greater, signed and unsigned)
// that satisfy an integer predicate, as bits. One predicate implies another if it has a subset.
inline constexpr unsigned kAnyOrdering = 0b11111;
constexpr unsigned OrderingsOf(Predicate predicate) {
  constexpr std::array<uint8_t, 10> kOrderings{0b00001, 0b11110, 0b00110, 0b11001, 0b11000,
                                               0b00111, 0b01010, 0b10101, 0b10100, 0b01011};
  return kOrderings[std::to_underlying(predicate)];
}

}  // namespace huecc::ssa
