#include "ssa/analysis/loops.h"

namespace huecc::ssa {

LoopForest::LoopForest(const Function& function, const BlockOrder& order,
                       const DominatorTree& dominators)
    : loop_of_(function.block_count()), position_(function.block_count()) {
  FindLoops(function, order, dominators);
  ArrangeBlocks(order);
}

// Walks backward from each loop's back edges to its header, stepping over the inner loops, which
// have been found already.
void LoopForest::FindLoops(const Function& function, const BlockOrder& order,
                           const DominatorTree& dominators) {
  IdVector<LoopId, LoopId> outermost;  // so far; a union-find forest
  const auto find_outermost = [&](LoopId loop) {
    while (outermost[loop] != loop) loop = outermost[loop] = outermost[outermost[loop]];
    return loop;
  };

  std::vector<BlockId> pending;
  for (uint32_t position = order.size(); position-- > 0;) {
    const BlockId header = order.blocks()[position];
    for (const BlockId latch : function.predecessors(header)) {
      if (dominators.Dominates(header, latch)) pending.push_back(latch);
    }
    if (pending.empty()) continue;

    const LoopId loop = loop_of_[header] = loops_.Add({.header = header, .block_count = 1});
    outermost.Add(loop);
    while (!pending.empty()) {
      BlockId block = pending.back();
      pending.pop_back();
      if (!loop_of_[block]) {
        loop_of_[block] = loop;
        ++loops_[loop].block_count;
      } else {
        const LoopId inner = find_outermost(loop_of_[block]);
        if (inner == loop) continue;
        outermost[inner] = loops_[inner].parent = loop;
        loops_[loop].block_count += loops_[inner].block_count;
        loops_[loop].is_innermost = false;
        block = loops_[inner].header;
      }
      for (const BlockId predecessor : function.predecessors(block)) {
        if (order.IsReachable(predecessor)) pending.push_back(predecessor);
      }
    }
  }
}

// Each header reserves room for its whole loop, in the part that belongs to the loop around it.
void LoopForest::ArrangeBlocks(const BlockOrder& order) {
  blocks_.resize(order.size());
  IdVector<LoopId, uint32_t> next_inside(loops_.size());
  uint32_t next_outside = 0;
  const auto next = [&](LoopId loop) -> uint32_t& {
    return loop ? next_inside[loop] : next_outside;
  };

  for (const BlockId block : order) {
    const LoopId id = loop_of_[block];
    if (IsHeader(block)) {
      Loop& loop = loops_[id];
      if (loop.parent) loop.depth = loops_[loop.parent].depth + 1;
      next(id) = loop.first_block = next(loop.parent);
      next(loop.parent) += loop.block_count;
    }
    position_[block] = next(id)++;
    blocks_[position_[block]] = block;
  }
}

}  // namespace huecc::ssa
