// The spiller's work between blocks: choosing which values enter a block in registers.
#pragma once

#include "regalloc/spilling/edges.h"
#include "regalloc/spilling/urgency.h"

namespace huecc::regalloc {

class Joins {
 public:
  Joins(Problem& problem, const Pressure& pressure, const Urgency& urgency, SpillCode& spill_code,
        Edges& edges);

  // Blocks are entered in the order of the loop forest.
  void Enter(BlockId block, PerClass<Residents>& registers);
  // Once the phis have their operands.
  void RemoveTrivialPhis();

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

  Problem& problem_;
  ssa::Function& function_;

  const Pressure& pressure_;
  const Urgency& urgency_;
  SpillCode& spill_code_;
  Edges& edges_;
  std::vector<Candidate> candidates_;
  IdVector<ValueId, const Resident*> resident_;  // scratch: at the end of one predecessor
  // Made at loop headers before it was known whether the loop evicts their values.
  std::vector<ValueId> tentative_phis_;
};

}  // namespace huecc::regalloc
