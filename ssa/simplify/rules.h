// The algebraic rules, private to this folder. Each looks at one operation and the few
// instructions that feed it, and returns a simpler equal value or none.
//
// A rule cannot see who else uses those instructions, so it applies only where the result is no
// worse even if they all stay. Constants go to the right, and addresses of objects to the left.
#pragma once

#include "ssa/builder.h"
#include "ssa/simplify/patterns.h"
#include "ssa/simplify/range.h"

namespace huecc::ssa {

class Rules {
 public:
  Rules(Builder& builder, Operation& operation)
      : builder_(builder), function_(builder.function()), operation_(operation) {}

  ValueId Apply();

 private:
  // simplify.cpp
  void OrderOperands();
  ValueId FoldIntoSelect();
  ValueId Select();
  ValueId SelectOfConstants(int64_t if_true, int64_t if_false);
  ValueId ChangeSign();
  ValueId FloatArithmetic();
  // arithmetic.cpp
  ValueId Add();
  ValueId AddConstant(int64_t constant);
  ValueId Sub();
  ValueId Mul();
  ValueId Negate();
  ValueId Divide();
  ValueId Remainder();
  // bitwise.cpp
  ValueId And();
  ValueId AndConstant(uint64_t mask);
  ValueId Or();
  ValueId Xor();
  ValueId Not();
  ValueId CommonBitwise();
  ValueId Rotation();
  ValueId Shift();
  ValueId ShiftLeftBy(unsigned count);
  ValueId ShiftRightBy(unsigned count);
  // compare.cpp
  ValueId Compare();
  ValueId CompareFloats(Predicate predicate);
  ValueId CompareVariables(Predicate predicate);
  ValueId CompareWithConstant(Predicate predicate, int64_t constant);
  ValueId CompareExtension(Predicate predicate, int64_t constant);
  ValueId CompareEquality(Predicate predicate, int64_t constant);
  ValueId CombineTests(bool is_and);
  ValueId TestRange(ValueId value, Range range);
  ValueId Invert(ValueId boolean);
  // conversions.cpp
  ValueId Extend();
  ValueId Truncate();
  ValueId NarrowArithmetic();
  ValueId ConvertFloat();
  // memory.cpp
  ValueId Access();

  Opcode opcode() const { return operation_.opcode; }
  Type type() const { return operation_.type; }
  unsigned width() const { return BitsOf(type()); }
  ValueId left() const { return operation_.operands[0]; }
  ValueId right() const { return operation_.operands[1]; }
  std::optional<int64_t> right_constant() const { return function_.AsInteger(right()); }
  ValueId Operand(ValueId value, int index) const { return function_.operand(value, index); }
  ValueId Integer(int64_t value) { return function_.Integer(type(), value); }
  bool Is(ValueId value, Opcode wanted) const { return function_.Is(value, wanted); }
  bool IsConstant(ValueId value) const { return Is(value, Opcode::kConstant); }
  WithConstant Match(ValueId value, Opcode wanted) const {
    return MatchConstant(function_, value, wanted);
  }
  // Like Match, for a shift whose count is below the width.
  WithConstant MatchShift(ValueId value, Opcode wanted) const {
    const WithConstant shift = Match(value, wanted);
    return static_cast<uint64_t>(shift.constant) < BitsOf(function_.type(value)) ? shift
                                                                                 : WithConstant{};
  }
  ValueId Unwrap(ValueId value, Opcode wanted) const {
    return MatchUnary(function_, value, wanted);
  }
  // If `value` is a commutative `wanted` of `known` and something else, that something.
  ValueId OtherOperand(ValueId value, Opcode wanted, ValueId known) const {
    if (!Is(value, wanted)) return {};
    if (Operand(value, 0) == known) return Operand(value, 1);
    return Operand(value, 1) == known ? Operand(value, 0) : ValueId();
  }
  uint64_t Bits(ValueId value) const { return PossibleBits(function_, value); }
  bool IsNonNegative(ValueId value) const {
    return Bits(value) >> (BitsOf(function_.type(value)) - 1) == 0;
  }
  bool NoWrap(ValueId value) const { return function_[value].flags.no_wrap; }
  // The flags for what merges this operation with `inner`, and has the same exact result.
  Flags FlagsWith(ValueId inner, bool constants_fit = true) const {
    return {.no_wrap = operation_.flags.no_wrap && NoWrap(inner) && constants_fit};
  }

  Builder& builder_;
  Function& function_;
  Operation& operation_;
};

}  // namespace huecc::ssa
