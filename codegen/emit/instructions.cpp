#include "codegen/emit/instructions.h"

#include "support/errors.h"

namespace huecc::codegen {
namespace {

using regalloc::Location;

bool SetsFlagsByResult(Mnemonic mnemonic) {
  using enum Mnemonic;
  return mnemonic == kAdd || mnemonic == kSub || mnemonic == kAnd || mnemonic == kOr ||
         mnemonic == kXor || mnemonic == kNeg;
}

bool LeavesFlagsAlone(Mnemonic mnemonic) {
  using enum Mnemonic;
  return mnemonic == kMov || mnemonic == kLea || mnemonic == kMovzb || mnemonic == kMovzw ||
         mnemonic == kMovsl;
}

// These keep the rest of their destination, and so would wait for whatever wrote it last.
bool MergesIntoDestination(Mnemonic mnemonic) {
  using enum Mnemonic;
  return mnemonic == kCvtsi2ss || mnemonic == kCvtsi2sd || mnemonic == kCvtss2sd ||
         mnemonic == kCvtsd2ss || mnemonic == kSqrtss || mnemonic == kSqrtsd;
}

bool AsksOnlySignOrZero(Condition condition) {
  return condition == Condition::kEqual || condition == Condition::kNotEqual ||
         condition == Condition::kSign || condition == Condition::kNoSign;
}

Operand InThreadBlock(int64_t offset) {
  Operand operand = Operand::Memory(Register::kNone, offset);
  operand.segment = Segment::kFs;
  return operand;
}

}  // namespace

void InstructionWriter::Write(ValueId instruction) {
  const MachineOpcode opcode = machine_.opcode(instruction);
  if (opcode == MachineOpcode::kPlain && WriteAsLea(instruction)) return;
  WriteMovesBefore(instruction);
  if (opcode == MachineOpcode::kPlain) return WritePlain(instruction);
  ForgetFlags();
  switch (opcode) {
    case MachineOpcode::kAccumulate: return WriteAccumulate(instruction);
    case MachineOpcode::kX87Compare:
      out_.Emit({function_.payload<MachineForm>(instruction).mnemonic,
                 0,
                 {Register::kSt0, Register::kSt1}});
      return out_.Emit({Mnemonic::kFstp, 0, {Register::kSt0}});
    case MachineOpcode::kCall: return WriteCall(instruction, Mnemonic::kCall);
    case MachineOpcode::kThreadLocal: return WriteThreadLocal(instruction);
    case MachineOpcode::kAllocate: return WriteAllocate(instruction);
    case MachineOpcode::kRestoreStack:
      return out_.Emit({Mnemonic::kMov,
                        8,
                        {Register::kRsp, operands_.Of(allocation_.OfOperand(instruction, 0))}});
    case MachineOpcode::kAsm: return WriteAsm(instruction, {});
    default: throw InternalError("a terminator is in the middle of a block");
  }
}

void InstructionWriter::WriteMovesBefore(ValueId instruction) {
  WriteMoves(instruction, allocation_.MovesBefore(instruction));
  // Spill code that is folded into the instruction counts like any other.
  if (!machine_.is_measured) return;
  for (uint32_t index = 0; index < function_.operand_count(instruction); ++index) {
    if (allocation_.OfOperand(instruction, index).is_slot()) out_.Note(Event::kReload);
  }
  if (function_.type(instruction) != Type::kVoid && allocation_.OfResult(instruction).is_slot())
    out_.Note(Event::kSpillStore);
}

void InstructionWriter::WriteMoves(ValueId instruction, std::span<const regalloc::Move> moves) {
  if (moves.empty()) return;
  const bool keeps_flags = ReadsFlags(instruction);
  for (const regalloc::Move& move : moves) {
    operands_.EmitMove(move, keeps_flags);
    if (!move.to.is_slot()) ForgetFlags();
  }
}

bool InstructionWriter::ReadsFlags(ValueId instruction) const {
  const MachineOpcode opcode = machine_.opcode(instruction);
  if (opcode != MachineOpcode::kPlain)
    return opcode == MachineOpcode::kBranch || opcode == MachineOpcode::kFloatBranch;
  const Mnemonic mnemonic = function_.payload<MachineForm>(instruction).mnemonic;
  return mnemonic == Mnemonic::kCmov || mnemonic == Mnemonic::kSet;
}

// mov a, b; add a, c   =>   lea a, [b + c]
bool InstructionWriter::WriteAsLea(ValueId instruction) {
  const auto form = function_.payload<MachineForm>(instruction);
  if ((form.mnemonic != Mnemonic::kAdd && form.mnemonic != Mnemonic::kShl) || form.has_memory() ||
      form.condition() == Condition::kNoOverflow || !problem_.Has(instruction, regalloc::kTied) ||
      problem_.constraint(instruction)) {
    return false;
  }
  const Location result = allocation_.OfResult(instruction);
  const Location left = allocation_.Of(function_.operand(instruction, 0));
  const Location right = allocation_.Of(function_.operand(instruction, 1));
  if (!left.is_register() || left == result || right.is_slot()) return false;

  const Register source = RegisterOf(left.reg());
  const Operand addend = operands_.Of(right);
  Operand sum = Operand::Memory(source, addend.value, addend.reg);
  if (form.mnemonic == Mnemonic::kShl) {
    const int64_t count = addend.value.addend;
    if (count < 1 || count > 3) return false;
    sum = count == 1 ? Operand::Memory(source, 0, source)
                     : Operand::Memory(Register::kNone, 0, source, 1 << count);
  }
  const std::span<const regalloc::Move> moves = allocation_.MovesBefore(instruction);
  WriteMoves(instruction, moves.first(moves.size() - 1));  // the last is the tied operand's copy
  out_.Emit({Mnemonic::kLea, static_cast<uint8_t>(form.size), {RegisterOf(result.reg()), sum}});
  ForgetFlags();
  return true;
}

Instruction InstructionWriter::Translate(ValueId instruction) const {
  const auto form = function_.payload<MachineForm>(instruction);
  Instruction result{form.mnemonic,
                     static_cast<uint8_t>(form.size),
                     {},
                     form.condition(),
                     form.is_locked ? Prefix::kLock : Prefix::kNone};
  const uint32_t value_count = function_.operand_count(instruction) - form.address_operand_count();
  const auto location = [&](uint32_t index) { return allocation_.OfOperand(instruction, index); };

  // The accumulator takes up two positions, as the result and as operand 0, which are not written.
  const bool is_accumulating = machine_.opcode(instruction) == MachineOpcode::kAccumulate;
  const unsigned memory_position =
      form.has_memory() ? form.memory_position - (is_accumulating ? 2 : 0) : MachineForm::kNoMemory;
  if (form.has_memory()) {
    Operand& memory = result.operands[memory_position];
    memory =
        operands_.MemoryAt(form.has_base ? location(value_count) : Location(), form.displacement);
    if (form.has_index) memory.index = RegisterOf(location(value_count + form.has_base).reg());
    memory.scale = 1 << form.log_scale;
  }
  unsigned position = 0;
  const auto append = [&](Location place) {
    position += position == memory_position;
    result.operands[position++] = operands_.Of(place);
  };
  if (function_.type(instruction) != Type::kVoid && !is_accumulating &&
      !problem_.Has(instruction, regalloc::kTied)) {
    append(allocation_.OfResult(instruction));
  }
  for (uint32_t index = is_accumulating; index < value_count; ++index) append(location(index));
  return result;
}

void InstructionWriter::WritePlain(ValueId instruction) {
  Instruction x86 = Translate(instruction);
  const Operand& first = x86.operands[0];
  const Operand& second = x86.operands[1];
  if (x86.mnemonic == Mnemonic::kCmp && first.is_register() && second.is_immediate() &&
      second.value.addend == 0) {
    if (flags_from_.reg == first.reg && flags_from_.size == x86.size &&
        AsksOnlySignOrZero(x86.condition))
      return;
    x86 = {Mnemonic::kTest, x86.size, {first.reg, first.reg}};
  } else if (x86.mnemonic == Mnemonic::kShl && second.is_immediate() && second.value.addend == 1) {
    x86 = {Mnemonic::kAdd, x86.size, {first.reg, first.reg}};  // more ports can run it
  } else if (x86.mnemonic == Mnemonic::kMovsl && first.reg == Register::kRax &&
             second.is_register() && second.reg == Register::kRax) {
    x86 = {Mnemonic::kCltq};
  } else if (MergesIntoDestination(x86.mnemonic) &&
             !(second.is_register() && second.reg == first.reg)) {
    out_.Emit({Mnemonic::kXorps, 0, {first.reg, first.reg}});
  }
  out_.Emit(x86);

  if (SetsFlagsByResult(x86.mnemonic) && first.is_register()) {
    flags_from_ = {first.reg, x86.size};
  } else if (!LeavesFlagsAlone(x86.mnemonic) ||
             (first.is_register() && first.reg == flags_from_.reg)) {
    ForgetFlags();
  }
}

void InstructionWriter::WriteAccumulate(ValueId instruction) {
  const Instruction x86 = Translate(instruction);
  if (x86.mnemonic == Mnemonic::kIdiv)
    out_.Emit({x86.size == 8 ? Mnemonic::kCqto : Mnemonic::kCltd});
  if (x86.mnemonic == Mnemonic::kDiv)
    out_.Emit({Mnemonic::kXor, 4, {Register::kRdx, Register::kRdx}});
  out_.Emit(x86);
}

void InstructionWriter::WriteCall(ValueId call, Mnemonic mnemonic) {
  const Location callee = allocation_.OfOperand(call, 0);
  const Operand target =
      callee.is_constant()
          ? Operand::Target(Label(function_.payload<ssa::SymbolId>(callee.constant())))
          : operands_.Of(callee);
  out_.Emit({mnemonic, 0, {target}});
}

// The three models of Drepper's "ELF Handling For Thread-Local Storage" that need no module handle.
void InstructionWriter::WriteThreadLocal(ValueId instruction) {
  const auto variable = function_.payload<ssa::SymbolId>(instruction);
  const Register result = RegisterOfResult(instruction);
  if (variable && machine_.module.is_for_library) return out_.EmitGeneralDynamicTls(variable);
  if (variable && !machine_.module.symbols[variable].is_defined()) {
    const Expression offset(variable, 0, Modifier::kGotTpOff);
    out_.Emit({Mnemonic::kMov, 8, {result, Operand::Memory(Register::kRip, offset)}});
    return out_.Emit({Mnemonic::kAdd, 8, {result, InThreadBlock(0)}});
  }
  // The thread block starts with its own address.
  out_.Emit({Mnemonic::kMov, 8, {result, InThreadBlock(0)}});
  if (!variable) return;
  out_.Emit({Mnemonic::kLea,
             8,
             {result, Operand::Memory(result, Expression(variable, 0, Modifier::kTpOff))}});
}

void InstructionWriter::WriteAllocate(ValueId instruction) {
  const Register size = RegisterOfResult(instruction);
  const Operand page = Operand::Immediate(kPageSize);
  const Label again = out_.NewLabel();
  const Label test = out_.NewLabel();
  out_.Emit({Mnemonic::kJmp, 0, {Operand::Target(test)}});
  out_.Define(again);
  out_.Emit({Mnemonic::kSub, 8, {Register::kRsp, page}});
  EmitStackProbe(out_);
  out_.Emit({Mnemonic::kSub, 8, {size, page}});
  out_.Define(test);
  out_.Emit({Mnemonic::kCmp, 8, {size, page}});
  out_.Emit({Mnemonic::kJcc, 0, {Operand::Target(again)}, Condition::kAboveOrEqual});
  out_.Emit({Mnemonic::kSub, 8, {Register::kRsp, size}});
  EmitStackProbe(out_);
  out_.Emit({Mnemonic::kLea, 8, {size, Operand::Memory(Register::kRsp, frame_.outgoing_size())}});
}

void InstructionWriter::WriteAsm(ValueId instruction, std::span<const Label> labels) {
  const AsmSite& site = machine_.asm_sites[function_.payload<uint32_t>(instruction)];
  const auto operand_for = [&](const AsmSite::Place& place) -> Operand {
    using enum AsmSite::Place::Kind;
    if (place.kind == kFixed) return place.reg;
    if (place.kind == kResult) return RegisterOfResult(instruction);
    const Location location = allocation_.OfOperand(instruction, place.operand);
    if (place.kind == kMemory) return operands_.MemoryAt(location, place.addend);
    if (place.kind == kOperand) return operands_.Of(location);
    const ValueId constant = location.constant();
    if (function_.Is(constant, Opcode::kGlobal)) {
      return Operand::Immediate(
          Expression(function_.payload<ssa::SymbolId>(constant), place.addend));
    }
    return Operand::Immediate(function_.payload<int64_t>(constant) + place.addend);
  };
  std::vector<Operand> operands;
  std::ranges::transform(site.places, std::back_inserter(operands), operand_for);
  out_.EmitInlineAsm(machine_.module.asms[site.statement], operands, labels);
}

}  // namespace huecc::codegen
