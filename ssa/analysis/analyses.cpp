#include "ssa/analysis/analyses.h"

namespace huecc::ssa {

template <typename T, typename Compute>
const T& Analyses::Get(Cached<T>& cached, Compute compute) {
  if (!cached.result || cached.cfg_version != function_.cfg_version()) {
    cached.result = compute();
    cached.cfg_version = function_.cfg_version();
  }
  return *cached.result;
}

const BlockOrder& Analyses::order() {
  return Get(order_, [&] { return BlockOrder(function_); });
}

const DominatorTree& Analyses::dominators() {
  return Get(dominators_, [&] { return DominatorTree(function_); });
}

const DominanceFrontiers& Analyses::frontiers() {
  return Get(frontiers_, [&] { return FindDominanceFrontiers(function_, dominators()); });
}

const LoopForest& Analyses::loops() {
  return Get(loops_, [&] { return LoopForest(function_, order(), dominators()); });
}

const Frequencies& Analyses::frequencies() {
  return Get(frequencies_, [&] { return Frequencies(module_, function_, loops()); });
}

}  // namespace huecc::ssa
