// The values that are live at the two ends of each block of an allocation problem.
#pragma once

#include "regalloc/problem.h"
#include "ssa/analysis/liveness.h"

namespace huecc::regalloc {

class Liveness {
 public:
  explicit Liveness(const ssa::Function& function)
      : function_(function), live_in_(ssa::FindLiveIn(function)) {}

  std::span<const ValueId> LiveIn(BlockId block) const { return live_in_[block]; }
  bool IsLiveIn(ValueId value, BlockId block) const {
    return std::ranges::binary_search(live_in_[block], value);
  }

  // May visit a value more than once.
  template <typename Visit>
  void ForEachLiveOut(BlockId block, Visit visit) const {
    for (const BlockId successor : function_.successors(block)) {
      for (const ValueId value : live_in_[successor]) visit(value);
      for (const ValueId phi : function_.phis(successor)) {
        const ValueId value = function_.Incoming(phi, block);
        if (!function_.IsFloating(value)) visit(value);
      }
    }
  }

 private:
  const ssa::Function& function_;
  ssa::LiveIn live_in_;
};

// The values that are live at one point of a backward walk, by class.
class LiveSet {
 public:
  explicit LiveSet(const ssa::Function& function)
      : function_(function), place_(function.value_count(), kAbsent) {}

  std::span<const ValueId> operator[](RegisterClass kind) const { return members_[kind]; }
  int Count(RegisterClass kind) const { return members_[kind].size(); }
  bool Contains(ValueId value) const { return place_[value] != kAbsent; }

  // These two return whether the set changed.
  bool Insert(ValueId value) {
    if (Contains(value)) return false;
    std::vector<ValueId>& members = members_[ClassOf(function_.type(value))];
    place_[value] = members.size();
    members.push_back(value);
    return true;
  }
  bool Erase(ValueId value) {
    if (!Contains(value)) return false;
    std::vector<ValueId>& members = members_[ClassOf(function_.type(value))];
    const ValueId last = members[place_[value]] = members.back();
    place_[last] = place_[value];
    place_[value] = kAbsent;
    members.pop_back();
    return true;
  }

  void Clear() {
    for (std::vector<ValueId>& members : members_) {
      for (const ValueId value : members) place_[value] = kAbsent;
      members.clear();
    }
  }

 private:
  static constexpr uint32_t kAbsent = UINT32_MAX;

  const ssa::Function& function_;
  IdVector<ValueId, uint32_t> place_;
  PerClass<std::vector<ValueId>> members_;
};

}  // namespace huecc::regalloc
