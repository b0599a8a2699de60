// Selection of comparisons and their users. The flags are not a value: each user gets a comparison
// of its own right before it, and the moves that the allocator puts between the two leave them
// alone.
#include <utility>

#include "codegen/select/selector.h"

namespace huecc::codegen {
namespace {

using regalloc::kMemory0;
using regalloc::kMemory1;
using regalloc::kTied;
using ssa::Predicate;

// For the integer predicates, in their order.
constexpr std::array kConditions{
    Condition::kEqual,   Condition::kNotEqual,    Condition::kLess,  Condition::kGreaterOrEqual,
    Condition::kGreater, Condition::kLessOrEqual, Condition::kBelow, Condition::kAboveOrEqual,
    Condition::kAbove,   Condition::kBelowOrEqual};

Test Negate(Test test) { return {Negate(test.condition), test.is_float_equality}; }

}  // namespace

// `may_absorb` says that this is the only place where `condition` is computed, so that its
// operands' loads can be folded.
Test Selector::EmitTest(ValueId condition, bool may_absorb) {
  const auto is_here = [&] {
    // A comparison that has been hoisted or is kept as a value is cheaper to test than to repeat.
    const bool is_in_same_loop = problem_.loops.loop_of(function_.block_of(condition)) ==
                                 problem_.loops.loop_of(function_.block_of(root_));
    return condition == root_ || function_.block_of(condition) == function_.block_of(root_) ||
           function_.IsFloating(Operand(condition, 1)) || (is_in_same_loop && may_absorb);
  };
  switch (function_.opcode(condition)) {
    case Opcode::kCompare:
      if (!is_here()) break;
      return IsFloatPredicate(function_.payload<Predicate>(condition))
                 ? EmitFloatComparison(condition, may_absorb)
                 : EmitIntegerComparison(condition, may_absorb);
    case Opcode::kSignedAddOverflows: return EmitOverflowTest(condition, Mnemonic::kAdd);
    case Opcode::kSignedSubOverflows: return EmitOverflowTest(condition, Mnemonic::kSub);
    case Opcode::kSignedMulOverflows: return EmitOverflowTest(condition, Mnemonic::kImul);
    default: break;
  }
  return EmitZeroTest(condition, true);
}

Test Selector::EmitIntegerComparison(ValueId comparison, bool may_absorb) {
  auto predicate = function_.payload<Predicate>(comparison);
  ValueId left = Operand(comparison, 0);
  ValueId right = Operand(comparison, 1);
  if (IsImmediate(left)) {
    std::swap(left, right);
    predicate = Swapped(predicate);
  }
  Condition condition = kConditions[std::to_underlying(predicate)];
  if (function_.AsInteger(right) == 0) {
    if (predicate == Predicate::kNotEqual) return EmitZeroTest(left, may_absorb);
    if (predicate == Predicate::kEqual) return Negate(EmitZeroTest(left, may_absorb));
    // The sign flag alone is also right after an addition, which may make the comparison needless.
    if (predicate == Predicate::kSignedLess) condition = Condition::kSign;
    if (predicate == Predicate::kSignedGreaterEqual) condition = Condition::kNoSign;
  }
  const unsigned size = SizeOf(function_.type(left));
  const Source second = may_absorb ? Anywhere(right, size) : InRegisterOrImmediate(right);
  const Source first =
      may_absorb && !second.is_memory() ? InRegisterOrMemory(left, size) : InRegister(left);
  Emit({Mnemonic::kCmp, size, Type::kVoid, kMemory0 | kMemory1, condition}, {first, second});
  return {condition};
}

// Tests whether `value` is not zero.
Test Selector::EmitZeroTest(ValueId value, bool may_absorb) {
  unsigned size = SizeOf(function_.type(value));
  const auto place = [&](ValueId operand) -> Source {
    return may_absorb ? InRegisterOrMemory(operand, size) : InRegister(operand);
  };
  Tile tile{Mnemonic::kCmp, size, Type::kVoid, kMemory0, Condition::kNotEqual};
  if (!CanAbsorb(value, Opcode::kAnd)) {
    Emit(tile, {place(value), Integer(function_.type(value), 0)});
    return {tile.condition};
  }

  const ValueId left = Operand(value, 0);
  const ValueId right = Operand(value, 1);
  const auto emit_bit_test = [&](ValueId bits, ValueId index) {
    Emit({Mnemonic::kBt, size}, {InRegister(bits), InRegisterOrImmediate(index)});
    return Test{Condition::kBelow};
  };
  const std::optional<int64_t> mask = function_.AsInteger(right);
  if (size >= 4) {
    if (mask == 1 && CanAbsorb(left, Opcode::kUnsignedShiftRight) && !ConstantOperand(left)) {
      return emit_bit_test(Operand(left, 0), Operand(left, 1));
    }
    for (const auto& [bits, bit] : {std::pair(left, right), std::pair(right, left)}) {
      if (CanAbsorb(bit, Opcode::kShiftLeft) && function_.AsInteger(Operand(bit, 0)) == 1 &&
          !ConstantOperand(bit)) {
        return emit_bit_test(bits, Operand(bit, 1));
      }
    }
    if (mask && !IsImmediate(right) && std::has_single_bit<uint64_t>(*mask)) {
      return emit_bit_test(left, Integer(Type::kI8, std::countr_zero<uint64_t>(*mask)));
    }
  }

  tile.mnemonic = Mnemonic::kTest;
  Source bits = place(left);
  if (!mask) {
    Emit(tile, {bits, InRegister(right)});
    return {tile.condition};
  }
  // Test no more bytes than the mask covers.
  uint64_t wanted = huecc::ZeroExtend(*mask, 8 * size);
  for (; bits.is_memory() && wanted != 0 && wanted % 256 == 0 &&
         wanted >> std::countr_zero(wanted) / 8 * 8 < 256;
       wanted /= 256) {
    ++bits.address.displacement;
  }
  tile.size = wanted <= UINT8_MAX ? 1 : wanted <= UINT32_MAX && size == 8 ? 4 : size;
  if (tile.size == 2 && !bits.is_memory()) tile.size = 4;  // a 16-bit immediate stalls the decoder
  Emit(tile, {bits, InRegisterOrImmediate(Integer(ssa::IntegerOfSize(tile.size), wanted))});
  return {tile.condition};
}

// Unordered operands set the flags for "below" and "equal" at once, so only "above" is safe to ask.
Test Selector::EmitFloatComparison(ValueId comparison, bool may_absorb) {
  auto predicate = function_.payload<Predicate>(comparison);
  const bool is_negated = static_cast<int>(predicate) & 1;
  if (is_negated) predicate = Negated(predicate);
  ValueId left = Operand(comparison, 0);
  ValueId right = Operand(comparison, 1);
  if (predicate == Predicate::kFloatLess || predicate == Predicate::kFloatLessEqual) {
    std::swap(left, right);
    predicate = Swapped(predicate);
  }

  const Type type = function_.type(left);
  // C17 F.9.3: the relational operators signal on a quiet NaN, and the others do not.
  const bool signals =
      predicate == Predicate::kFloatGreater || predicate == Predicate::kFloatGreaterEqual;
  if (type == Type::kF80) {
    PushX87(right);
    PushX87(left);
    Emit({signals ? Mnemonic::kFcomip : Mnemonic::kFucomip,
          0,
          Type::kVoid,
          0,
          {},
          MachineOpcode::kX87Compare},
         {});
  } else {
    const Mnemonic mnemonic = type == Type::kF32
                                  ? (signals ? Mnemonic::kComiss : Mnemonic::kUcomiss)
                                  : (signals ? Mnemonic::kComisd : Mnemonic::kUcomisd);
    const Source second = may_absorb ? InRegisterOrMemory(right, SizeOf(type)) : InRegister(right);
    Emit({mnemonic, 0, Type::kVoid, kMemory1}, {InRegister(left), second});
  }

  const Test test = predicate == Predicate::kFloatGreater        ? Test{Condition::kAbove}
                    : predicate == Predicate::kFloatGreaterEqual ? Test{Condition::kAboveOrEqual}
                    : predicate == Predicate::kFloatOrdered      ? Test{Condition::kNoParity}
                                                                 : Test{Condition::kEqual, true};
  return is_negated ? Negate(test) : test;
}

Test Selector::EmitOverflowTest(ValueId value, Mnemonic mnemonic) {
  const Type type = function_.type(Operand(value, 0));
  const ValueId right = Operand(value, 1);
  // The condition marks it as wanted for its flags.
  Emit({mnemonic, SizeOf(type), type, kTied | kMemory1, Condition::kNoOverflow},
       {Operand(value, 0),
        mnemonic == Mnemonic::kImul ? InRegister(right) : InRegisterOrImmediate(right)});
  return {Condition::kOverflow};
}

// Neighboring users of one condition share a comparison: it moves up to before the earlier user.
Test Selector::EmitSharedTest(ValueId condition) {
  if (shared_.condition == condition) {
    function_.Unlink(shared_.comparison);
    function_.InsertBefore(shared_.comparison, position_);
    return shared_.test;
  }
  const ValueId before = function_.previous(position_);
  const Test test = EmitTest(condition, facts_.GetOrDefault(condition).uses == 1);
  const ValueId comparison = function_.previous(position_);
  const bool is_alone = function_.previous(comparison) == before;
  shared_ = {is_alone ? condition : ValueId(), comparison, test};
  return test;
}

ValueId Selector::SelectTruthValue(ValueId value) {
  const Test test = EmitTest(value, facts_[value].uses == 1);
  const auto set_if = [&](Condition condition) {
    return Emit({Mnemonic::kSet, 1, Type::kI8, 0, condition}, {});
  };
  ValueId truth = set_if(test.condition);
  if (test.is_float_equality) {
    const bool is_equal = test.condition == Condition::kEqual;
    const ValueId order = set_if(is_equal ? Condition::kNoParity : Condition::kParity);
    truth = Emit({is_equal ? Mnemonic::kAnd : Mnemonic::kOr, 4, Type::kI8, kTied}, {truth, order});
  }
  return ZeroExtend(truth, 1, Type::kI32);
}

ValueId Selector::SelectConditionalMove(ValueId value) {
  ValueId if_true = Operand(value, 1);
  ValueId if_false = Operand(value, 2);
  Test test = EmitSharedTest(Operand(value, 0));
  // The result starts as one side, which can be a constant, and is best one that dies here.
  const auto is_better_start = [&](ValueId side, ValueId other) {
    const auto rank = [&](ValueId one) {
      return function_.IsFloating(one)         ? 3
             : function_.Is(one, Opcode::kPhi) ? 2
                                               : facts_[one].uses == 1;
    };
    return rank(side) > rank(other);
  };
  if (test.is_float_equality ? test.condition == Condition::kEqual
                             : is_better_start(if_true, if_false)) {
    std::swap(if_true, if_false);
    test = Negate(test);
  }
  const Type type = function_.type(value);
  Tile tile{Mnemonic::kCmov, ArithmeticSize(type), type, kTied | kMemory1, test.condition};
  if_true = InRegister(if_true);
  const ValueId result = Emit(tile, {if_false, if_true});
  if (!test.is_float_equality) return result;
  tile.condition = Condition::kParity;
  return Emit(tile, {result, if_true});
}

ValueId Selector::SelectBranch(ValueId value) {
  const Test test = EmitSharedTest(Operand(value, 0));
  return Emit(
      {.condition = test.condition,
       .opcode = test.is_float_equality ? MachineOpcode::kFloatBranch : MachineOpcode::kBranch},
      {});
}

// The table holds distances from its own start, so it needs no relocations at load time.
ValueId Selector::SelectTableJump(ValueId value) {
  const ValueId table =
      Emit(MachineOpcode::kTableAddress, Type::kI64, {}, function_[value].payload);
  const ValueId distance =
      Emit({Mnemonic::kMovsl, 8, Type::kI64}, {Address{table, InRegister(Operand(value, 0)), 2}});
  return JumpTo(
      Emit({Mnemonic::kAdd, 8, Type::kI64, kTied | regalloc::kCommutes}, {distance, table}));
}

ValueId Selector::JumpTo(const Source& target) {
  return Emit({Mnemonic::kJmp, 8, Type::kVoid, kMemory0, {}, MachineOpcode::kIndirectJump},
              {target});
}

}  // namespace huecc::codegen
