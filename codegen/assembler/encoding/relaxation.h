// Chooses the sizes of jumps, padding and LEB128 numbers, which depend on each other.
//
// Every jump starts short, and is made long only when it cannot reach. Sizes of jumps only grow, so
// this ends (Szymanski, "Assembling code for machines with span-dependent instructions", 1978).
#pragma once

#include <span>
#include <string>
#include <vector>

#include "codegen/assembler/instruction.h"
#include "codegen/object/fragment.h"

namespace huecc::codegen {

// A part of a piece whose size is not known yet. It takes no room in the piece's bytes.
struct Variable {
  enum class Kind : uint8_t { kJump, kBranch, kPadding, kSpace, kUnsignedLeb128, kSignedLeb128 };

  Kind kind;
  Condition condition{};  // of a branch
  int16_t fill = -1;      // the byte to pad with; negative for no-ops
  uint32_t offset = 0;
  uint32_t size = 0;  // the current guess
  uint32_t max_skip = 0;
  Expression value;  // the target, the alignment, the size or the number
};

void AppendPadding(std::string& bytes, uint64_t count, int fill);

// Puts the variables into the fragment's pieces, and moves labels and fixups to make room.
// `variables` has a list for each piece, in the order of their offsets.
void Relax(Fragment& fragment, std::span<std::vector<Variable>> variables);

}  // namespace huecc::codegen
