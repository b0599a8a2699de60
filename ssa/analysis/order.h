// The reachable blocks in reverse postorder: each comes before its successors, back edges aside.
#pragma once

#include "ssa/function.h"

namespace huecc::ssa {

class BlockOrder {
 public:
  explicit BlockOrder(const Function& function);

  std::span<const BlockId> blocks() const { return blocks_; }
  auto begin() const { return blocks_.begin(); }
  auto end() const { return blocks_.end(); }
  uint32_t size() const { return blocks_.size(); }

  bool IsReachable(BlockId block) const { return position_[block] != kUnreached; }
  uint32_t position(BlockId block) const { return position_[block]; }
  // Whether an edge leads backward in this order. Every cycle has such an edge.
  bool IsRetreating(BlockId from, BlockId to) const { return position_[to] <= position_[from]; }

 private:
  static constexpr uint32_t kUnreached = UINT32_MAX;

  std::vector<BlockId> blocks_;
  IdVector<BlockId, uint32_t> position_;
};

}  // namespace huecc::ssa
