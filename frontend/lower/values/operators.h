// C's arithmetic operators and comparisons, on values of any arithmetic or vector type.
#pragma once

#include "frontend/lower/values/emitter.h"

namespace huecc::frontend::lower {

// The operands are converted as frontend::Binary describes. Pointers can only be compared.
Value Apply(Emitter& out, BinaryOperator op, Value left, Value right, TypeId result);
// For unary minus and ~.
Value Apply(Emitter& out, UnaryOperator op, Value operand);
// An i32 that is 0 or 1. Not for vectors.
ValueId Test(Emitter& out, BinaryOperator comparison, Value left, Value right);

// What an operator comes to on one scalar of a real or pointer type.
Opcode OpcodeFor(const Type& operand, BinaryOperator op);
Predicate PredicateFor(const Type& operand, BinaryOperator comparison);

}  // namespace huecc::frontend::lower
