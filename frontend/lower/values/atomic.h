// Atomic accesses to objects of any type. Those of 1, 2, 4 or 8 bytes are done on an integer with
// the same bits. The others call libatomic, as gcc's code does.
#pragma once

#include <absl/functional/function_ref.h>

#include "frontend/lower/values/place.h"

namespace huecc::frontend::lower {

bool IsLockFree(uint64_t size);

Value AtomicLoad(Emitter& out, const Place& place, ssa::AtomicOrder order);
void AtomicStore(Emitter& out, const Place& place, Value value, ssa::AtomicOrder order);

// The rest are sequentially consistent, which costs x86 nothing extra. They give the old value.
Value AtomicExchange(Emitter& out, const Place& place, Value value);

struct Exchanged {
  Value old_value;
  ValueId has_succeeded;  // an i32
};
Exchanged AtomicCompareExchange(Emitter& out, const Place& place, Value expected, Value desired);

struct Update {
  Value old_value, new_value;
};
// Replaces the value with `compute(value)`, trying again for as long as another thread interferes.
Update AtomicUpdate(Emitter& out, const Place& place, absl::FunctionRef<Value(Value)> compute);
// For + - & | and ^ on an integer or a pointer, wrapping around and counting in bytes.
Update AtomicApply(Emitter& out, const Place& place, BinaryOperator op, Value operand);

}  // namespace huecc::frontend::lower
