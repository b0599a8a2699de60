// The spiller's work between blocks: choosing which values enter a block in registers, and then
// making every edge into it agree with that choice.
#pragma once

#include "regalloc/spilling/register_file.h"
#include "regalloc/spilling/spill_code.h"
#include "regalloc/spilling/urgency.h"

namespace huecc::regalloc {

class Joins {
 public:
  Joins(Problem& problem, const Liveness& liveness, const Pressure& pressure,
        const Urgency& urgency, SpillCode& spill_code);

  // Blocks are entered and left in the order of the loop forest.
  void Enter(BlockId block, PerClass<Residents>& registers);
  void Leave(BlockId block, const PerClass<Residents>& registers) { exits_.Take(block, registers); }

  // After the walk: stores what a join expects to find in memory...
  void StoreOnEdges();
  // ...and, once slots have been shared, gives each phi its operands' names or homes.
  void ConnectPhis();

  // Whether a new name for `value` in `block` should be counted on to outlast calls.
  bool ShouldPreserve(ValueId value, BlockId block, const Residents& residents) const;

 private:
  using Arrival = Urgency::Arrival;

  // How an arriving value stands at the ends of the predecessors that have been walked.
  struct Standing {
    float share_in_register = 0;           // by frequency
    bool is_saved = true;                  // in all of them
    const Resident* everywhere = nullptr;  // set if it is resident under one name in all of them
  };
  struct Candidate {
    const Arrival* arrival;
    Standing standing;
    float gain;
  };

  void EnterJoin(BlockId block, PerClass<Residents>& registers);
  void Tally(BlockId block);
  float Gain(const Arrival& arrival, const Standing& standing) const;
  Resident Admit(const Candidate& candidate, BlockId block, bool has_back_edge);
  void ConnectPhi(ValueId phi, ValueId value, bool is_original);
  ValueId SourceForMemoryPhi(ValueId phi, ValueId incoming, BlockId predecessor);
  void RemoveTrivialPhis();

  Problem& problem_;
  ssa::Function& function_;
  const Liveness& liveness_;
  const Pressure& pressure_;
  const Urgency& urgency_;
  SpillCode& spill_code_;
  Snapshots entries_;
  Snapshots exits_;
  std::vector<BlockId> joins_;
  std::vector<Candidate> candidates_;
  IdVector<ValueId, const Resident*> resident_;  // scratch: at the end of one predecessor
  // Made at loop headers before it was known whether the loop evicts their values.
  std::vector<ValueId> tentative_phis_;
};

}  // namespace huecc::regalloc
