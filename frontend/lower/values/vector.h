// GNU vectors. One of 16 bytes is a v128, and gets the IR's vector operations where there are any.
// Everything else is done one lane at a time.
#pragma once

#include <absl/functional/function_ref.h>

#include <optional>

#include "frontend/lower/values/place.h"

namespace huecc::frontend::lower {

// Whether the type is a v128 whose lanes the IR can get at without going through memory.
bool HasIrLanes(const Emitter& out, TypeId type);

// A vector's elements, to be read one by one.
class Elements {
 public:
  Elements(Emitter& out, Value vector) : out_(out), vector_(vector) {}

  uint64_t size() const { return out_.types[vector_.type].length; }
  Value operator[](uint64_t index) { return At(out_.Int64(index)); }
  // For an i64 that is below the size.
  Value At(ValueId index);

 private:
  Emitter& out_;
  Value vector_;
  std::optional<Place> place_;
};

// The vector whose lane i is `lane(i)`.
Value BuildVector(Emitter& out, TypeId type, absl::FunctionRef<Value(uint64_t)> lane);
Value Splat(Emitter& out, Value element, TypeId type);
Value ConvertLanes(Emitter& out, Value vector, TypeId to);
Value ApplyToVector(Emitter& out, UnaryOperator op, Value operand);
Value ApplyToVectors(Emitter& out, BinaryOperator op, Value left, Value right, TypeId result);

}  // namespace huecc::frontend::lower
