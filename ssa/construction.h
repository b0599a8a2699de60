// Builds pruned SSA form (Cytron, Ferrante, Rosen, Wegman and Zadeck, 1991) out of stack slots.
// All blocks must be reachable.
#pragma once

#include "ssa/analysis/analyses.h"

namespace huecc::ssa {

// Turns into SSA values each slot that is only ever loaded and stored directly: plainly, at offset
// zero, and as one type. The module says where phis go. Returns whether there was any slot.
//   store $x, 1 ... store $x, 2 ... %v = load $x   =>   %v = phi 1, 2
bool PromoteSlots(Function& function, Analyses& analyses);

// Restores SSA form after a pass has duplicated blocks, giving some values several definitions.
// Collect all of them and call Run once: it takes time in proportion to the whole function.
class SsaRepair {
 public:
  // From the end of `block` on, `version` stands for `original`. It may be any value available
  // there. Uses of `original` inside `block` itself see only what reaches the block's start.
  void AddVersion(ValueId original, BlockId block, ValueId version) {
    versions_.push_back({original, block, version});
  }
  bool empty() const { return versions_.empty(); }

  // Makes each use of an original read the definition that reaches it, through new phis if need be.
  // The originals must still be in their blocks.
  void Run(Function& function, Analyses& analyses);

 private:
  struct Version {
    ValueId original;
    BlockId block;
    ValueId value;
  };
  std::vector<Version> versions_;
};

}  // namespace huecc::ssa
