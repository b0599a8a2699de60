// Tells the trace what the spiller does, and why.
#pragma once

#include "regalloc/spilling/register_file.h"
#include "regalloc/spilling/urgency.h"

namespace huecc::regalloc {

// Why registers ran out.
enum class Crowding : uint8_t { kReload, kInstruction, kCall };

// A resident, if there is one, and what evicting it would cost.
struct Bid {
  Resident* resident;
  float cost;
};

class SpillerTrace {
 public:
  explicit SpillerTrace(const Problem& problem) : problem_(problem), trace_(*problem.trace) {}

  void Enter(BlockId block, const PerClass<Residents>& registers,
             std::span<const Urgency::Arrival> arrivals);
  void Reload(ValueId value, ValueId before, bool is_in_place);
  void Evict(Bid victim, Bid runner_up, ValueId before, Crowding cause, int room);
  void Finish();

 private:
  const Problem& problem_;
  Trace& trace_;
  IdVector<ValueId, uint8_t> is_spilled_;
};

}  // namespace huecc::regalloc
