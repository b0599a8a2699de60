#include "regalloc/spilling/spiller_trace.h"

#include <absl/strings/str_cat.h>

namespace huecc::regalloc {

void SpillerTrace::Enter(BlockId block, const PerClass<Residents>& registers,
                         std::span<const Urgency::Arrival> arrivals) {
  const ssa::Function& function = problem_.function;
  std::vector<ValueId> residents;
  for (const Residents& of_class : registers) {
    for (const Resident& resident : of_class) residents.push_back(resident.value);
  }
  std::vector<ValueId> in_memory;
  for (const Urgency::Arrival& arrival : arrivals) {
    if (function.predecessors(block).size() < 2 || IsRematerializable(function, arrival.value) ||
        std::ranges::contains(residents, arrival.value)) {
      continue;
    }
    in_memory.push_back(arrival.value);
    if (std::exchange(is_spilled_.Grow(arrival.value), true)) continue;
    const bool is_planned = arrival.plan == Urgency::Plan::kInMemory;
    trace_.Add(
        "spill.left",
        {{"value", arrival.value},
         {"block", block},
         {"at", function.terminator(block)},
         {"urgency", arrival.urgency},
         {"remark", is_planned ? "{%value} is kept in memory for the loop at {#block}: at an "
                                 "urgency of {urgency}, the loop has better uses for a register"
                               : "{%value} enters {#block} in memory: at an urgency of {urgency}, "
                                 "a register would cost more than it saves"}});
  }
  if (!problem_.steps()) return;
  trace_.Add("spill.enter", {{"block", block},
                             {"residents", Datum::ListOf(residents)},
                             {"in_memory", Datum::ListOf(in_memory)}});
}

void SpillerTrace::Reload(ValueId value, ValueId before, bool is_in_place) {
  if (!problem_.steps()) return;
  trace_.Add("spill.reload", {{"value", value},
                              {"before", before},
                              {"is_in_place", is_in_place},
                              {"is_constant", IsRematerializable(problem_.function, value)}});
}

void SpillerTrace::Evict(Bid victim, Bid runner_up, ValueId before, Crowding cause, int room) {
  constexpr std::array kCauses{"reload", "instruction", "call"};
  constexpr std::array kReasons{"to make room for a reload",
                                "since only {room} values can keep their registers here",
                                "since only {room} values can stay in registers across this call"};
  const ValueId value = victim.resident->value;
  const bool is_constant = IsRematerializable(problem_.function, value);
  is_spilled_.Grow(value) = true;
  const std::string remark = absl::StrCat(
      is_constant ? "the constant {%value} gives up its register " : "{%value} is spilled ",
      kReasons[static_cast<int>(cause)],
      runner_up.resident
          ? ": it costs {cost}, against {runner_up_cost} for the runner-up, {%runner_up}"
          : ": there is no other candidate");
  trace_.Add("spill.evict",
             {{"value", value},
              {"before", before},
              {"at", before},
              {"cause", kCauses[static_cast<int>(cause)]},
              {"room", room},
              {"cost", victim.cost},
              {"runner_up", runner_up.resident ? runner_up.resident->value : ValueId()},
              {"runner_up_cost", runner_up.resident ? runner_up.cost : Datum()},
              {"how", is_constant                 ? "constant"
                      : victim.resident->is_saved ? "saved"
                                                  : "store"},
              {"remark", remark}});
}

void SpillerTrace::Finish() {
  std::vector<ValueId> values;
  for (const ValueId value : is_spilled_.ids()) {
    if (is_spilled_[value]) values.push_back(value);
  }
  trace_.Add("spill.result", {{"values", Datum::ListOf(values)}});
}

}  // namespace huecc::regalloc
