#include "frontend/lower/values/atomic.h"

#include <bit>

#include "frontend/lower/values/convert.h"
#include "frontend/lower/values/operators.h"
#include "frontend/lower/values/passing.h"

namespace huecc::frontend::lower {
namespace {

using ssa::AtomicOrder;

bool IsLockFree(const Emitter& out, const Place& place) {
  return lower::IsLockFree(out.types.SizeOf(place.type));
}

TypeId BitsTypeOf(const Emitter& out, TypeId type) {
  return Types::IntegerOfSize(out.types.SizeOf(type), false);
}

ValueId ToBits(Emitter& out, Value value) {
  return Reinterpret(out, value, BitsTypeOf(out, value.type)).first;
}

Value FromBits(Emitter& out, ValueId bits, const Place& place) {
  const TypeId type = place.type.Unqualified();
  return DropPadding(out, Reinterpret(out, {BitsTypeOf(out, type), bits}, type));
}

ValueId Access(Emitter& out, Opcode opcode, const Place& place, AtomicOrder order,
               ValueId first = {}, ValueId second = {}) {
  ssa::Flags flags = AccessFlags(place);
  flags.order = order;
  const IrType type = ssa::IntegerOfSize(out.types.SizeOf(place.type));
  return out.Emit({opcode,
                   opcode == Opcode::kStore ? IrType::kVoid : type,
                   {AddressOf(out, place), first, second},
                   ssa::Payload::Of(ssa::MemoryAccess{}),
                   flags});
}

// name(size, object, buffers..., orders...)
Value CallLibrary(Emitter& out, std::string_view name, TypeId result, const Place& place,
                  std::initializer_list<Place> buffers, int order_count = 1) {
  constexpr int kSequentiallyConsistent = 5;
  std::vector<Value> arguments{out.Constant(kUnsignedLongType, out.types.SizeOf(place.type)),
                               {kVoidPointerType, AddressOf(out, place)}};
  for (const Place& buffer : buffers)
    arguments.push_back({kVoidPointerType, AddressOf(out, buffer)});
  arguments.insert(arguments.end(), order_count, out.Constant(kIntType, kSequentiallyConsistent));
  return EmitCall(out, {.callee = out.AddressOf(out.symbols.OfHelper(name)), .result = result},
                  arguments);
}

}  // namespace

bool IsLockFree(uint64_t size) { return size <= 8 && std::has_single_bit(size); }

Value AtomicLoad(Emitter& out, const Place& place, AtomicOrder order) {
  if (IsLockFree(out, place)) return FromBits(out, Access(out, Opcode::kLoad, place, order), place);
  const Place result = NewTemporary(out, place.type);
  CallLibrary(out, "__atomic_load", kVoidType, place, {result});
  return Load(out, result);
}

void AtomicStore(Emitter& out, const Place& place, Value value, AtomicOrder order) {
  if (IsLockFree(out, place)) {
    Access(out, Opcode::kStore, place, order, ToBits(out, value));
  } else {
    CallLibrary(out, "__atomic_store", kVoidType, place, {Materialize(out, value)});
  }
}

Value AtomicExchange(Emitter& out, const Place& place, Value value) {
  if (IsLockFree(out, place)) {
    const ValueId bits = ToBits(out, value);
    return FromBits(
        out, Access(out, Opcode::kAtomicExchange, place, AtomicOrder::kSequential, bits), place);
  }
  const Place result = NewTemporary(out, place.type);
  CallLibrary(out, "__atomic_exchange", kVoidType, place, {Materialize(out, value), result});
  return Load(out, result);
}

Exchanged AtomicCompareExchange(Emitter& out, const Place& place, Value expected, Value desired) {
  if (IsLockFree(out, place)) {
    const ValueId expected_bits = ToBits(out, expected);
    const ValueId old = Access(out, Opcode::kCompareExchange, place, AtomicOrder::kSequential,
                               expected_bits, ToBits(out, desired));
    return {FromBits(out, old, place), out.Compare(Predicate::kEqual, old, expected_bits)};
  }
  const Place seen = Materialize(out, Snapshot(out, expected));
  const Value succeeded = CallLibrary(out, "__atomic_compare_exchange", kBoolType, place,
                                      {seen, Materialize(out, desired)}, 2);
  return {Load(out, seen), IsTrue(out, succeeded)};
}

// The loop carries the object's bytes, not its value, whose padding could make every round fail.
Update AtomicUpdate(Emitter& out, const Place& place, absl::FunctionRef<Value(Value)> compute) {
  const TypeId type = place.type.Unqualified();
  const bool is_lock_free = IsLockFree(out, place);
  const Place bits = is_lock_free ? place.Punned(BitsTypeOf(out, type)) : place;
  const Place seen = NewTemporary(out, bits.type);
  if (is_lock_free) {
    Store(out, seen, AtomicLoad(out, bits, AtomicOrder::kRelaxed));
  } else {
    CallLibrary(out, "__atomic_load", kVoidType, place, {seen});
  }

  const BlockId retry = out.MarkPlace();
  const Value expected = Load(out, seen);
  const Value old_value = is_lock_free ? FromBits(out, expected.first, place) : expected;
  const Value new_value = compute(old_value);
  ValueId has_succeeded;
  if (is_lock_free) {
    const Exchanged outcome =
        AtomicCompareExchange(out, bits, expected, {seen.type, ToBits(out, new_value)});
    Store(out, seen, outcome.old_value);
    has_succeeded = outcome.has_succeeded;
  } else {
    has_succeeded = IsTrue(out, CallLibrary(out, "__atomic_compare_exchange", kBoolType, place,
                                            {seen, Materialize(out, new_value)}, 2));
  }
  const BlockId done = out.NewBlock();
  out.Branch(has_succeeded, done, retry, kLikely);
  out.MoveToEnd(done);
  return {old_value, new_value};
}

Update AtomicApply(Emitter& out, const Place& place, BinaryOperator op, Value operand) {
  const TypeId type = place.type.Unqualified();
  const TypeId bits_type = BitsTypeOf(out, type);
  operand = Convert(out, operand, bits_type);
  const auto compute = [&](Value old) {
    return DropPadding(out, Apply(out, op, old.As(bits_type), operand, bits_type).As(type));
  };
  if (!IsLockFree(out, place) || (op != BinaryOperator::kAdd && op != BinaryOperator::kSubtract)) {
    return AtomicUpdate(out, place, compute);
  }
  const ValueId addend =
      op == BinaryOperator::kAdd ? operand.first : out.Unary(Opcode::kNegate, operand.first);
  const Value old_value = FromBits(
      out, Access(out, Opcode::kAtomicAdd, place, AtomicOrder::kSequential, addend), place);
  return {old_value, compute(old_value)};
}

}  // namespace huecc::frontend::lower
