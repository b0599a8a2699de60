// Computes each analysis of a function's control flow when it is first asked for, and again if the
// graph has changed since. A reference stays valid, and keeps describing the old graph, until that
// same analysis is next asked for (directly, or by one listed below it) after a change.
#pragma once

#include <optional>

#include "ssa/analysis/frequencies.h"

namespace huecc::ssa {

class Analyses {
 public:
  Analyses(const Module& module, const Function& function) : module_(module), function_(function) {}

  const Module& module() const { return module_; }

  const BlockOrder& order();
  const DominatorTree& dominators();
  const DominanceFrontiers& frontiers();
  const LoopForest& loops();
  const Frequencies& frequencies();

 private:
  template <typename T>
  struct Cached {
    std::optional<T> result;
    uint32_t cfg_version = 0;
  };

  template <typename T, typename Compute>
  const T& Get(Cached<T>& cached, Compute compute);

  const Module& module_;
  const Function& function_;
  Cached<BlockOrder> order_;
  Cached<DominatorTree> dominators_;
  Cached<DominanceFrontiers> frontiers_;
  Cached<LoopForest> loops_;
  Cached<Frequencies> frequencies_;
};

}  // namespace huecc::ssa
