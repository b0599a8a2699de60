// Rules for comparisons, and for the ands and ors of them.
#include "ssa/simplify/fold.h"
#include "ssa/simplify/rules.h"

namespace huecc::ssa {
namespace {

using enum Opcode;
using enum Predicate;

bool IsEquality(Predicate predicate) { return predicate <= kNotEqual; }
bool IsSigned(Predicate predicate) {
  return predicate >= kSignedLess && predicate <= kSignedLessEqual;
}

Predicate AsUnsigned(Predicate predicate) {
  constexpr int kDistance = static_cast<int>(kUnsignedLess) - static_cast<int>(kSignedLess);
  return IsSigned(predicate) ? static_cast<Predicate>(static_cast<int>(predicate) + kDistance)
                             : predicate;
}

// Whether the symbol has an address, and one that no other symbol has.
bool HasOwnAddress(const Module& module, SymbolId id) {
  const Symbol& symbol = module.symbols[id];
  if (symbol.kind == SymbolKind::kLabel || symbol.alias_of || !module.HasFinalDefinition(id)) {
    return false;
  }
  return !symbol.data || (module.data[symbol.data].size > 0 && !module.data[symbol.data].is_string);
}

}  // namespace

ValueId Rules::Invert(ValueId boolean) {
  return builder_.Compare(Negated(function_.payload<Predicate>(boolean)), Operand(boolean, 0),
                          Operand(boolean, 1));
}

ValueId Rules::Compare() {
  const auto predicate = operation_.payload.As<Predicate>();
  if (IsFloatPredicate(predicate)) return CompareFloats(predicate);
  if (const auto constant = right_constant()) return CompareWithConstant(predicate, *constant);
  return CompareVariables(predicate);
}

ValueId Rules::CompareFloats(Predicate predicate) {
  const bool asks_sign = predicate == kFloatLess || predicate == kFloatNotLess;
  if (asks_sign && Is(left(), kFloatAbs) && IsConstant(right()) &&
      function_.FloatValue(right()) == 0) {
    return Integer(predicate == kFloatNotLess);
  }
  // Widening keeps the order, so it can be left out.
  const ValueId narrow = Unwrap(left(), kFloatConvert);
  if (!narrow || function_.type(narrow) > function_.type(left())) return {};
  ValueId other = Unwrap(right(), kFloatConvert);
  if (IsConstant(right())) {
    other = function_.Float(function_.type(narrow), function_.FloatValue(right()));
    if (function_.FloatValue(other) != function_.FloatValue(right())) return {};
  }
  if (!other || function_.type(other) != function_.type(narrow)) return {};
  return builder_.Compare(predicate, narrow, other);
}

ValueId Rules::CompareVariables(Predicate predicate) {
  if (left() == right()) return Integer(Holds(predicate, 0, 0));
  const auto [left_base, left_offset] = SplitOffset(function_, left());
  const auto [right_base, right_offset] = SplitOffset(function_, right());
  if (left_base == right_base) {
    const bool is_exact =
        (left_offset == 0 || NoWrap(left())) && (right_offset == 0 || NoWrap(right()));
    if (IsEquality(predicate) || (IsSigned(predicate) && is_exact)) {
      return Integer(Holds(predicate, left_offset, right_offset));
    }
    // No object wraps around the end of memory.
    if (Is(left_base, kSlot) || Is(left_base, kGlobal)) {
      const bool are_small = FitsSigned(left_offset, 12) && FitsSigned(right_offset, 12);
      if (are_small && left_offset >= 0 && right_offset >= 0) {
        return Integer(Holds(predicate, left_offset, right_offset));
      }
    }
  }
  const auto has_own_address = [&](ValueId value) {
    if (Is(value, kSlot)) return function_.slots[function_.payload<SlotId>(value)].size > 0;
    return Is(value, kGlobal) &&
           HasOwnAddress(builder_.module(), function_.payload<SymbolId>(value));
  };
  if (IsEquality(predicate) && has_own_address(left()) && has_own_address(right())) {
    return Integer(predicate == kNotEqual);
  }
  const Opcode extension = function_.opcode(left());
  if (IsExtension(extension) && Is(right(), extension) &&
      function_.type(Operand(left(), 0)) == function_.type(Operand(right(), 0))) {
    return builder_.Compare(extension == kZeroExtend ? AsUnsigned(predicate) : predicate,
                            Operand(left(), 0), Operand(right(), 0));
  }
  return {};
}

ValueId Rules::CompareWithConstant(Predicate predicate, int64_t constant) {
  const unsigned bits = BitsOf(function_.type(left()));
  const std::optional<Range> accepted = Range::Satisfying(predicate, Range::Single(bits, constant));
  const Range possible(bits, 0, Bits(left()));
  if (!accepted || !accepted->Overlaps(possible)) return Integer(0);
  if (accepted->Contains(possible)) return Integer(1);
  if (possible.span() == 1) {  // a truth value, tested again
    const ValueId boolean = builder_.Resize(left(), Type::kI32, false);
    const bool keeps_sense = accepted->Contains(1);
    if (Is(boolean, kCompare)) return keeps_sense ? boolean : Invert(boolean);
    if (keeps_sense && !Is(left(), kAnd)) return boolean;
  }
  if (IsExtension(function_.opcode(left()))) return CompareExtension(predicate, constant);
  if (IsEquality(predicate)) return CompareEquality(predicate, constant);
  if (accepted->is_single() || accepted->Complement().is_single()) {
    return TestRange(left(), *accepted);
  }
  // Zero is the cheapest thing to compare with.
  const ValueId zero = function_.Integer(function_.type(left()), 0);
  if (constant == 1 && predicate == kSignedLess)
    return builder_.Compare(kSignedLessEqual, left(), zero);
  if (constant == 1 && predicate == kSignedGreaterEqual) {
    return builder_.Compare(kSignedGreater, left(), zero);
  }
  if (constant == -1 && predicate == kSignedGreater) {
    return builder_.Compare(kSignedGreaterEqual, left(), zero);
  }
  if (constant == -1 && predicate == kSignedLessEqual)
    return builder_.Compare(kSignedLess, left(), zero);
  return {};
}

ValueId Rules::CompareExtension(Predicate predicate, int64_t constant) {
  const ValueId narrow = Operand(left(), 0);
  const unsigned bits = BitsOf(function_.type(narrow));
  const ValueId narrow_constant = function_.Integer(function_.type(narrow), constant);
  if (Is(left(), kZeroExtend)) {
    if (static_cast<uint64_t>(constant) > LowMask(bits)) return {};
    return builder_.Compare(AsUnsigned(predicate), narrow, narrow_constant);
  }
  if (FitsSigned(constant, bits)) return builder_.Compare(predicate, narrow, narrow_constant);
  if (IsEquality(predicate) || IsSigned(predicate)) return Integer(Holds(predicate, 0, constant));
  return {};
}

ValueId Rules::CompareEquality(Predicate predicate, int64_t constant) {
  const Type compared = function_.type(left());
  const auto compare = [&](ValueId value, int64_t other) {
    return builder_.Compare(predicate, value, function_.Integer(function_.type(value), other));
  };
  if ((ZeroExtend(constant, BitsOf(compared)) & ~Bits(left())) != 0) {
    return Integer(predicate == kNotEqual);
  }
  if (const auto [value, flipped] = Match(left(), kXor); value)
    return compare(value, constant ^ flipped);
  if (const ValueId value = Unwrap(left(), kNot)) return compare(value, ~constant);
  if (const ValueId value = Unwrap(left(), kNegate))
    return compare(value, WrappingSub(0, constant));
  if (const auto [value, mask] = Match(left(), kAnd); value) {
    const uint64_t bits = ZeroExtend(mask, BitsOf(compared));
    if (constant == mask && std::has_single_bit(bits)) {
      return builder_.Compare(Negated(predicate), left(), function_.Integer(compared, 0));
    }
    if (const ValueId narrow = Unwrap(value, kZeroExtend)) {
      return compare(builder_.Binary(kAnd, narrow, mask), constant);
    }
    //   (x >> 3 & 1) == 0  =>  (x & 8) == 0
    const auto [shifted, count] = MatchShift(value, kUnsignedShiftRight);
    if (shifted && std::bit_width(bits) + count <= std::min(BitsOf(compared), 31U)) {
      return compare(builder_.Binary(kAnd, shifted, bits << count), constant << count);
    }
  }
  if (constant != 0) return {};
  if (const auto [value, set] = Match(left(), kOr); set != 0)
    return Integer(predicate == kNotEqual);
  if (const auto [value, modulus] = Match(left(), kSignedRem); modulus > 0) {
    if (std::has_single_bit<uint64_t>(modulus)) {
      return compare(builder_.Binary(kAnd, value, modulus - 1), 0);
    }
  }
  const auto [base, offset] = SplitOffset(function_, left());
  const bool is_object =
      Is(base, kSlot) ||
      (Is(base, kGlobal) &&
       builder_.module().symbols[function_.payload<SymbolId>(base)].linkage != Linkage::kWeak);
  return is_object && offset >= 0 ? Integer(predicate == kNotEqual) : ValueId();
}

// Whether `value` lies in `range`, by one comparison.
ValueId Rules::TestRange(ValueId value, Range range) {
  const auto compare = [&](Predicate predicate, ValueId tested, int64_t constant) {
    return builder_.Compare(predicate, tested, function_.Integer(function_.type(value), constant));
  };
  if (range.is_full()) return Integer(1);
  if (range.is_single()) return compare(kEqual, value, range.low());
  const Range rest = range.Complement();
  if (rest.is_single()) return compare(kNotEqual, value, rest.low());
  const int64_t least = Range::Full(range.width()).signed_min();
  if (range.low() == least) return compare(kSignedLessEqual, value, range.high());
  if (rest.low() == least) return compare(kSignedGreaterEqual, value, range.low());
  const bool tests_rest = range.low() != 0 && (rest.low() == 0 || rest.span() < range.span());
  const Range tested = tests_rest ? rest : range;
  return compare(tests_rest ? kUnsignedGreater : kUnsignedLessEqual,
                 builder_.Binary(kSub, value, tested.low()), tested.span());
}

//   x >= 'a' & x <= 'z'  =>  x - 'a' <=u 25          x < y | x == y  =>  x <= y
ValueId Rules::CombineTests(bool is_and) {
  if (!Is(left(), kCompare) || !Is(right(), kCompare)) return {};
  // By De Morgan's law, an `and` is the negation of the `or` of the negations.
  const Test first = Test::Of(function_, left()).When(!is_and);
  Test second = Test::Of(function_, right()).When(!is_and);
  if (IsFloatPredicate(first.predicate) || IsFloatPredicate(second.predicate)) return {};
  const auto finish = [&](Predicate predicate, ValueId one, ValueId other) {
    return builder_.Compare(is_and ? Negated(predicate) : predicate, one, other);
  };
  if (first.left == second.right) second = {Swapped(second.predicate), second.right, second.left};
  if (first.left == second.left && first.right == second.right) {
    const unsigned orderings = OrderingsOf(first.predicate) | OrderingsOf(second.predicate);
    if (orderings == kAnyOrdering) return Integer(!is_and);
    for (int index = 0; index < static_cast<int>(kFloatEqual); ++index) {
      const auto predicate = static_cast<Predicate>(index);
      if (OrderingsOf(predicate) == orderings) return finish(predicate, first.left, first.right);
    }
  }
  if (!IsConstant(first.right) || !IsConstant(second.right)) return {};

  const WithConstant first_masked = Match(first.left, kAnd);
  if (first_masked && first_masked.value == Match(second.left, kAnd).value &&
      first.predicate == kNotEqual && second.predicate == kNotEqual &&
      function_.AsInteger(first.right) == 0 && first.right == second.right) {
    return finish(kNotEqual, builder_.Binary(kOr, first.left, second.left), first.right);
  }

  const auto [value, first_offset] = SplitOffset(function_, first.left);
  const auto [other_value, second_offset] = SplitOffset(function_, second.left);
  if (value != other_value) return {};
  const auto range_of = [&](const Test& test) {
    const unsigned bits = BitsOf(function_.type(test.left));
    return Range::Satisfying(test.predicate, Range::Single(bits, *function_.AsInteger(test.right)));
  };
  if (!range_of(first) || !range_of(second)) return {};
  const Range one = range_of(first)->Shifted(WrappingSub(0, first_offset));
  const Range other = range_of(second)->Shifted(WrappingSub(0, second_offset));
  if (const std::optional<Range> either = one.ExactUnion(other)) {
    if (!is_and) return TestRange(value, *either);
    return either->is_full() ? Integer(0) : TestRange(value, either->Complement());
  }
  //   x == 'a' | x == 'A'  =>  (x & ~32) == 'A'
  const uint64_t difference = ZeroExtend(one.low() ^ other.low(), one.width());
  if (!one.is_single() || !other.is_single() || !std::has_single_bit(difference)) return {};
  return finish(kEqual, builder_.Binary(kAnd, value, ~difference),
                function_.Integer(function_.type(value), one.low() & other.low()));
}

}  // namespace huecc::ssa
