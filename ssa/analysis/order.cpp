#include "ssa/analysis/order.h"

namespace huecc::ssa {

BlockOrder::BlockOrder(const Function& function) : position_(function.block_count(), kUnreached) {
  struct Visit {
    BlockId block;
    uint32_t successors_left;
  };
  std::vector<Visit> path;
  path.reserve(function.block_count());
  blocks_.reserve(function.block_count());
  const auto enter = [&](BlockId block) {
    position_[block] = 0;
    path.push_back({block, static_cast<uint32_t>(function.successors(block).size())});
  };

  enter(Function::entry());
  while (!path.empty()) {
    Visit& visit = path.back();
    if (visit.successors_left == 0) {
      blocks_.push_back(visit.block);
      path.pop_back();
      continue;
    }
    // Taking the last successor first makes the final order follow the source.
    const BlockId successor = function.successors(visit.block)[--visit.successors_left];
    if (!IsReachable(successor)) enter(successor);
  }

  std::ranges::reverse(blocks_);
  for (uint32_t position = 0; position < size(); ++position)
    position_[blocks_[position]] = position;
}

}  // namespace huecc::ssa
