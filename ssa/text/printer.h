// Prints IR in the text form that docs/ir.md describes, and that parser.h reads back.
#pragma once

#include <functional>
#include <string>

#include "ssa/module.h"

namespace huecc::ssa {

class FunctionPrinter;

struct PrintOptions {
  // Lists blocks in reverse postorder and numbers everything afresh, so that equal functions print
  // equally. Otherwise the numbers are the IDs, and blocks come in the order of theirs.
  bool renumber = true;
  // For machine IR: the text of an instruction with a target's opcode, without the "%v = ". The
  // printer adds the successors to the last instruction of a block.
  std::function<std::string(const FunctionPrinter&, ValueId)> target_instruction;
  // A comment to follow an instruction, such as its register. May give nothing.
  std::function<std::string(const FunctionPrinter&, ValueId)> note;
};

class FunctionPrinter {
 public:
  FunctionPrinter(const Module& module, const Function& function, PrintOptions options = {});

  const Module& module() const { return module_; }
  const Function& function() const { return function_; }

  std::string Print() const;
  std::string BlockText(BlockId block) const;
  std::string InstructionText(ValueId value) const;
  std::string Note(ValueId value) const { return options_.note ? options_.note(*this, value) : ""; }
  // Empty for an instruction that defines nothing.
  const std::string& Name(ValueId value) const { return value_names_[value]; }
  // "%x", "@global", "$slot", or a literal, with its type in front unless that is `implied`.
  std::string Operand(ValueId value, Type implied = Type::kVoid) const;
  std::string Name(BlockId block) const;
  std::string Name(SlotId slot) const;

 private:
  void ChooseBlockOrder();
  void ChooseNames();
  std::string Heading() const;
  std::string OperationText(ValueId value) const;
  std::string PlainOperands(ValueId value, Type written) const;
  std::string PhiOperands(ValueId phi) const;
  std::string CallOperands(ValueId call) const;
  std::string AsmOperands(ValueId statement) const;
  std::string Successors(ValueId terminator) const;

  const Module& module_;
  const Function& function_;
  PrintOptions options_;
  std::vector<BlockId> blocks_;
  IdVector<BlockId, uint32_t> block_numbers_;
  IdVector<ValueId, std::string> value_names_;  // empty for what defines nothing
  IdVector<SlotId, std::string> slot_names_;    // empty for what nothing refers to
};

std::string PrintFunction(const Module& module, const Function& function,
                          const PrintOptions& options = {});
// Leaves out the declarations that nothing refers to.
std::string PrintModule(const Module& module, const PrintOptions& options = {});
// "@name", in quotes if it needs them.
std::string SymbolText(const Module& module, SymbolId symbol);

}  // namespace huecc::ssa
