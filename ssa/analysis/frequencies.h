// Estimates how often each block runs for each call of its function. Inlining, spilling and block
// layout all weigh their choices by this.
#pragma once

#include "ssa/analysis/loops.h"
#include "ssa/module.h"

namespace huecc::ssa {

class Frequencies {
 public:
  Frequencies(const Module& module, const Function& function, const LoopForest& loops);

  // 1 for the entry; 0 only for an unreachable block.
  float operator[](BlockId block) const { return frequency_[block]; }
  // The chance that `block` goes on to its successor number `index`.
  float Probability(BlockId block, uint32_t index) const {
    return probabilities_[first_edge_[block] + index];
  }
  float OfEdge(BlockId block, uint32_t index) const {
    return frequency_[block] * Probability(block, index);
  }

 private:
  void Propagate(const Function& function, const LoopForest& loops, bool is_measured);
  float FlowOutOf(const Function& function, const LoopForest& loops, LoopId loop) const;

  IdVector<BlockId, float> frequency_;
  IdVector<BlockId, uint32_t> first_edge_;
  std::vector<float> probabilities_;
};

}  // namespace huecc::ssa
