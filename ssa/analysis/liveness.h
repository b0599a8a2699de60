// Where each value may still be needed. Liveness is found one variable at a time, by walking
// backward from its uses to its definitions (Brandner et al., "Computing Liveness Sets for SSA-Form
// Programs", 2011), so the work is in proportion to the size of the answer.
#pragma once

#include "ssa/function.h"
#include "support/grouped.h"

namespace huecc::ssa {

// A set of blocks that is emptied in constant time.
class BlockSet {
 public:
  explicit BlockSet(const Function& function) : stamps_(function.block_count()) {}

  void Clear() { ++stamp_; }
  bool Contains(BlockId block) const { return stamps_[block] == stamp_; }
  // Returns whether `block` is new to the set.
  bool Insert(BlockId block) { return std::exchange(stamps_[block], stamp_) != stamp_; }

 private:
  IdVector<BlockId, uint32_t> stamps_;
  uint32_t stamp_ = 1;
};

// The blocks at whose start one variable is live. Reusable from one variable to the next.
class LiveRange {
 public:
  explicit LiveRange(const Function& function)
      : function_(function), defining_(function), live_in_(function) {}

  // `exposed` are the blocks that read the variable before any definition of their own.
  void Find(std::span<const BlockId> defining, std::span<const BlockId> exposed) {
    Find(defining, exposed, [](BlockId, BlockId, Step) {});
  }

  // What the walk meets in a predecessor of a block into which the variable is live.
  enum class Step : uint8_t { kLive, kKnown, kDefined };

  // The same, calling `watch(block, predecessor, step)` for each edge that it follows, breadth
  // first.
  template <typename Watch>
  void Find(std::span<const BlockId> defining, std::span<const BlockId> exposed, Watch watch) {
    Start(defining, exposed);
    for (size_t next = 0; next < blocks_.size(); ++next) {
      const BlockId block = blocks_[next];
      for (const BlockId predecessor : function_.predecessors(block))
        watch(block, predecessor, Enter(predecessor));
    }
  }

  bool IsLiveIn(BlockId block) const { return live_in_.Contains(block); }
  std::span<const BlockId> blocks() const { return blocks_; }

 private:
  void Start(std::span<const BlockId> defining, std::span<const BlockId> exposed);
  Step Enter(BlockId block) {
    if (defining_.Contains(block)) return Step::kDefined;
    if (!live_in_.Insert(block)) return Step::kKnown;
    blocks_.push_back(block);
    return Step::kLive;
  }

  const Function& function_;
  BlockSet defining_;
  BlockSet live_in_;
  std::vector<BlockId> blocks_;
};

// For each block, the values that are live at its start, in order of ID. A phi is defined after the
// start of its block, and uses its operands at the ends of the predecessors.
using LiveIn = Grouped<BlockId, ValueId>;
LiveIn FindLiveIn(const Function& function);

}  // namespace huecc::ssa
