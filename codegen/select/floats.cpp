// Selection of floating point. An f32 or f64 lives in an SSE register. An f80 lives in a slot of
// its own, and visits the x87 stack only for the length of one operation.
#include "codegen/select/selector.h"

namespace huecc::codegen {

using regalloc::kMemory0;
using regalloc::kMemory1;
using regalloc::kTied;

ValueId Selector::SelectFloatArithmetic(ValueId value, Mnemonic single, Mnemonic twice,
                                        Mnemonic x87) {
  const Type type = function_.type(value);
  ValueId left = Operand(value, 0);
  ValueId right = Operand(value, 1);
  if (type == Type::kF80) {
    PushX87(left);
    PushX87(right);
    Emit({x87}, {});
    return PopX87(value);
  }
  const bool commutes = HasTrait(function_.opcode(value), ssa::kCommutative);
  if (commutes && !CanFoldLoad(right) && (function_.IsFloating(left) || CanFoldLoad(left)))
    std::swap(left, right);
  const Source second = InRegisterOrMemory(right, SizeOf(type));
  return Emit({type == Type::kF32 ? single : twice, 0, type,
               kTied | kMemory1 | (commutes ? regalloc::kCommutes : regalloc::kNoRules)},
              {InRegister(left), second});
}

// minsd a, b  is exactly  a < b ? a : b,  also for NaNs and zeros.
ValueId Selector::SelectMinOrMax(ValueId value) {
  shared_ = {};
  const ValueId comparison = Operand(value, 0);
  auto predicate = function_.payload<ssa::Predicate>(comparison);
  ValueId first = Operand(value, 1);
  ValueId second = Operand(value, 2);
  if (predicate == ssa::Predicate::kFloatNotLess || predicate == ssa::Predicate::kFloatNotGreater) {
    predicate = Negated(predicate);
    std::swap(first, second);
  }
  const bool is_min =
      (predicate == ssa::Predicate::kFloatLess) == (first == Operand(comparison, 0));
  const Type type = function_.type(value);
  const Mnemonic mnemonic = type == Type::kF32 ? (is_min ? Mnemonic::kMinss : Mnemonic::kMaxss)
                                               : (is_min ? Mnemonic::kMinsd : Mnemonic::kMaxsd);
  return Emit({mnemonic, 0, type, kTied | kMemory1},
              {first, InRegisterOrMemory(second, SizeOf(type))});
}

ValueId Selector::SelectSignChange(ValueId value) {
  const Type type = function_.type(value);
  const bool negates = function_.Is(value, Opcode::kFloatNegate);
  if (type == Type::kF80) {
    PushX87(Operand(value, 0));
    Emit({negates ? Mnemonic::kFchs : Mnemonic::kFabs}, {});
    return PopX87(value);
  }
  const uint64_t sign = uint64_t{1} << (BitsOf(type) - 1);
  return Emit({negates ? Mnemonic::kXorps : Mnemonic::kAndps, 0, type, kTied},
              {Operand(value, 0), function_.Constant(Type::kV128, negates ? sign : sign - 1)});
}

ValueId Selector::SelectSquareRoot(ValueId value) {
  const Type type = function_.type(value);
  if (type == Type::kF80) {
    PushX87(Operand(value, 0));
    Emit({Mnemonic::kFsqrt}, {});
    return PopX87(value);
  }
  return Emit({type == Type::kF32 ? Mnemonic::kSqrtss : Mnemonic::kSqrtsd, 0, type, kMemory0},
              {InRegisterOrMemory(Operand(value, 0), SizeOf(type))});
}

ValueId Selector::SelectFloatConvert(ValueId value) {
  const Type type = function_.type(value);
  const ValueId operand = Operand(value, 0);
  const Type from = function_.type(operand);
  if (type == Type::kF80 || from == Type::kF80) {
    PushX87(operand);
    return PopX87(value);
  }
  if (type == from) return InRegister(operand);
  return Emit({type == Type::kF32 ? Mnemonic::kCvtsd2ss : Mnemonic::kCvtss2sd, 0, type, kMemory0},
              {InRegisterOrMemory(operand, SizeOf(from))});
}

ValueId Selector::SelectIntToFloat(ValueId value) {
  const Type type = function_.type(value);
  const ValueId integer = Operand(value, 0);
  const unsigned size = SizeOf(function_.type(integer));
  if (type == Type::kF80) {
    const Address temporary = NewTemporary(size);
    Store(temporary, integer);
    Emit({Mnemonic::kFild, size}, {temporary});
    return PopX87(value);
  }
  return Emit(
      {type == Type::kF32 ? Mnemonic::kCvtsi2ss : Mnemonic::kCvtsi2sd, size, type, kMemory0},
      {InRegisterOrMemory(integer, size)});
}

ValueId Selector::SelectFloatToInt(ValueId value) {
  const Type type = function_.type(value);
  const ValueId operand = Operand(value, 0);
  const Type from = function_.type(operand);
  if (from != Type::kF80) {
    return Emit({from == Type::kF32 ? Mnemonic::kCvttss2si : Mnemonic::kCvttsd2si, SizeOf(type),
                 type, kMemory0},
                {InRegisterOrMemory(operand, SizeOf(from))});
  }
  // The x87 rounds as its control word says, so that has to say "toward zero" for a moment.
  constexpr int kTowardZero = 0xc00;
  const Address result = NewTemporary(16);
  const Address old_mode = result + 8;
  const Address new_mode = result + 12;
  Emit({Mnemonic::kFnstcw, 2}, {old_mode});
  Store(new_mode, Emit({Mnemonic::kOr, 4, Type::kI16, kTied},
                       {Load(Type::kI16, old_mode), Integer(Type::kI32, kTowardZero)}));
  PushX87(operand);
  Emit({Mnemonic::kFldcw, 2}, {new_mode});
  Emit({Mnemonic::kFistp, SizeOf(type)}, {result});
  Emit({Mnemonic::kFldcw, 2}, {old_mode});
  return Load(type, result);
}

ValueId Selector::SelectBitcast(ValueId value) {
  const Type type = function_.type(value);
  const ValueId operand = Operand(value, 0);
  if (CanFoldLoad(operand)) return Load(type, AddressOfAccess(operand));
  return Emit({SizeOf(type) == 4 ? Mnemonic::kMovd : Mnemonic::kMovq, 0, type},
              {InRegister(operand)});
}

SlotId Selector::X87Slot(ValueId value) {
  if (!x87_slots_.GetOrDefault(value)) x87_slots_.Grow(value) = function_.slots.Add({16, 16});
  return x87_slots_[value];
}

void Selector::PushX87(ValueId value) {
  const Type type = function_.type(value);
  const Tile load{Mnemonic::kFld, SizeOf(type)};
  if (function_.IsFloating(value)) {
    Emit(load, {function_.Is(value, Opcode::kConstant) ? value : function_.Constant(type, 0)});
  } else if (type == Type::kF80) {
    facts_[value].is_needed = true;
    Emit(load, {Address{function_.AddressOf(X87Slot(value))}});
  } else {
    const Address temporary = NewTemporary(SizeOf(type));
    Store(temporary, value);
    Emit(load, {temporary});
  }
}

// Pops the result of `value`. Returns none for an f80, which its users look for in its slot.
ValueId Selector::PopX87(ValueId value) {
  const Type type = function_.type(value);
  const Address place = type == Type::kF80 ? Address{function_.AddressOf(X87Slot(value))}
                                           : NewTemporary(SizeOf(type));
  Emit({Mnemonic::kFstp, SizeOf(type)}, {place});
  return type == Type::kF80 ? ValueId() : Load(type, place);
}

}  // namespace huecc::codegen
