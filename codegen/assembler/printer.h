// Prints labels, operands and instructions in AT&T syntax.
#pragma once

#include <string>
#include <vector>

#include "codegen/assembler/instruction.h"
#include "ssa/module.h"

namespace huecc::codegen {

class Printer {
 public:
  explicit Printer(const ssa::Module& module) : module_(module) {}

  void Print(Label label);
  void Print(const Expression& expression);
  // `width` is that of a general register.
  void Print(const Operand& operand, unsigned width);
  void Print(const Instruction& instruction);

  std::string text;
  uint32_t fragment_number = 0;  // is part of the name of each local label
  std::vector<ssa::SymbolId> used_symbols;

 private:
  void PrintRegister(Register reg, unsigned width);
  void PrintAddress(const Operand& operand);
  void PrintMnemonic(const Instruction& instruction);

  const ssa::Module& module_;
};

}  // namespace huecc::codegen
