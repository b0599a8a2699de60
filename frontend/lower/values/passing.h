// Passes C values between functions: splits them into the scalars and stack blocks of an IR
// signature, and puts them together again. ssa/call_layout.h makes the decisions.
#pragma once

#include <optional>

#include "frontend/lower/values/place.h"
#include "ssa/call_layout.h"

namespace huecc::frontend::lower {

// A record of nothing but padding, which gcc gives no room on the stack.
bool IsEmpty(const Emitter& out, TypeId type);
ssa::Passing Classify(const Emitter& out, TypeId type);

// The signature for a result and a list of arguments, and which of its parameters each one takes.
class CallLayout {
 public:
  struct Argument {
    TypeId type;
    ssa::Passing passing;  // in memory for a block
    uint32_t first_parameter;
  };

  CallLayout(const Emitter& out, TypeId result);
  void AddArgument(TypeId type);
  // Stands for the "...". Without a prototype, it comes after all of the arguments.
  void AddEllipsis();

  const ssa::Signature& signature() const { return signature_; }
  const ssa::Passing& result() const { return result_; }
  std::span<const Argument> arguments() const { return arguments_; }

 private:
  const Emitter& out_;
  ssa::Passing result_;
  ssa::ArgumentRegisters registers_;
  ssa::Signature signature_;
  absl::InlinedVector<Argument, 8> arguments_;
};

using Scalars = absl::InlinedVector<ValueId, 8>;

// Appends the pieces of the value, or its address if it goes in memory.
void Split(Emitter& out, Value value, const ssa::Passing& passing, Scalars& scalars);
// The reverse, for a value that is not passed in memory.
Value Assemble(Emitter& out, TypeId type, const ssa::Passing& passing,
               std::span<const ValueId> scalars);
void StorePieces(Emitter& out, const Place& place, const ssa::Passing& passing,
                 std::span<const ValueId> scalars);

struct CallTarget {
  ValueId callee;
  TypeId result;
  std::optional<size_t> ellipsis;  // how many arguments come before it
  bool passes_varargs = false;
  // If the result comes in memory: where to put it. No argument may point there.
  ValueId destination;
};

Value EmitCall(Emitter& out, const CallTarget& target, std::span<const Value> arguments);
// Calls a routine of the runtime library, which only computes.
Value CallHelper(Emitter& out, std::string_view name, TypeId result,
                 std::initializer_list<Value> arguments);

// va_arg. `list` points to the va_list.
Value TakeVariadicArgument(Emitter& out, ValueId list, TypeId type);

}  // namespace huecc::frontend::lower
