// Restores SSA form after a pass has duplicated blocks, giving some values several definitions.
#pragma once

#include "ssa/analysis/analyses.h"

namespace huecc::ssa {

// Collect all the definitions and call Run once: it takes time in proportion to the whole function.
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
