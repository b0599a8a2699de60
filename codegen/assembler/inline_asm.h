// Fills in the template of a GNU asm statement:  "addl %1, %k0"  =>  "addl 8(%rsp), %eax".
#pragma once

#include <span>
#include <string>

#include "codegen/assembler/instruction.h"
#include "ssa/module.h"

namespace huecc::codegen {

// One copy of a statement, after register allocation.
struct AsmInstance {
  std::span<const Operand> operands;
  std::span<const Label> labels;
  uint32_t fragment_number = 0;
  uint64_t unique_number = 0;  // for %=
};

// Throws AssemblyError.
std::string ExpandTemplate(const ssa::Module& module, const ssa::InlineAsm& statement,
                           const AsmInstance& instance);

}  // namespace huecc::codegen
