// Parses registers and operands.
#pragma once

#include "codegen/assembler/instruction.h"
#include "codegen/assembler/parser/expressions.h"
#include "codegen/assembler/parser/scanner.h"

namespace huecc::codegen {

struct ParsedOperand {
  Operand operand;          // a bare expression is taken for an address
  unsigned width = 0;       // of a general register, in bytes
  bool is_starred = false;  // the * of an indirect jump
};

// What follows a "%".
ParsedOperand ParseRegister(Scanner& in);
ParsedOperand ParseOperand(Scanner& in, Expressions& expressions);

}  // namespace huecc::codegen
