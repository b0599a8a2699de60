// Measures register pressure: how many values of each class are live at once.
#pragma once

#include "regalloc/liveness.h"

namespace huecc::regalloc {

class Pressure {
 public:
  struct OfBlock {
    PerClass<int> peak{};
    PerClass<int> across_calls{};  // the most values that outlast any one call
    int call_count = 0;
  };

  Pressure(const Problem& problem, const Liveness& liveness);

  const OfBlock& operator[](BlockId block) const { return blocks_[block]; }
  // How many calls `value` has to outlast, weighed by their frequencies.
  float CallsCrossed(ValueId value) const { return calls_crossed_[value]; }
  // How many values may stay in registers during a call. A callee-saved register that only a rare
  // call would need is not worth saving on every entry.
  int CallCapacity(RegisterClass kind) const { return call_capacity_[kind]; }
  int MostLive(RegisterClass kind) const { return most_live_[kind]; }
  // Whether some values have to leave their registers.
  bool IsExcessive() const { return is_excessive_; }

 private:
  class Survey;

  IdVector<BlockId, OfBlock> blocks_;
  IdVector<ValueId, float> calls_crossed_;
  PerClass<int> call_capacity_{};
  PerClass<int> most_live_{};
  bool is_excessive_ = false;
};

}  // namespace huecc::regalloc
