// Makes the edges agree with what an allocator has decided for the blocks at their ends.
#pragma once

#include "regalloc/liveness.h"
#include "regalloc/spilling/register_file.h"
#include "regalloc/spilling/spill_code.h"

namespace huecc::regalloc {

class Edges {
 public:
  Edges(Problem& problem, const Liveness& liveness, SpillCode& spill_code);

  // What is in registers as each join starts, and as each block ends. A resident that enters under
  // a name of its own has a phi for it.
  Snapshots entries;
  Snapshots exits;

  // Once all blocks are decided: stores what a join expects to find in memory...
  void StoreBeforeJoins();
  // ...and, once slots have been shared, gives each phi its operands' names or homes.
  void ConnectPhis();

  // From then on, for a phi that has a slot. Empty for any other value.
  std::span<const Inflow> InflowsOf(ValueId value) const;

 private:
  void ConnectPhi(ValueId phi, ValueId value);
  void SpreadSlotsOverPhis();

  Problem& problem_;
  ssa::Function& function_;
  const Liveness& liveness_;
  SpillCode& spill_code_;
  IdVector<SlotId, std::vector<Inflow>> inflows_;
};

}  // namespace huecc::regalloc
