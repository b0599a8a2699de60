#include "regalloc/spilling/joins.h"

#include <limits>

namespace huecc::regalloc {
namespace {

constexpr float kStoreCost = 1.2F;
// The calls that a value must outlast, per definition, to start out in a callee-saved register.
constexpr float kCallsWorthPreserving = 0.4F;
constexpr float kAlmostAll = 0.9999F;

}  // namespace

Joins::Joins(Problem& problem, const Pressure& pressure, const Urgency& urgency,
             SpillCode& spill_code, Edges& edges)
    : problem_(problem),
      function_(problem.function),
      pressure_(pressure),
      urgency_(urgency),
      spill_code_(spill_code),
      edges_(edges),
      resident_(function_.value_count()) {}

bool Joins::ShouldPreserve(ValueId value, BlockId block, const Residents& residents) const {
  return pressure_.CallsCrossed(value) >= kCallsWorthPreserving * problem_.frequencies[block] &&
         !problem_.is_frameless.GetOrDefault(block) &&
         std::ranges::count_if(residents, &Resident::is_preserved) <
             pressure_.CallCapacity(problem_.ClassOf(value));
}

void Joins::Enter(BlockId block, PerClass<Residents>& registers) {
  for (Residents& residents : registers) residents.resize(0);
  const std::span<const BlockId> predecessors = function_.predecessors(block);
  if (predecessors.size() > 1) return EnterJoin(block, registers);
  if (predecessors.empty()) return;
  for (const Resident& resident : edges_.exits[predecessors[0]]) {
    registers[problem_.ClassOf(resident.value)].push_back(resident);
  }
}

void Joins::EnterJoin(BlockId block, PerClass<Residents>& registers) {
  Tally(block);
  for (Candidate& candidate : candidates_)
    candidate.gain = Gain(*candidate.arrival, candidate.standing);
  std::ranges::sort(candidates_, [](const Candidate& a, const Candidate& b) {
    return a.gain != b.gain ? a.gain > b.gain : a.arrival < b.arrival;
  });

  const bool has_back_edge =
      !std::ranges::all_of(function_.predecessors(block),
                           [&](BlockId predecessor) { return edges_.exits.Has(predecessor); });
  for (const Candidate& candidate : candidates_) {
    const ValueId value = candidate.arrival->value;
    const RegisterClass kind = problem_.ClassOf(value);
    if (candidate.gain > 0 && std::ssize(registers[kind]) < problem_.machine.Count(kind)) {
      registers[kind].push_back(Admit(candidate, block, has_back_edge));
    } else if (candidate.arrival->is_phi) {
      spill_code_.DefineInMemory(value);
    }
  }
  // The names that carry on have their callee-saved registers. The phis get what is left.
  for (Residents& residents : registers) {
    for (Resident& resident : residents) {
      if (function_.block_of(resident.name) != block) continue;
      resident.is_preserved = ShouldPreserve(resident.value, block, residents);
    }
  }
  edges_.entries.Take(block, registers);
}

void Joins::Tally(BlockId block) {
  candidates_.clear();
  for (const Arrival& arrival : urgency_.arrivals(block)) candidates_.push_back({&arrival, {}, 0});
  float total = 0;
  bool is_first = true;
  for (const BlockId predecessor : function_.predecessors(block)) {
    if (!edges_.exits.Has(predecessor)) continue;
    const float frequency = problem_.frequencies[predecessor];
    total += frequency;
    for (const Resident& resident : edges_.exits[predecessor])
      resident_[resident.value] = &resident;
    for (auto& [arrival, standing, gain] : candidates_) {
      const ValueId incoming =
          arrival->is_phi ? function_.Incoming(arrival->value, predecessor) : arrival->value;
      // A constant is as easily put in a register as in a slot.
      const bool is_constant = arrival->is_phi && function_.IsFloating(incoming);
      const Resident* resident = function_.IsFloating(incoming) ? nullptr : resident_[incoming];
      if (resident || is_constant) standing.share_in_register += frequency;
      standing.is_saved &= !arrival->is_phi && (!resident || resident->is_saved);
      const bool agrees =
          resident && standing.everywhere && standing.everywhere->name == resident->name;
      if (!agrees) standing.everywhere = is_first ? resident : nullptr;
    }
    for (const Resident& resident : edges_.exits[predecessor]) resident_[resident.value] = nullptr;
    is_first = false;
  }
  for (Candidate& candidate : candidates_) candidate.standing.share_in_register /= total;
}

// What entering in a register saves, less what the reloads on the edges cost. It also ranks.
float Joins::Gain(const Arrival& arrival, const Standing& standing) const {
  const float share = standing.share_in_register;
  const float least = std::numeric_limits<float>::min();
  switch (arrival.plan) {
    case Urgency::Plan::kInMemory: return 0;
    case Urgency::Plan::kInRegister: return 1 + arrival.urgency + arrival.is_phi;
    case Urgency::Plan::kAsItComes: return share > 0.5F ? arrival.urgency + least : 0;
    case Urgency::Plan::kUndecided: break;
  }
  if (share == 0) return 0;
  const float store = arrival.is_phi ? kStoreCost * share * std::min(1.0F, 4 * arrival.urgency) : 0;
  const float saved = arrival.urgency + store;
  return share > kAlmostAll ? saved + least : saved - (1 - share);
}

Resident Joins::Admit(const Candidate& candidate, BlockId block, bool has_back_edge) {
  const ValueId value = candidate.arrival->value;
  if (candidate.arrival->is_phi) return {.value = value, .name = value};
  Resident resident{.value = value, .is_saved = candidate.standing.is_saved};
  if (candidate.standing.everywhere && !has_back_edge) {
    resident.name = candidate.standing.everywhere->name;
    resident.is_preserved = candidate.standing.everywhere->is_preserved;
    return resident;
  }
  resident.name = spill_code_.AddPhi(value, block);
  if (has_back_edge) tentative_phis_.push_back(resident.name);
  return resident;
}

// %b = phi %a, %b  is just %a. One that starts a stay in a callee-saved register is kept, so that
// %a need not be in one. Inner loops come last, and go first.
void Joins::RemoveTrivialPhis() {
  for (size_t index = tentative_phis_.size(); index-- > 0;) {
    const ValueId phi = tentative_phis_[index];
    ValueId only;
    bool is_trivial = true;
    for (const ValueId operand : function_.operands(phi)) {
      if (operand == phi) continue;
      is_trivial &= !function_.IsFloating(operand) && (!only || only == operand);
      only = operand;
    }
    if (!is_trivial) continue;
    const BlockId header = function_.block_of(phi);
    const Resident& inside = *std::ranges::find(edges_.entries[header], phi, &Resident::name);
    const bool changes_kind =
        std::ranges::any_of(function_.predecessors(header), [&](BlockId from) {
          return FindResident(edges_.exits[from], inside.value)->is_preserved !=
                 inside.is_preserved;
        });
    if (!changes_kind) function_.Replace(phi, only);
  }
}

}  // namespace huecc::regalloc
