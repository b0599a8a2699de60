// Expands builtin functions whose arguments have been evaluated. Each file takes one family.
#pragma once

#include "frontend/lower/values/passing.h"

namespace huecc::frontend::lower {

struct BuiltinCall {
  Builtin builtin;
  std::span<const Value> arguments;
  TypeId result;

  Value operator[](size_t index) const { return arguments[index]; }
};

Value ExpandBuiltin(Emitter& out, const BuiltinCall& call);
// Does the work of a library function in line, if that is better and the call has the right types.
std::optional<Value> ExpandLibraryCall(Emitter& out, LibraryFunction function,
                                       const CallTarget& target, std::span<const Value> arguments);

Value ExpandBitBuiltin(Emitter& out, const BuiltinCall& call);
Value ExpandOverflowBuiltin(Emitter& out, const BuiltinCall& call);
Value ExpandFloatingBuiltin(Emitter& out, const BuiltinCall& call);
Value ExpandAtomicBuiltin(Emitter& out, const BuiltinCall& call);

// What a pointer argument points to.
inline Place Pointee(const Emitter& out, Value pointer) {
  return PlaceAt(out, out.types.TargetOf(pointer.type), pointer.first);
}

}  // namespace huecc::frontend::lower
