// Tells the trace how parallel copies are sequenced, and what doing them naively would destroy.
#pragma once

#include "regalloc/allocation.h"
#include "regalloc/liveness.h"

namespace huecc::regalloc {

class CopyTrace {
 public:
  CopyTrace(const Problem& problem, const Allocation& allocation, Location spare)
      : problem_(problem), allocation_(allocation), liveness_(problem.function), spare_(spare) {}

  void Add(Location to, Location from, ValueId source, ValueId phi);
  void End(ValueId before, std::span<const Move> moves);

 private:
  struct Copy {
    Location to;
    Location from;
    ValueId source;
    ValueId phi;
  };

  Datum Describe(std::span<const Move> moves) const;
  BlockId BranchBefore(BlockId block) const;
  Datum LostIfCopiedIn(BlockId branch, BlockId block) const;

  const Problem& problem_;
  const Allocation& allocation_;
  const Liveness liveness_;
  const Location spare_;
  std::vector<Copy> copies_;
};

}  // namespace huecc::regalloc
