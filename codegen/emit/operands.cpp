#include "codegen/emit/operands.h"

namespace huecc::codegen {

using regalloc::Location;

Operand OperandWriter::Of(Location location) const {
  if (location.is_register()) return RegisterOf(location.reg());
  if (location.is_slot()) return frame_.AddressOf(location.slot(), 0);
  const ValueId constant = location.constant();
  if (const std::optional<int64_t> integer = function_.AsInteger(constant))
    return Operand::Immediate(*integer);
  assert(function_.Is(constant, Opcode::kConstant));
  const Label pooled =
      out_.Constant(function_.ConstantBits(constant), AlignmentOf(function_.type(constant)));
  return Operand::Memory(Register::kRip, pooled);
}

Operand OperandWriter::MemoryAt(Location base, int64_t displacement) const {
  if (base.is_register()) return Operand::Memory(RegisterOf(base.reg()), displacement);
  if (!base.is_constant()) return Operand::Memory(Register::kNone, displacement);
  if (function_.Is(base.constant(), Opcode::kSlot)) {
    return frame_.AddressOf(function_.payload<SlotId>(base.constant()), displacement);
  }
  return Operand::Memory(
      Register::kRip, Expression(function_.payload<ssa::SymbolId>(base.constant()), displacement));
}

void OperandWriter::EmitMove(const regalloc::Move& move, bool keeps_flags) const {
  NoteMove(move);
  const Operand to = Of(move.to);
  if (move.is_swap) return EmitSwap(to.reg, RegisterOf(move.from.reg()));
  if (move.from.is_constant()) {
    return to.is_register() ? LoadConstant(to.reg, move.from.constant(), keeps_flags)
                            : StoreConstant(to, move.from.constant(), move.type);
  }
  if (move.to.is_slot() && move.from.is_slot()) {
    EmitTransfer(kMoveScratch, Of(move.from), move.type);
    return EmitTransfer(to, kMoveScratch, move.type);
  }
  EmitTransfer(to, Of(move.from), move.type);
}

void OperandWriter::NoteMove(const regalloc::Move& move) const {
  if (move.to.is_slot()) out_.Note(Event::kSpillStore);
  if (move.from.is_slot()) out_.Note(Event::kReload);
  if (move.from.is_constant()) out_.Note(Event::kConstant);
  if (move.to.is_register() && move.from.is_register()) out_.Note(Event::kCopy);
  if (move.is_swap) out_.Note(Event::kCopy);  // it moves two values
}

void OperandWriter::EmitSwap(Register first, Register second) const {
  if (IsGeneral(first) && IsGeneral(second))
    return out_.Emit({Mnemonic::kXchg, 8, {first, second}});
  EmitTransfer(kMoveScratch, first, Type::kF64);
  EmitTransfer(first, second, Type::kF64);
  EmitTransfer(second, kMoveScratch, Type::kF64);
}

// Between registers of any kind, or between a register and a slot.
void OperandWriter::EmitTransfer(const Operand& to, const Operand& from, Type type) const {
  const auto is_vector = [](const Operand& operand) {
    return operand.is_register() && IsXmm(operand.reg);
  };
  const uint8_t size = std::max(SizeOf(type), 4U);
  Mnemonic mnemonic = Mnemonic::kMov;
  if ((is_vector(to) && is_vector(from)) || size == 16) {
    mnemonic = Mnemonic::kMovaps;
  } else if ((is_vector(to) || is_vector(from)) && (to.is_memory() || from.is_memory())) {
    mnemonic = size == 4 ? Mnemonic::kMovss : Mnemonic::kMovsd;
  } else if (is_vector(to) || is_vector(from)) {
    mnemonic = size == 4 ? Mnemonic::kMovd : Mnemonic::kMovq;
  }
  out_.Emit({mnemonic, mnemonic == Mnemonic::kMov ? size : uint8_t{0}, {to, from}});
}

// An integer is loaded zero-extended, which is what a phi that has been widened counts on.
void OperandWriter::LoadConstant(Register to, ValueId constant, bool keeps_flags) const {
  const Location location = Location::OfConstant(constant);
  if (function_.Is(constant, Opcode::kGlobal)) {
    const auto symbol = function_.payload<ssa::SymbolId>(constant);
    if (!machine_.IsDirect(symbol)) {
      const Expression entry(symbol, 0, Modifier::kGotPcRel);
      return out_.Emit({Mnemonic::kMov, 8, {to, Operand::Memory(Register::kRip, entry)}});
    }
  }
  if (!function_.Is(constant, Opcode::kConstant))
    return out_.Emit({Mnemonic::kLea, 8, {to, MemoryAt(location, 0)}});

  const Uint128 bits = function_.ConstantBits(constant);
  if (IsXmm(to)) {
    if (bits == 0) return out_.Emit({Mnemonic::kXorps, 0, {to, to}});
    const Type type = function_.type(constant);
    const Label pooled = out_.Constant(bits, std::max(SizeOf(type), 4U));
    return EmitTransfer(to, Operand::Memory(Register::kRip, pooled), type);
  }
  if (bits == 0 && !keeps_flags) return out_.Emit({Mnemonic::kXor, 4, {to, to}});
  if (bits <= UINT32_MAX)
    return out_.Emit({Mnemonic::kMov, 4, {to, Operand::Immediate(static_cast<int32_t>(bits))}});
  out_.Emit({Mnemonic::kMov, 8, {to, Operand::Immediate(static_cast<int64_t>(bits))}});
}

void OperandWriter::StoreConstant(const Operand& to, ValueId constant, Type type) const {
  if (!function_.Is(constant, Opcode::kConstant)) {  // an address can only be made in a register
    EmitTransfer(kMoveScratch, Register::kRax, Type::kI64);
    LoadConstant(Register::kRax, constant, true);
    EmitTransfer(to, Register::kRax, Type::kI64);
    return EmitTransfer(Register::kRax, kMoveScratch, Type::kI64);
  }
  const uint8_t size = std::max(SizeOf(type), 4U);
  const int64_t bits = SignExtend(function_.ConstantBits(constant), std::min(8U * size, 64U));
  if (size <= 8 && FitsSigned(bits, 32))
    return out_.Emit({Mnemonic::kMov, size, {to, Operand::Immediate(bits)}});
  EmitTransfer(
      kMoveScratch,
      Operand::Memory(Register::kRip, out_.Constant(function_.ConstantBits(constant), size)), type);
  EmitTransfer(to, kMoveScratch, type);
}

}  // namespace huecc::codegen
