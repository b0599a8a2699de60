// How much each live value stands to gain from keeping its register.
//
// Belady's rule evicts the value whose next use is furthest away. With branches there is no single
// next use, so a value's *urgency* is the chance that it is used again, discounted by how long that
// takes: near 1 just before a use, and near 0 if it is only used far off or on a cold path.
//
// Which values a loop keeps in registers is settled first, from the whole loop's pressure. Its back
// edges then count as uses of exactly those.
#pragma once

#include "regalloc/spilling/pressure.h"
#include "regalloc/spilling/prices.h"

namespace huecc::regalloc {

class Urgency {
 public:
  // What a loop header does with a value that it receives.
  enum class Plan : uint8_t { kUndecided, kInMemory, kAsItComes, kInRegister };

  // A value that is live into a block, or a phi of it.
  struct Arrival {
    ValueId value;
    uint32_t first_use = kNoUse;  // its delay from the start of the block
    float urgency = 0;
    Plan plan = Plan::kUndecided;
    bool is_phi = false;
  };

  Urgency(const Problem& problem, const Liveness& liveness, const Pressure& pressure,
          const Prices& prices);

  std::span<const Arrival> arrivals(BlockId block) const {
    return std::span(arrivals_).subspan(blocks_[block].first, blocks_[block].count);
  }

  // Makes AtExit answer for `block`.
  void LookAtExit(BlockId block);
  float AtExit(ValueId value) const { return at_exit_[value]; }

  // The time that some instructions, of which some are calls, take for a value of this class.
  uint32_t Delay(RegisterClass kind, uint32_t instructions, uint32_t calls) const {
    return instructions + calls * call_delay_[kind];
  }
  static float Discount(uint32_t delay);

 private:
  static constexpr uint32_t kNoUse = UINT32_MAX;

  struct OfBlock {
    uint32_t first = 0;  // in arrivals_
    uint32_t count = 0;
    uint32_t position = 0;       // in the order of the blocks
    PerClass<float> discount{};  // for passing through it
  };

  std::span<Arrival> mutable_arrivals(BlockId block) {
    return std::span(arrivals_).subspan(blocks_[block].first, blocks_[block].count);
  }
  void FindFirstUses();
  void Propagate();
  void PlanLoop(ssa::LoopId loop, RegisterClass kind);
  std::array<float, kRegisterCount + 1> EvictionRates(ssa::LoopId loop, RegisterClass kind,
                                                      int arriving) const;
  float UpdateRate(ValueId phi, ssa::LoopId loop);

  const Problem& problem_;
  const ssa::Function& function_;
  const Liveness& liveness_;
  const Pressure& pressure_;
  const Prices& prices_;
  PerClass<uint32_t> call_delay_{};
  IdVector<BlockId, OfBlock> blocks_;
  std::vector<Arrival> arrivals_;
  IdVector<ValueId, float> at_exit_;
  std::vector<ValueId> exiting_;  // those for which at_exit_ may not be zero
  IdVector<ValueId, ValueId> visited_from_;
};

}  // namespace huecc::regalloc
