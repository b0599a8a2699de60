// Turns the allocator's locations into x86 operands, and its moves into instructions.
#pragma once

#include "codegen/emit/frame.h"

namespace huecc::codegen {

class OperandWriter {
 public:
  OperandWriter(const MachineFunction& machine, const Frame& frame, FunctionWriter& out)
      : machine_(machine), function_(machine.function), frame_(frame), out_(out) {}

  // A register, a slot's contents, an immediate, or a constant in the pool.
  Operand Of(regalloc::Location location) const;
  // `base` is a register, or the floating address of a slot or a global, or none.
  Operand MemoryAt(regalloc::Location base, int64_t displacement) const;

  // Zeroing with xor is shorter, but changes the flags.
  void EmitMove(const regalloc::Move& move, bool keeps_flags) const;

 private:
  void NoteMove(const regalloc::Move& move) const;
  void EmitSwap(Register first, Register second) const;
  void EmitTransfer(const Operand& to, const Operand& from, Type type) const;
  void LoadConstant(Register to, ValueId constant, bool keeps_flags) const;
  void StoreConstant(const Operand& to, ValueId constant, Type type) const;

  const MachineFunction& machine_;
  const Function& function_;
  const Frame& frame_;
  FunctionWriter& out_;
};

}  // namespace huecc::codegen
