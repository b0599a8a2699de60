// Rules for and, or, xor, not, shifts and rotations.
#include "ssa/simplify/rules.h"

namespace huecc::ssa {

using enum Opcode;

// What holds for and, or and xor alike.
ValueId Rules::CommonBitwise() {
  if (const auto inner = Match(left(), opcode()); inner && IsConstant(right())) {
    const ValueId merged = builder_.Binary(opcode(), Operand(left(), 1), right());
    return builder_.Binary(opcode(), inner.value, merged);
  }
  for (const auto& [one, other] : {std::pair(left(), right()), std::pair(right(), left())}) {
    if (Unwrap(one, kNot) == other) return Integer(opcode() == kAnd ? 0 : -1);
    if (const ValueId rest = OtherOperand(one, opcode(), other))
      return opcode() == kXor ? rest : one;
    if (opcode() != kXor && OtherOperand(one, opcode() == kAnd ? kOr : kAnd, other)) return other;
  }
  const WithConstant left_masked = Match(left(), kAnd);
  const WithConstant right_masked = Match(right(), kAnd);
  if (left_masked && left_masked.value == right_masked.value) {
    const ValueId mask = builder_.Binary(opcode(), Operand(left(), 1), Operand(right(), 1));
    return builder_.Binary(kAnd, left_masked.value, mask);
  }
  return {};
}

ValueId Rules::And() {
  if (left() == right()) return left();
  if (const ValueId simpler = CommonBitwise()) return simpler;
  if (const auto constant = right_constant()) return AndConstant(ZeroExtend(*constant, width()));
  return CombineTests(true);
}

ValueId Rules::AndConstant(uint64_t mask) {
  const uint64_t possible = Bits(left());
  if ((possible & mask) == 0) return Integer(0);
  if ((possible & ~mask) == 0) return left();
  if (Is(left(), kOr) || Is(left(), kXor)) {
    for (const int index : {0, 1}) {
      if ((Bits(Operand(left(), index)) & mask) != 0) continue;
      return builder_.Binary(kAnd, Operand(left(), 1 - index), right());
    }
    if (const auto set = Match(left(), kOr); set && (set.constant & mask) == mask) return right();
  }
  // The copies of a sign bit do not matter if they are masked off.
  if (const ValueId narrow = Unwrap(left(), kSignExtend)) {
    if (mask <= LowMask(BitsOf(function_.type(narrow))) && function_.type(narrow) != Type::kI32) {
      return builder_.Binary(kAnd, builder_.Convert(kZeroExtend, type(), narrow), right());
    }
  }
  if (const auto [value, count] = MatchShift(left(), kSignedShiftRight); value) {
    if (mask == LowMask(width() - count)) return builder_.Binary(kUnsignedShiftRight, value, count);
  }
  return {};
}

ValueId Rules::Or() {
  if (left() == right()) return left();
  if (const ValueId simpler = CommonBitwise()) return simpler;
  if (const auto constant = right_constant()) {
    if (*constant == 0) return left();
    if ((Bits(left()) & ~*constant) == 0) return right();
    const auto [value, mask] = Match(left(), kAnd);
    return value && (mask | *constant) == -1 ? builder_.Binary(kOr, value, right()) : ValueId();
  }
  if (const ValueId rotated = Rotation()) return rotated;
  return CombineTests(false);
}

ValueId Rules::Xor() {
  if (left() == right()) return Integer(0);
  if (const ValueId simpler = CommonBitwise()) return simpler;
  const auto constant = right_constant();
  if (!constant) return Rotation();
  if (*constant == 0) return left();
  if (*constant == -1) return builder_.Unary(kNot, left());
  if (*constant == 1 && Is(left(), kCompare)) return Invert(left());
  if (const ValueId value = Unwrap(left(), kNot)) return builder_.Binary(kXor, value, ~*constant);
  return {};
}

ValueId Rules::Not() {
  if (const ValueId value = Unwrap(left(), kNegate)) return builder_.Binary(kAdd, value, -1);
  if (const auto [value, offset] = Match(left(), kAdd); value) {
    return builder_.Binary(kSub, Integer(~offset), value);
  }
  return Unwrap(left(), kNot);
}

//   x << n | x >> (32 - n)  =>  rotl x, n
ValueId Rules::Rotation() {
  const ValueId up = Is(left(), kShiftLeft) ? left() : right();
  const ValueId down = up == left() ? right() : left();
  if (!Is(up, kShiftLeft) || !Is(down, kUnsignedShiftRight) || Operand(up, 0) != Operand(down, 0)) {
    return {};
  }
  const ValueId up_count = Operand(up, 1);
  const ValueId down_count = Operand(down, 1);
  const auto complements = [&](ValueId count, ValueId other) {
    if (Unwrap(count, kNegate) == other) return true;
    if (!Is(count, kSub) || Operand(count, 1) != other) return false;
    return function_.AsInteger(Operand(count, 0)) == width();
  };
  bool adds_up = false;
  if (MatchShift(up, kShiftLeft) && MatchShift(down, kUnsignedShiftRight)) {
    adds_up = *function_.AsInteger(up_count) + *function_.AsInteger(down_count) == width();
  } else if (opcode() == kOr && width() >= 32) {  // only `or` is right for a count of zero
    adds_up = complements(up_count, down_count) || complements(down_count, up_count);
  }
  return adds_up ? builder_.Binary(kRotateLeft, Operand(up, 0), up_count) : ValueId();
}

ValueId Rules::Shift() {
  const int64_t count_mask = width() == 64 ? 63 : 31;
  if (function_.AsInteger(left()) == 0) return left();
  const auto constant = right_constant();
  if (!constant) {
    // Only the low bits of the count matter.
    const auto [masked, mask] = Match(right(), kAnd);
    if ((mask & count_mask) == count_mask) return builder_.Binary(opcode(), left(), masked);
    if (IsExtension(function_.opcode(right()))) {
      return builder_.Binary(opcode(), left(), Operand(right(), 0), operation_.flags);
    }
  } else if (*constant != (*constant & count_mask) || function_.type(right()) != type()) {
    return builder_.Binary(opcode(), left(), *constant & count_mask, operation_.flags);
  } else if (*constant == 0) {
    return left();
  }
  if (opcode() == kSignedShiftRight && IsNonNegative(left())) {
    return builder_.Binary(kUnsignedShiftRight, left(), right());
  }
  if (!constant || *constant >= width() || opcode() == kRotateLeft) return {};
  return opcode() == kShiftLeft ? ShiftLeftBy(*constant) : ShiftRightBy(*constant);
}

ValueId Rules::ShiftLeftBy(unsigned count) {
  if (const auto [value, inner] = MatchShift(left(), kShiftLeft); value) {
    if (inner + count >= width()) return Integer(0);
    return builder_.Binary(kShiftLeft, value, inner + count, FlagsWith(left()));
  }
  if (const auto [value, factor] = Match(left(), kMul); value) {
    const int64_t product = SignExtend(static_cast<uint64_t>(factor) << count, width());
    return builder_.Binary(kMul, value, product, FlagsWith(left(), product >> count == factor));
  }
  if (const ValueId value = Unwrap(left(), kNegate)) {
    return builder_.Unary(kNegate, builder_.Binary(kShiftLeft, value, right()));
  }
  for (const Opcode shift : {kUnsignedShiftRight, kSignedShiftRight}) {
    if (const auto [value, inner] = MatchShift(left(), shift); value && inner == count) {
      return NoWrap(left()) ? value : builder_.Binary(kAnd, value, ~LowMask(count));
    }
  }
  return {};
}

ValueId Rules::ShiftRightBy(unsigned count) {
  const bool is_signed = opcode() == kSignedShiftRight;
  if (!is_signed && Bits(left()) >> count == 0) return Integer(0);
  if (const auto [value, inner] = MatchShift(left(), opcode()); value) {
    return builder_.Binary(opcode(), value, std::min<int64_t>(inner + count, width() - 1));
  }
  if (const auto [value, inner] = MatchShift(left(), kShiftLeft); value && inner == count) {
    const unsigned kept = width() - count;
    if (is_signed && NoWrap(left())) return value;
    if (!is_signed && kept <= 32) return builder_.Binary(kAnd, value, LowMask(kept));
    if (is_signed && (kept == 8 || kept == 16 || kept == 32)) {
      return builder_.Resize(builder_.Resize(value, IntegerOfSize(kept / 8), true), type(), true);
    }
  }
  if (Is(left(), kOr)) {
    for (const int index : {0, 1}) {
      if (Bits(Operand(left(), index)) >> count != 0) continue;
      return builder_.Binary(opcode(), Operand(left(), 1 - index), right());
    }
  }
  return {};
}

}  // namespace huecc::ssa
