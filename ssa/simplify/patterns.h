// Small questions about how a value is computed, for the rules and the passes.
#pragma once

#include "ssa/function.h"

namespace huecc::ssa {

// An instruction whose right operand is an integer constant.
struct WithConstant {
  ValueId value;  // the left operand; none if there was no match
  int64_t constant = 0;

  explicit operator bool() const { return static_cast<bool>(value); }
};

inline WithConstant MatchConstant(const Function& function, ValueId value, Opcode opcode) {
  if (!function.Is(value, opcode)) return {};
  const std::optional<int64_t> constant = function.AsInteger(function.operand(value, 1));
  return constant ? WithConstant{function.operand(value, 0), *constant} : WithConstant{};
}

// Any integer, as something plus a constant that may be zero.
inline WithConstant SplitOffset(const Function& function, ValueId value) {
  const WithConstant sum = MatchConstant(function, value, Opcode::kAdd);
  return sum ? sum : WithConstant{value, 0};
}

// The operand of `value` if that has the unary `opcode`, or else none.
inline ValueId MatchUnary(const Function& function, ValueId value, Opcode opcode) {
  return function.Is(value, opcode) ? function.operand(value, 0) : ValueId();
}

inline bool IsDivisionOrRemainder(Opcode opcode) {
  return opcode >= Opcode::kSignedDiv && opcode <= Opcode::kUnsignedRem;
}

inline bool IsExtension(Opcode opcode) {
  return opcode == Opcode::kSignExtend || opcode == Opcode::kZeroExtend;
}

// The type of what a load reads or a store writes.
inline Type AccessedType(const Function& function, ValueId access) {
  return function.type(function.Is(access, Opcode::kStore) ? function.operand(access, 1) : access);
}

// Whether any instruction uses the address of a slot.
bool RefersToSlots(const Function& function);

// Arithmetic on constants wraps, which int64_t's own does not.
inline int64_t WrappingAdd(uint64_t left, uint64_t right) { return left + right; }
inline int64_t WrappingSub(uint64_t left, uint64_t right) { return left - right; }
inline int64_t WrappingMul(uint64_t left, uint64_t right) { return left * right; }

// The bits of an integer that can be one, as far as a few instructions back show.
uint64_t PossibleBits(const Function& function, ValueId value, int depth = 4);

// Whether `condition ? if_true : if_false` is the lesser or greater of two floats, in the very
// sense of the machine's instructions for that.
bool IsFloatMinOrMax(const Function& function, ValueId condition, ValueId if_true,
                     ValueId if_false);

// What a branch or select on some condition tests.
struct Test {
  Predicate predicate;
  ValueId left;
  ValueId right;

  static Test Of(Function& function, ValueId condition) {
    if (!function.Is(condition, Opcode::kCompare)) {
      return {Predicate::kNotEqual, condition, function.Integer(function.type(condition), 0)};
    }
    return {function.payload<Predicate>(condition), function.operand(condition, 0),
            function.operand(condition, 1)};
  }
  // The same, but a comparison of floats is only a truth value, which is compared with zero.
  static Test OfIntegers(Function& function, ValueId condition) {
    const Test test = Of(function, condition);
    if (!IsFloatPredicate(test.predicate)) return test;
    return {Predicate::kNotEqual, condition, function.Integer(Type::kI32, 0)};
  }
  Test When(bool outcome) const { return {outcome ? predicate : Negated(predicate), left, right}; }
};

}  // namespace huecc::ssa
