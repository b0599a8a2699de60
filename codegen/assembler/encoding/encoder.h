// Turns one instruction into bytes, and says where the fields lie that wait for an address.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "codegen/assembler/instruction.h"

namespace huecc::codegen {

struct Encoding {
  // A part of the instruction that was left zero, to be given the value of an operand.
  struct Field {
    const Operand* operand = nullptr;  // null if there is no such part
    uint8_t offset = 0;
    uint8_t size = 0;
  };

  std::string_view bytes;
  Field displacement;
  Field immediate;  // or the target of a branch
};

class Encoder {
 public:
  Encoder();
  ~Encoder();

  // The result lasts until the next call. Jumps get their long form. Throws AssemblyError.
  Encoding Encode(const Instruction& instruction);

 private:
  class Generator;  // keeps xbyak, which is slow to compile, out of this header
  std::unique_ptr<Generator> generator_;
};

}  // namespace huecc::codegen
