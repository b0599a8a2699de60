#include "regalloc/spilling/store_placement.h"

#include <limits>

#include "regalloc/allocation.h"

namespace huecc::regalloc {
namespace {

// One store is less code than several, so it may run a little more often than they would.
constexpr float kSingleStoreAllowance = 1.2F;
// The loops that matter run longer than we guess, so a store in one counts for more.
constexpr float kStoreInLoopWeight = 4.0F;
// Among equals the edges win, since the phi may then need no register, and so no reloads.
constexpr float kEdgeStoreWeight = 0.95F;
// An operand that is a phi is looked through if it sends at least this share of its runs our way.
constexpr float kLeastShareToFollow = 0.05F;
constexpr int kMostInflowsPerPhi = 1000;
constexpr float kOutOfTheQuestion = std::numeric_limits<float>::infinity();

class StorePlacer {
 public:
  StorePlacer(Problem& problem, SpillCode& spill_code, const Edges& edges)
      : problem_(problem),
        function_(problem.function),
        spill_code_(spill_code),
        edges_(edges),
        is_needed_(function_.value_count()),
        homes_(function_.slots.size()) {}

  void Run() {
    for (const BlockId block : problem_.loops.blocks()) {
      for (const ValueId value : function_.instructions(block)) {
        if (function_.Is(value, Opcode::kSpill)) NoteStore(value);
        if (!Allocation::IsDoneByMoves(function_.opcode(value))) Need(value);
      }
    }
    while (!pending_.empty()) {
      const ValueId value = pending_.back();
      pending_.pop_back();
      if (function_.Is(value, Opcode::kHome)) {
        if (const ValueId owner = spill_code_.OwnerOf(function_.payload<SlotId>(value)))
          Fill(owner);
      } else {
        for (const ValueId operand : function_.operands(value)) Need(operand);
      }
    }
    for (const BlockId block : problem_.loops.blocks()) {
      for (const ValueId value : function_.instructions(block)) {
        if (!is_needed_.GetOrDefault(value)) function_.Remove(value);
      }
    }
  }

 private:
  enum class Filled : uint8_t { kNotYet, kAtEvictions, kFromTheStart };
  struct Home {
    absl::InlinedVector<ValueId, 2> stores;
    Filled filled = Filled::kNotYet;
    ValueId visited_for;
  };

  Home& HomeOf(ValueId value) { return homes_[spill_code_.SlotOf(value)]; }
  float FrequencyOf(ValueId value) const { return problem_.frequencies[function_.block_of(value)]; }

  void Need(ValueId value) {
    if (!std::exchange(is_needed_.Grow(value), true)) pending_.push_back(value);
  }

  void NoteStore(ValueId store) {
    Home& home = homes_[function_.payload<SlotId>(function_.operand(store, 0))];
    home.stores.push_back(store);
    if (home.filled == Filled::kAtEvictions) Need(store);
  }

  void Fill(ValueId owner) {
    Home& home = HomeOf(owner);
    home.filled = Filled::kFromTheStart;
    if (!problem_.DefinesRegister(owner)) return Need(owner);
    const bool has_frame = !problem_.is_frameless.GetOrDefault(function_.block_of(owner));
    const float at_definition = has_frame ? FrequencyOf(owner) : kOutOfTheQuestion;
    const float at_evictions = kSingleStoreAllowance * CostAtEvictions(owner);
    if (IsCheaperOnEdges(owner, std::min(at_definition, at_evictions))) return FillOnEdges(owner);
    if (at_definition <= at_evictions)
      return Need(spill_code_.InsertStore(owner, owner, problem_.AfterDefinition(owner)));
    home.filled = Filled::kAtEvictions;
    for (const ValueId store : home.stores) Need(store);
  }

  float CostAtEvictions(ValueId owner) {
    float cost = 0;
    for (const ValueId store : HomeOf(owner).stores) {
      const ssa::LoopId loop = problem_.loops.loop_of(function_.block_of(store));
      const bool is_deeper = loop && !problem_.loops.Contains(loop, function_.block_of(owner));
      cost += FrequencyOf(store) * (is_deeper ? kStoreInLoopWeight : 1);
    }
    return cost;
  }

  // Adds up the stores that the edges would need, back through the phis that share the slot.
  bool IsCheaperOnEdges(ValueId phi, float limit) {
    if (edges_.InflowsOf(phi).empty()) return false;
    float cost = 0;
    int budget = kMostInflowsPerPhi;
    absl::InlinedVector<ValueId, 8> joins{phi};
    while (!joins.empty()) {
      const ValueId join = joins.back();
      joins.pop_back();
      for (const Inflow& inflow : edges_.InflowsOf(join)) {
        if (!IsWorthFollowing(join, inflow)) {
          cost += kEdgeStoreWeight * CostOf(join, inflow);
        } else if (std::exchange(HomeOf(inflow.value).visited_for, phi) != phi) {
          joins.push_back(inflow.value);
        }
        if (cost >= limit || --budget == 0) return false;
      }
    }
    return true;
  }

  bool IsWorthFollowing(ValueId phi, const Inflow& inflow) {
    return spill_code_.ShareRoom(phi, inflow.value) && !IsInItsSlot(inflow) &&
           !edges_.InflowsOf(inflow.value).empty() &&
           problem_.frequencies[inflow.from] >= kLeastShareToFollow * FrequencyOf(inflow.value);
  }

  bool IsInItsSlot(const Inflow& inflow) {
    return !inflow.resident || inflow.resident->is_saved ||
           HomeOf(inflow.value).filled == Filled::kFromTheStart;
  }

  float CostOf(ValueId phi, const Inflow& inflow) {
    if (function_.Is(inflow.value, Opcode::kUndefined)) return 0;
    if (problem_.is_frameless.GetOrDefault(inflow.from)) return kOutOfTheQuestion;
    const float frequency = problem_.frequencies[inflow.from];
    if (spill_code_.ShareRoom(phi, inflow.value))
      return IsInItsSlot(inflow) ? 0 : std::min(frequency, FrequencyOf(inflow.value));
    const bool is_slot_to_slot = !inflow.resident && spill_code_.SlotOf(inflow.value);
    return is_slot_to_slot ? 2 * frequency : frequency;
  }

  // The phi gets a twin that lives in memory.
  void FillOnEdges(ValueId phi) {
    const ValueId twin = spill_code_.AddPhi(phi, function_.block_of(phi));
    problem_.born_in.Grow(twin) = spill_code_.HomeOf(phi);
    uint32_t index = 0;
    for (const Inflow& inflow : edges_.InflowsOf(phi)) {
      const auto [source, store] = spill_code_.FeedMemoryPhi(phi, inflow);
      function_.SetOperand(twin, index++, source);
      if (store) NoteStore(store);
    }
    Need(twin);
  }

  Problem& problem_;
  ssa::Function& function_;
  SpillCode& spill_code_;
  const Edges& edges_;
  IdVector<ValueId, uint8_t> is_needed_;
  std::vector<ValueId> pending_;
  IdVector<SlotId, Home> homes_;
};

}  // namespace

void PlaceStores(Problem& problem, SpillCode& spill_code, const Edges& edges) {
  StorePlacer(problem, spill_code, edges).Run();
}

}  // namespace huecc::regalloc
