// Set operations on wrapping ranges.
#include "ssa/simplify/range.h"

namespace huecc::ssa {

std::optional<Range> Range::Satisfying(Predicate predicate, Range right) {
  const unsigned width = right.width_;
  const uint64_t sign = right.sign();
  // Full before a bound is left out means empty afterwards.
  const auto unless_full = [](Range range) {
    return range.is_full() ? std::nullopt : std::optional(range);
  };
  switch (predicate) {
    case Predicate::kEqual: return right;
    case Predicate::kNotEqual: return right.is_single() ? right.Complement() : Full(width);
    case Predicate::kSignedLessEqual: return Range(width, sign, right.signed_max());
    case Predicate::kSignedGreaterEqual: return Range(width, right.signed_min(), sign - 1);
    case Predicate::kUnsignedLessEqual: return Range(width, 0, right.unsigned_max());
    case Predicate::kUnsignedGreaterEqual: return Range(width, right.unsigned_min(), -1);
    case Predicate::kSignedLess:
      return unless_full({width, sign, static_cast<uint64_t>(right.signed_max()) - 1});
    case Predicate::kSignedGreater:
      return unless_full({width, static_cast<uint64_t>(right.signed_min()) + 1, sign - 1});
    case Predicate::kUnsignedLess: return unless_full({width, 0, right.unsigned_max() - 1});
    default: return unless_full({width, right.unsigned_min() + 1, ~uint64_t{0}});
  }
}

Range Range::Union(Range other) const {
  if (Contains(other)) return *this;
  if (other.Contains(*this)) return other;
  Range best = Full(width_);
  for (const Range hull : {Range(width_, low_, other.high()), Range(width_, other.low_, high())}) {
    if (hull.span_ < best.span_ && hull.Contains(*this) && hull.Contains(other)) best = hull;
  }
  return best;
}

Range Range::Intersection(Range other) const {
  if (Contains(other)) return other;
  if (other.Contains(*this)) return *this;
  const bool holds_start = Contains(other.low_);
  if (holds_start == other.Contains(low_)) return span_ <= other.span_ ? *this : other;
  return holds_start ? Range(width_, other.low_, high()) : Range(width_, low_, other.high());
}

std::optional<Range> Range::ExactUnion(Range other) const {
  const bool touches = Contains(other.low_ - 1) || other.Contains(low_ - 1) || Overlaps(other);
  return touches ? std::optional(Union(other)) : std::nullopt;
}

std::optional<bool> Decide(Predicate predicate, Range left, Range right) {
  for (const bool outcome : {false, true}) {
    const auto contrary = Range::Satisfying(outcome ? Negated(predicate) : predicate, right);
    if (!contrary || !contrary->Overlaps(left)) return outcome;
  }
  return std::nullopt;
}

}  // namespace huecc::ssa
