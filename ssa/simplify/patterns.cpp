// Which bits of a value can be set, and other patterns that take more than a line.
#include "ssa/simplify/patterns.h"

#include <bit>

namespace huecc::ssa {
namespace {

// The bits that a sum or product can have, given where its lowest and highest can lie.
uint64_t BitsBetween(int low, int end) { return LowMask(end) & ~LowMask(low); }

uint64_t BitsOfSum(uint64_t left, uint64_t right) {
  if ((left & right) == 0) return left | right;
  return BitsBetween(std::countr_zero(left | right), std::bit_width(left | right) + 1);
}

uint64_t BitsOfProduct(uint64_t left, uint64_t right) {
  return BitsBetween(std::countr_zero(left) + std::countr_zero(right),
                     std::bit_width(left) + std::bit_width(right));
}

uint64_t BitsOfShift(const Function& function, ValueId value, uint64_t bits) {
  const unsigned width = BitsOf(function.type(value));
  const std::optional<int64_t> count = function.AsInteger(function.operand(value, 1));
  const bool is_known = count && static_cast<uint64_t>(*count) < width;
  if (function.Is(value, Opcode::kShiftLeft)) return is_known ? bits << *count : ~uint64_t{0};
  if (function.Is(value, Opcode::kSignedShiftRight) && bits >> (width - 1) != 0)
    return ~uint64_t{0};
  return is_known ? bits >> *count : LowMask(std::bit_width(bits));
}

}  // namespace

uint64_t PossibleBits(const Function& function, ValueId value, int depth) {
  const uint64_t all = LowMask(BitsOf(function.type(value)));
  const auto of_operand = [&](int index) {
    const ValueId operand = function.operand(value, index);
    if (depth > 0 || function.IsFloating(operand))
      return PossibleBits(function, operand, depth - 1);
    return LowMask(BitsOf(function.type(operand)));
  };
  switch (function.opcode(value)) {
    case Opcode::kConstant: return function.payload<uint64_t>(value) & all;
    case Opcode::kCompare:
    case Opcode::kSignedAddOverflows:
    case Opcode::kSignedSubOverflows:
    case Opcode::kSignedMulOverflows: return 1;
    case Opcode::kLeadingZeros:
    case Opcode::kTrailingZeros:
    case Opcode::kPopulationCount: return 127;
    case Opcode::kAnd: return of_operand(0) & of_operand(1);
    case Opcode::kOr:
    case Opcode::kXor: return of_operand(0) | of_operand(1);
    case Opcode::kSelect: return of_operand(1) | of_operand(2);
    case Opcode::kAdd: {
      const uint64_t left = of_operand(0);
      return left == all ? all : BitsOfSum(left, of_operand(1)) & all;
    }
    case Opcode::kMul: return BitsOfProduct(of_operand(0), of_operand(1)) & all;
    case Opcode::kUnsignedDiv: return LowMask(std::bit_width(of_operand(0)));
    case Opcode::kUnsignedRem: return LowMask(std::bit_width(of_operand(1)));
    case Opcode::kShiftLeft:
    case Opcode::kUnsignedShiftRight:
    case Opcode::kSignedShiftRight: return BitsOfShift(function, value, of_operand(0)) & all;
    case Opcode::kZeroExtend:
    case Opcode::kTruncate: return of_operand(0) & all;
    case Opcode::kSignExtend:
      return SignExtend(of_operand(0), BitsOf(function.type(function.operand(value, 0)))) & all;
    default: return all;
  }
}

bool RefersToSlots(const Function& function) {
  for (const BlockId block : function.block_ids()) {
    for (const ValueId user : function.instructions(block)) {
      for (const ValueId operand : function.operands(user)) {
        if (function.Is(operand, Opcode::kSlot)) return true;
      }
    }
  }
  return false;
}

bool IsFloatMinOrMax(const Function& function, ValueId condition, ValueId if_true,
                     ValueId if_false) {
  const Type type = function.type(if_true);
  if ((type != Type::kF32 && type != Type::kF64) || !function.Is(condition, Opcode::kCompare))
    return false;
  const auto predicate = function.payload<Predicate>(condition);
  const bool is_strict =
      predicate >= Predicate::kFloatLess && predicate <= Predicate::kFloatNotGreater;
  return is_strict &&
         std::ranges::is_permutation(function.operands(condition), std::array{if_true, if_false});
}

}  // namespace huecc::ssa
