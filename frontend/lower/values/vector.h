// GNU vectors. Operations go through memory, one lane at a time.
#pragma once

#include "frontend/lower/values/place.h"

namespace huecc::frontend::lower {

// A vector's elements, to be read one by one.
class Lanes {
 public:
  Lanes(Emitter& out, Value vector);

  uint64_t size() const { return out_.types[place_.type].length; }
  Value operator[](uint64_t index) const;
  // For an i64 that is below the size.
  Value At(ValueId index) const;

 private:
  Emitter& out_;
  Place place_;
};

Place LanePlace(const Emitter& out, const Place& vector, uint64_t index);

// The vector whose lane i is `lane(i)`.
template <typename Lane>
Value BuildVector(Emitter& out, TypeId type, Lane lane) {
  const Place result = NewTemporary(out, type);
  for (uint64_t index = 0; index < out.types[type].length; ++index) {
    Store(out, LanePlace(out, result, index), lane(index));
  }
  return Load(out, result);
}

Value Splat(Emitter& out, Value element, TypeId type);
Value ConvertLanes(Emitter& out, Value vector, TypeId to);
Value ApplyToVector(Emitter& out, UnaryOperator op, Value operand);
Value ApplyToVectors(Emitter& out, BinaryOperator op, Value left, Value right, TypeId result);

}  // namespace huecc::frontend::lower
