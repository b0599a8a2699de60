#include "regalloc/spilling/timeline.h"

namespace huecc::regalloc {

IdVector<SlotId, Lifetime> Timeline::LifetimesOfSlots(const Problem& problem,
                                                      const Liveness& liveness,
                                                      const SpillCode& spill_code) const {
  const ssa::Function& function = problem.function;
  IdVector<SlotId, Lifetime> lifetimes(function.slots.size());
  const Grouped<ValueId, Position> deaths_of(definitions.size(), deaths);
  // Adds `span` to the lifetime of `value`, or the part of it before the value dies.
  const auto extend = [&](ValueId value, Span span) {
    const SlotId slot = spill_code.SlotOf(value);
    if (!slot) return;
    const auto death = std::ranges::upper_bound(deaths_of[value], span.start);
    if (death != deaths_of[value].end()) span.end = std::min(span.end, *death);
    Lifetime& lifetime = lifetimes[slot];
    if (!lifetime.empty() && lifetime.back().end == span.start) {
      lifetime.back().end = span.end;
    } else {
      lifetime.push_back(span);
    }
  };

  Grouped<BlockId, ValueId>::Pairs defined;
  for (const SlotId slot : lifetimes.ids()) {
    const ValueId owner = spill_code.OwnerOf(slot);
    if (owner) defined.emplace_back(function.block_of(owner), owner);
  }
  const Grouped<BlockId, ValueId> defined_in(function.block_count(), defined);
  for (const BlockId block : problem.loops.blocks()) {
    for (const ValueId value : liveness.LiveIn(block)) extend(value, blocks[block]);
    for (const ValueId value : defined_in[block])
      extend(value, {definitions[value], blocks[block].end});
  }
  return lifetimes;
}

}  // namespace huecc::regalloc
