// The allocator's answer: where each instruction finds its operands and leaves its result, and the
// moves to make before it. The phis, copies, spills and results are all done by those moves.
#pragma once

#include "regalloc/problem.h"

namespace huecc::regalloc {

class Allocation {
 public:
  // Takes the function out of SSA form, given a register for each value that needs one.
  Allocation(Problem& problem, Assignment registers);

  // Where `value` lives, between its definition and its uses.
  Location Of(ValueId value) const;
  Location OfOperand(ValueId instruction, uint32_t index) const;
  Location OfResult(ValueId instruction) const;
  std::span<const Move> MovesBefore(ValueId instruction) const {
    return std::span(moves_).subspan(ranges_[instruction].first, ranges_[instruction].count);
  }

  // Whether the moves do all the work of an instruction with this opcode.
  static bool IsDoneByMoves(Opcode opcode) {
    return opcode == Opcode::kPhi || opcode == Opcode::kCopy || opcode == Opcode::kSpill ||
           opcode == Opcode::kResult;
  }

 private:
  class Sequencer;
  struct Range {
    uint32_t first = 0;
    uint32_t count = 0;
  };

  const Problem& problem_;
  Assignment registers_;
  IdVector<ValueId, Range> ranges_;
  std::vector<Move> moves_;
};

}  // namespace huecc::regalloc
