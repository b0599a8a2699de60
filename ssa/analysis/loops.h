// The natural loops and how they nest. A cycle with several entries is not a loop here, and its
// blocks count as part of whatever loop surrounds it.
#pragma once

#include "ssa/analysis/dominators.h"
#include "ssa/analysis/order.h"

namespace huecc::ssa {

using LoopId = Id<struct LoopTag>;

struct Loop {
  BlockId header;
  LoopId parent;
  uint32_t depth = 1;
  bool is_innermost = true;
  uint32_t first_block = 0;  // this loop's part of LoopForest's list of blocks
  uint32_t block_count = 0;
};

class LoopForest {
 public:
  LoopForest(const Function& function, const BlockOrder& order, const DominatorTree& dominators);

  // Each loop comes before the one that contains it.
  IdRange<LoopId> ids() const { return loops_.ids(); }
  uint32_t size() const { return loops_.size(); }
  const Loop& operator[](LoopId loop) const { return loops_[loop]; }

  // The innermost loop around `block`, or none. None, too, for a block made since.
  LoopId loop_of(BlockId block) const { return loop_of_.GetOrDefault(block); }
  uint32_t depth(BlockId block) const { return loop_of(block) ? loops_[loop_of(block)].depth : 0; }
  bool IsHeader(BlockId block) const {
    return loop_of(block) && loops_[loop_of(block)].header == block;
  }
  // Takes constant time.
  bool Contains(LoopId loop, BlockId block) const {
    return loop_of(block) && position_[block] - loops_[loop].first_block < loops_[loop].block_count;
  }

  // The reachable blocks in a reverse postorder that keeps the blocks of each loop together.
  std::span<const BlockId> blocks() const { return blocks_; }
  // The blocks of `loop` and of the loops within it, header first, in that same order.
  std::span<const BlockId> blocks(LoopId loop) const {
    return blocks().subspan(loops_[loop].first_block, loops_[loop].block_count);
  }

 private:
  void FindLoops(const Function& function, const BlockOrder& order,
                 const DominatorTree& dominators);
  void ArrangeBlocks(const BlockOrder& order);

  IdVector<LoopId, Loop> loops_;
  IdVector<BlockId, LoopId> loop_of_;
  IdVector<BlockId, uint32_t> position_;
  std::vector<BlockId> blocks_;
};

}  // namespace huecc::ssa
