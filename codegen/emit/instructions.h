// Writes the machine instructions that do not end a block, with the few improvements that can only
// be seen once registers are known.
#pragma once

#include "codegen/emit/operands.h"

namespace huecc::codegen {

class InstructionWriter {
 public:
  InstructionWriter(const MachineFunction& machine, const regalloc::Problem& problem,
                    const regalloc::Allocation& allocation, const Frame& frame, FunctionWriter& out)
      : machine_(machine),
        function_(machine.function),
        problem_(problem),
        allocation_(allocation),
        frame_(frame),
        out_(out),
        operands_(machine, frame, out) {}

  // Control may arrive here from elsewhere, with other flags.
  void ForgetFlags() { flags_from_ = {}; }
  // The instruction must follow.
  void WriteMovesBefore(ValueId instruction);
  // Writes the moves before `instruction` too.
  void Write(ValueId instruction);

  // These write only the instruction itself.
  Instruction Translate(ValueId instruction) const;
  void WriteCall(ValueId call, Mnemonic mnemonic);
  void WriteAsm(ValueId instruction, std::span<const Label> labels);
  Register RegisterOfResult(ValueId instruction) const {
    return RegisterOf(allocation_.OfResult(instruction).reg());
  }

 private:
  // The register whose sign and zeroness the flags show, at this width.
  struct FlagSource {
    Register reg = Register::kNone;
    unsigned size = 0;
  };

  void WriteMoves(ValueId instruction, std::span<const regalloc::Move> moves);
  bool ReadsFlags(ValueId instruction) const;
  bool WriteAsLea(ValueId instruction);
  void WritePlain(ValueId instruction);
  void WriteAccumulate(ValueId instruction);
  void WriteThreadLocal(ValueId instruction);
  void WriteAllocate(ValueId instruction);

  const MachineFunction& machine_;
  const Function& function_;
  const regalloc::Problem& problem_;
  const regalloc::Allocation& allocation_;
  const Frame& frame_;
  FunctionWriter& out_;
  OperandWriter operands_;
  FlagSource flags_from_;
};

}  // namespace huecc::codegen
