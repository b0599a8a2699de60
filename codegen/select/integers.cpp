// Selection of integer arithmetic and conversions.
#include "codegen/select/selector.h"

namespace huecc::codegen {

using regalloc::kCommutes;
using regalloc::kMemory0;
using regalloc::kMemory1;
using regalloc::kTied;

// An lea does the work of two or three instructions. A plain sum stays an add, which the emitter
// turns into an lea if its operand turns out to need a copy.
ValueId Selector::SelectAdd(ValueId value) {
  Address sum;
  AddTerm(sum, value, 0);
  const int parts =
      static_cast<bool>(sum.base) + static_cast<bool>(sum.index) + (sum.displacement != 0);
  const auto is_location = [&](ValueId part) {
    return part && (function_.Is(part, Opcode::kSlot) || function_.Is(part, Opcode::kGlobal));
  };
  const bool folds_an_operand = sum.base != Operand(value, 0) && !sum.index;
  if (sum.base == value ||
      (parts < 3 && sum.log_scale == 0 && !is_location(sum.base) && !folds_an_operand)) {
    return SelectArithmetic(value, Mnemonic::kAdd);
  }
  if (!sum.base && sum.log_scale == 1) sum = {sum.index, sum.index, 0, sum.displacement};
  const Type type = function_.type(value);
  return Emit({Mnemonic::kLea, ArithmeticSize(type), type}, {Complete(sum)});
}

ValueId Selector::SelectAnd(ValueId value) {
  const Type type = function_.type(value);
  const std::optional<int64_t> mask = ConstantOperand(value);
  if (!mask || *mask < 0 || *mask > UINT32_MAX) return SelectArithmetic(value, Mnemonic::kAnd);
  const ValueId operand = Operand(value, 0);
  for (const unsigned size : {1U, 2U, 4U}) {
    if (static_cast<uint64_t>(*mask) != LowMask(8 * size)) continue;
    return ZeroExtend(InRegisterOrMemory(operand, SizeOf(function_.type(operand))), size, type);
  }
  // The mask has no upper half, and the 32-bit form clears that anyway.
  return Emit({Mnemonic::kAnd, 4, type, kTied}, {InRegister(operand), Integer(Type::kI32, *mask)});
}

ValueId Selector::SelectArithmetic(ValueId value, Mnemonic mnemonic) {
  const Type type = function_.type(value);
  const unsigned size = ArithmeticSize(type);
  ValueId left = Operand(value, 0);
  ValueId right = Operand(value, 1);
  const bool commutes = HasTrait(function_.opcode(value), ssa::kCommutative);
  if (commutes && !IsImmediate(right) && (IsImmediate(left) || CanFoldLoad(left)))
    std::swap(left, right);
  const Source second = Anywhere(right, size);
  const bool may_swap = commutes && !IsImmediate(right);
  return Emit(
      {mnemonic, size, type, kTied | kMemory1 | (may_swap ? kCommutes : regalloc::kNoRules)},
      {commutes ? InRegister(left) : left, second});
}

ValueId Selector::SelectMultiply(ValueId value) {
  ValueId left = Operand(value, 0);
  ValueId right = Operand(value, 1);
  if (IsImmediate(left)) std::swap(left, right);
  if (!IsImmediate(right)) return SelectArithmetic(value, Mnemonic::kImul);
  const Type type = function_.type(value);
  const unsigned size = ArithmeticSize(type);
  return Emit({Mnemonic::kImul, size, type, kMemory0}, {InRegisterOrMemory(left, size), right});
}

// Division and the full product work on the pair rdx:rax.
ValueId Selector::SelectWide(ValueId value, Mnemonic mnemonic, Register result) {
  const Type type = function_.type(value);
  ValueId left = Operand(value, 0);
  ValueId right = Operand(value, 1);
  const bool is_product = HasTrait(function_.opcode(value), ssa::kCommutative);
  if (is_product && function_.IsFloating(right)) std::swap(left, right);
  const ValueId wide =
      Emit({mnemonic, SizeOf(type), type, kMemory1, {}, MachineOpcode::kAccumulate},
           {left, InRegisterOrMemory(right, SizeOf(type))});
  const RegisterSet high = SetOf({Register::kRdx});
  Constrain(
      wide,
      {.clobbers = high, .reserved = is_product ? RegisterSet() : high, .result = NumberOf(result)},
      {Register::kRax});
  return wide;
}

ValueId Selector::SelectShift(ValueId value, Mnemonic mnemonic) {
  const Type type = function_.type(value);
  const Tile tile{mnemonic, mnemonic == Mnemonic::kShl ? ArithmeticSize(type) : SizeOf(type), type,
                  kTied};
  if (const std::optional<int64_t> count = ConstantOperand(value)) {
    const int64_t mask = type == Type::kI64 ? 63 : 31;
    return Emit(tile, {Operand(value, 0), Integer(Type::kI8, *count & mask)});
  }
  Tile variable = tile;
  ValueId count = Operand(value, 1);
  if (mnemonic == Mnemonic::kRol && CanAbsorb(count, Opcode::kNegate)) {
    variable.mnemonic = Mnemonic::kRor;
    count = Operand(count, 0);
  }
  const ValueId shift = Emit(variable, {Operand(value, 0), count});
  Constrain(shift, {}, {Register::kNone, Register::kRcx});
  return shift;
}

ValueId Selector::SelectUnary(ValueId value, Mnemonic mnemonic) {
  const Type type = function_.type(value);
  return Emit({mnemonic, ArithmeticSize(type), type, kTied}, {Operand(value, 0)});
}

ValueId Selector::SelectBitScan(ValueId value) {
  const Type type = function_.type(value);
  const unsigned size = SizeOf(type);
  const Source bits = InRegisterOrMemory(Operand(value, 0), size);
  // An old processor runs tzcnt as bsf, which differs only for zero. A new one is faster at it.
  if (function_.Is(value, Opcode::kTrailingZeros))
    return Emit({Mnemonic::kTzcnt, size, type, kMemory0}, {bits});
  const ValueId highest = Emit({Mnemonic::kBsr, size, type, kMemory0}, {bits});
  return Emit({Mnemonic::kXor, 4, type, kTied}, {highest, Integer(Type::kI32, BitsOf(type) - 1)});
}

ValueId Selector::SelectByteSwap(ValueId value) {
  const Type type = function_.type(value);
  if (type == Type::kI8) return InRegister(Operand(value, 0));
  if (type != Type::kI16) return SelectUnary(value, Mnemonic::kBswap);
  return Emit({Mnemonic::kRol, 2, type, kTied}, {Operand(value, 0), Integer(Type::kI8, 8)});
}

ValueId Selector::SelectSignExtend(ValueId value) {
  const Type type = function_.type(value);
  const unsigned from = SizeOf(function_.type(Operand(value, 0)));
  const Mnemonic mnemonic = from == 1   ? Mnemonic::kMovsb
                            : from == 2 ? Mnemonic::kMovsw
                                        : Mnemonic::kMovsl;
  return Emit({mnemonic, ArithmeticSize(type), type, kMemory0},
              {InRegisterOrMemory(Operand(value, 0), from)});
}

// Most 32-bit instructions, and all loads, have done it already.
ValueId Selector::SelectZeroExtend(ValueId value) {
  const Type type = function_.type(value);
  const ValueId narrow = Operand(value, 0);
  if (function_.Is(narrow, Opcode::kLoad) || facts_.GetOrDefault(narrow).clears_upper_half) {
    return Widened(narrow, type);
  }
  return ZeroExtend(InRegister(narrow), SizeOf(function_.type(narrow)), type);
}

ValueId Selector::ZeroExtend(Source source, unsigned size, Type type) {
  const Mnemonic mnemonic = size == 1   ? Mnemonic::kMovzb
                            : size == 2 ? Mnemonic::kMovzw
                                        : Mnemonic::kMov;
  return Emit({mnemonic, 4, type, kMemory0}, {source});
}

}  // namespace huecc::codegen
