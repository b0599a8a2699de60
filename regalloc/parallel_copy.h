// Turns copies that happen all at once into moves that happen one after another.
//
// A phi reads its operand as its predecessor ends, together with all the other phis of its block.
// Doing those copies in the wrong order overwrites a source that is still needed (the lost-copy
// problem), and for a cycle such as  a, b = b, a  no order is right (the swap problem). See
// Boissinot et al., "Revisiting Out-of-SSA Translation" (2009).
#pragma once

#include <vector>

#include "regalloc/machine.h"

namespace huecc::regalloc {

class ParallelCopy {
 public:
  // No two copies have the same destination.
  void Add(Location to, Location from, ssa::Type type) {
    if (to != from) copies_.push_back({{to, from, type}});
  }

  // Appends the moves to `out`, and forgets the copies. A cycle of registers is done with swaps.
  // One that passes through a slot parks a value in `spare`, a free register or slot.
  void Sequence(Location spare, std::vector<Move>& out);

 private:
  static constexpr uint32_t kNone = UINT32_MAX;

  struct Copy {
    Move move;
    uint32_t overwriter = kNone;  // the copy whose destination is this one's source
    uint32_t readers = 0;         // the copies not yet done whose source is this one's destination
    bool is_done = false;
  };

  void LinkCopies();
  void EmitChain(uint32_t index, std::vector<Move>& out);
  void EmitCycle(uint32_t start, Location spare, std::vector<Move>& out);

  std::vector<Copy> copies_;
};

}  // namespace huecc::regalloc
