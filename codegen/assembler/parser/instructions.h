// Parses an instruction. A spelling may have several readings ("movsb" is a string move and a sign
// extension, "movq" moves 64 bits or an xmm register), and the first that suits the operands wins.
#pragma once

#include <string_view>

#include "codegen/assembler/encoding/binary_stream.h"
#include "codegen/assembler/parser/expressions.h"
#include "codegen/assembler/parser/scanner.h"

namespace huecc::codegen {

// `word`, the mnemonic or a prefix, has been read from `in`.
void AssembleInstruction(std::string_view word, Scanner& in, Expressions& expressions,
                         BinaryStream& out);

}  // namespace huecc::codegen
