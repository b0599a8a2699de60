// The dominator tree and dominance frontiers of the reachable blocks.
// A dominates B if every path from the entry to B passes through A.
#pragma once

#include "ssa/module.h"
#include "support/grouped.h"

namespace huecc::ssa {

class DominatorTree {
 public:
  explicit DominatorTree(const Function& function, Trace* trace = nullptr);

  // None for the entry, and for an unreachable block.
  BlockId parent(BlockId block) const { return nodes_[block].parent; }
  uint32_t depth(BlockId block) const { return nodes_[block].depth; }
  // The reachable blocks, each directly followed by all that it dominates.
  std::span<const BlockId> preorder() const { return preorder_; }
  std::span<const BlockId> DominatedBy(BlockId block) const {
    return preorder().subspan(nodes_[block].position, nodes_[block].size);
  }

  // A block dominates itself. Takes constant time.
  bool Dominates(BlockId above, BlockId below) const {
    return nodes_[below].position - nodes_[above].position < nodes_[above].size;
  }
  BlockId CommonDominator(BlockId first, BlockId second) const;

 private:
  struct Node {
    BlockId parent;
    uint32_t depth = 0;
    uint32_t position = UINT32_MAX;  // in the preorder
    uint32_t size = 0;               // of the subtree
  };

  IdVector<BlockId, Node> nodes_;
  std::vector<BlockId> preorder_;
};

// For each block, the joins where its dominance ends.
using DominanceFrontiers = Grouped<BlockId, BlockId>;
DominanceFrontiers FindDominanceFrontiers(const Function& function, const DominatorTree& dominators,
                                          Trace* trace = nullptr);

}  // namespace huecc::ssa
