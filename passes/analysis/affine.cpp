// Recognizes affine expressions, and rebuilds them outside their loop.
#include "passes/analysis/affine.h"

namespace huecc::passes {

bool Affine::Recognize(ValueId value) {
  constexpr int kMaxDepth = 6;
  counter_.reset();
  return Matches(value, kMaxDepth) && counter_;
}

bool Affine::Matches(ValueId value, int depth) {
  if (IsInvariant(value)) return true;
  const Opcode opcode = function_.opcode(value);
  if (opcode == kPhi) {
    if (!counter_) counter_ = loop_.AsInduction(value);
    return counter_ && counter_->phi == value;
  }
  if (depth == 0) return false;
  if (opcode == kNegate) return Matches(Operand(value, 0), depth - 1);
  const bool is_linear =
      opcode == kAdd || opcode == kSub ||
      (opcode == kShiftLeft && IsInvariant(Operand(value, 1))) ||
      (opcode == kMul && (IsInvariant(Operand(value, 0)) || IsInvariant(Operand(value, 1))));
  return is_linear && Matches(Operand(value, 0), depth - 1) &&
         Matches(Operand(value, 1), depth - 1);
}

ValueId Affine::ValueAt(ValueId value, ValueId count) {
  if (IsInvariant(value)) return value;
  if (value == counter_->phi) return count;
  const ValueId left = ValueAt(Operand(value, 0), count);
  if (function_.Is(value, kNegate)) return builder_.Unary(kNegate, left);
  return builder_.Binary(function_.opcode(value), left, ValueAt(Operand(value, 1), count));
}

ValueId Affine::Slope(ValueId value) {
  if (IsInvariant(value)) return function_.Integer(kAddressType, 0);
  if (value == counter_->phi) return function_.Integer(kAddressType, 1);
  const Opcode opcode = function_.opcode(value);
  if (opcode == kNegate) return builder_.Unary(kNegate, Slope(Operand(value, 0)));
  if (opcode == kAdd || opcode == kSub) {
    const ValueId left = Slope(Operand(value, 0));
    return builder_.Binary(opcode, left, Slope(Operand(value, 1)));
  }
  const int varying = IsInvariant(Operand(value, 0)) ? 1 : 0;
  return builder_.Binary(opcode, Slope(Operand(value, varying)), Operand(value, 1 - varying));
}

}  // namespace huecc::passes
