#include "frontend/lower/values/vector.h"

#include "frontend/lower/values/convert.h"
#include "frontend/lower/values/operators.h"

namespace huecc::frontend::lower {
namespace {

// The type to compute a lane in. Real code counts on lanes wrapping around, as the machine's do.
TypeId WrappingType(const Types& types, TypeId element) {
  return types.IsInteger(element) ? Types::IntegerOfSize(types.SizeOf(element), false) : element;
}

}  // namespace

Lanes::Lanes(Emitter& out, Value vector) : out_(out), place_(Materialize(out, vector)) {}

Value Lanes::operator[](uint64_t index) const { return Load(out_, LanePlace(out_, place_, index)); }

Value Lanes::At(ValueId index) const {
  Place lane = LanePlace(out_, place_, 0);
  lane.base = out_.Add(lane.base, out_.Binary(Opcode::kMul, index, out_.types.SizeOf(lane.type)));
  lane.alignment = 1;
  return Load(out_, lane);
}

Place LanePlace(const Emitter& out, const Place& vector, uint64_t index) {
  const TypeId element = out.types.TargetOf(vector.type);
  return vector.Punned(element, index * out.types.SizeOf(element));
}

Value Splat(Emitter& out, Value element, TypeId type) {
  return BuildVector(out, type, [&](uint64_t) { return element; });
}

Value ConvertLanes(Emitter& out, Value vector, TypeId to) {
  const Lanes lanes(out, vector);
  const TypeId element = out.types.TargetOf(to);
  return BuildVector(out, to, [&](uint64_t index) { return Convert(out, lanes[index], element); });
}

Value ApplyToVector(Emitter& out, UnaryOperator op, Value operand) {
  const Lanes lanes(out, operand);
  const TypeId type = WrappingType(out.types, out.types.TargetOf(operand.type));
  return BuildVector(out, operand.type,
                     [&](uint64_t index) { return Apply(out, op, lanes[index].As(type)); });
}

Value ApplyToVectors(Emitter& out, BinaryOperator op, Value left, Value right, TypeId result) {
  using enum BinaryOperator;
  const Lanes left_lanes(out, left);
  const Lanes right_lanes(out, right);
  const TypeId element = out.types.TargetOf(result);
  const bool wraps = op == kAdd || op == kSubtract || op == kMultiply;
  const TypeId type = wraps ? WrappingType(out.types, element) : element;
  return BuildVector(out, result, [&](uint64_t index) {
    const Value first = left_lanes[index];
    const Value second = right_lanes[index];
    if (!IsComparison(op)) return Apply(out, op, first.As(type), second.As(type), type);
    return Apply(out, UnaryOperator::kNegate, FromTruth(out, Test(out, op, first, second), type));
  });
}

}  // namespace huecc::frontend::lower
