#include "frontend/lower/values/vector.h"

#include "frontend/lower/values/convert.h"
#include "frontend/lower/values/operators.h"
#include "ssa/lanes.h"

namespace huecc::frontend::lower {
namespace {

using ssa::Lanes;
using ssa::Payload;

// The type to compute a lane in. Real code counts on lanes wrapping around, as the machine's do.
TypeId WrappingType(const Types& types, TypeId element) {
  return types.IsInteger(element) ? Types::IntegerOfSize(types.SizeOf(element), false) : element;
}

Place LanePlace(const Emitter& out, const Place& vector, uint64_t index) {
  const TypeId element = out.types.TargetOf(vector.type);
  return vector.Punned(element, index * out.types.SizeOf(element));
}

ValueId Extract(Emitter& out, IrType lane, ValueId vector, uint64_t index) {
  return out.Emit({Opcode::kExtract, lane, {vector}, Payload::Of(index)});
}

// Interleaves neighbours, then pairs of them, and so on. Equal parts are made only once.
ValueId Pack(Emitter& out, std::span<const ValueId> scalars) {
  const IrType lane = out.IrTypeOf(scalars[0]);
  if (scalars.size() == 1) return out.Convert(Opcode::kToVector, IrType::kV128, scalars[0]);
  const size_t half = scalars.size() / 2;
  const ValueId low = Pack(out, scalars.first(half));
  const bool repeats = std::ranges::equal(scalars.first(half), scalars.last(half));
  const ValueId high = repeats ? low : Pack(out, scalars.last(half));
  const IrType part = half == 1       ? lane
                      : IsFloat(lane) ? IrType::kF64
                                      : ssa::IntegerOfSize(half * SizeOf(lane));
  return out.Emit({Opcode::kInterleave, IrType::kV128, {low, high}, Payload::Of(Lanes{part})});
}

// The scalar that is in every lane, if the vector is a constant or comes straight from Splat.
ValueId FindRepeatedScalar(Emitter& out, ValueId vector, IrType lane) {
  const ssa::Function& function = out.function();
  if (function.Is(vector, Opcode::kConstant)) {
    const ValueId first = Extract(out, lane, vector, 0);
    const std::vector<ValueId> copies(LaneCount(lane), first);
    const Uint128 repeated = function.ConstantBits(Pack(out, copies));
    return repeated == function.ConstantBits(vector) ? first : ValueId();
  }
  while (function.Is(vector, Opcode::kInterleave) &&
         function.operand(vector, 0) == function.operand(vector, 1)) {
    vector = function.operand(vector, 0);
  }
  const ValueId scalar =
      function.Is(vector, Opcode::kToVector) ? function.operand(vector, 0) : ValueId();
  return scalar && function.type(scalar) == lane ? scalar : ValueId();
}

ValueId Lanewise(Emitter& out, Lanes lanes, ValueId left, ValueId right) {
  return out.Emit({Opcode::kLanewise, IrType::kV128, {left, right}, Payload::Of(lanes)});
}

ValueId Flip(Emitter& out, ValueId vector, Uint128 bits = ~Uint128{0}) {
  return Lanewise(out, {IrType::kI64, Opcode::kXor}, vector,
                  out.function().Constant(IrType::kV128, bits));
}

// These two give none if the IR has no operation that helps.
ValueId CompareAtOnce(Emitter& out, IrType lane, Predicate predicate, ValueId left, ValueId right) {
  for (const bool negates : {false, true}) {
    for (const bool swaps : {false, true}) {
      const Predicate tested = negates ? Negated(predicate) : predicate;
      const Lanes lanes{lane, Opcode::kCompare, swaps ? Swapped(tested) : tested};
      if (!IsSupported(lanes)) continue;
      const ValueId mask = Lanewise(out, lanes, swaps ? right : left, swaps ? left : right);
      return negates ? Flip(out, mask) : mask;
    }
  }
  return {};
}

ValueId ApplyAtOnce(Emitter& out, BinaryOperator op, Value left, Value right) {
  if (!HasIrLanes(out, left.type)) return {};
  const TypeId element = out.types.TargetOf(left.type);
  const IrType lane = out.IrTypeOf(element);
  if (IsComparison(op)) {
    return CompareAtOnce(out, lane, PredicateFor(out.types[element], op), left.first, right.first);
  }
  const Lanes lanes{lane, OpcodeFor(out.types[element], op)};
  if (!IsSupported(lanes)) return {};
  if (!TakesScalarCount(lanes)) return Lanewise(out, lanes, left.first, right.first);
  const ValueId count = FindRepeatedScalar(out, right.first, lane);
  return count ? Lanewise(out, lanes, left.first, out.Resize(count, IrType::kI32, false)) : count;
}

}  // namespace

bool HasIrLanes(const Emitter& out, TypeId type) {
  return out.types.IsVector(type) && out.ShapeOf(type) == Shape::kScalar &&
         out.types[type].length > 1;
}

Value Elements::At(ValueId index) {
  const auto known = out_.function().AsInteger(index);
  if (known && HasIrLanes(out_, vector_.type)) {
    const TypeId element = out_.types.TargetOf(vector_.type);
    return {element, Extract(out_, out_.IrTypeOf(element), vector_.first, *known & (size() - 1))};
  }
  if (!place_) place_ = Materialize(out_, vector_);
  Place lane = LanePlace(out_, *place_, 0);
  lane.base = out_.Add(lane.base, out_.Binary(Opcode::kMul, index, out_.types.SizeOf(lane.type)));
  lane.alignment = 1;
  return Load(out_, lane);
}

Value BuildVector(Emitter& out, TypeId type, absl::FunctionRef<Value(uint64_t)> lane) {
  const uint64_t length = out.types[type].length;
  if (HasIrLanes(out, type)) {
    std::vector<ValueId> scalars(length);
    for (uint64_t index = 0; index < length; ++index) scalars[index] = lane(index).first;
    return {type, Pack(out, scalars)};
  }
  const Place result = NewTemporary(out, type);
  for (uint64_t index = 0; index < length; ++index) {
    Store(out, LanePlace(out, result, index), lane(index));
  }
  return Load(out, result);
}

Value Splat(Emitter& out, Value element, TypeId type) {
  return BuildVector(out, type, [&](uint64_t) { return element; });
}

Value ConvertLanes(Emitter& out, Value vector, TypeId to) {
  Elements elements(out, vector);
  const TypeId type = out.types.TargetOf(to);
  return BuildVector(out, to, [&](uint64_t index) { return Convert(out, elements[index], type); });
}

Value ApplyToVector(Emitter& out, UnaryOperator op, Value operand) {
  const TypeId type = operand.type;
  const TypeId element = WrappingType(out.types, out.types.TargetOf(type));
  if (!HasIrLanes(out, type)) {
    Elements elements(out, operand);
    return BuildVector(out, type,
                       [&](uint64_t index) { return Apply(out, op, elements[index].As(element)); });
  }
  if (op == UnaryOperator::kComplement) return {type, Flip(out, operand.first)};
  if (out.types.IsInteger(element)) {
    return ApplyToVectors(out, BinaryOperator::kSubtract, out.Zero(type), operand, type);
  }
  const Value signs = Splat(out, {element, out.Float(out.IrTypeOf(element), -0.0)}, type);
  return {type, Flip(out, operand.first, out.function().ConstantBits(signs.first))};
}

Value ApplyToVectors(Emitter& out, BinaryOperator op, Value left, Value right, TypeId result) {
  using enum BinaryOperator;
  if (const ValueId whole = ApplyAtOnce(out, op, left, right)) return {result, whole};
  Elements left_elements(out, left);
  Elements right_elements(out, right);
  const TypeId element = out.types.TargetOf(result);
  const bool wraps = op == kAdd || op == kSubtract || op == kMultiply;
  const TypeId type = wraps ? WrappingType(out.types, element) : element;
  return BuildVector(out, result, [&](uint64_t index) {
    const Value first = left_elements[index];
    const Value second = right_elements[index];
    if (!IsComparison(op)) return Apply(out, op, first.As(type), second.As(type), type);
    return Apply(out, UnaryOperator::kNegate, FromTruth(out, Test(out, op, first, second), type));
  });
}

}  // namespace huecc::frontend::lower
