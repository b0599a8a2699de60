// The walk through each block: reload what an instruction needs, and evict the least urgent
// residents to make room.
#include "regalloc/spilling/spiller.h"

#include <limits>

#include "regalloc/spilling/joins.h"
#include "regalloc/spilling/slot_sharing.h"
#include "regalloc/spilling/spiller_trace.h"
#include "regalloc/spilling/store_placement.h"
#include "regalloc/spilling/timeline.h"
#include "support/errors.h"

namespace huecc::regalloc {
namespace {

// The cost of an eviction, relative to one reload.
constexpr float kRematerializationCost = 0.5F;
constexpr float kStoreAndReloadCost = 1.8F;
// Rather than read an operand from memory in place, reload it if it is this likely to be used
// again.
constexpr float kWorthReloading = 0.5F;
// Under a heuristic with prices, urgency only decides between equals.
constexpr float kTieBreak = 0.001F;

class Spiller {
 public:
  Spiller(Problem& problem, const Liveness& liveness, const Pressure& pressure,
          const Prices& prices)
      : problem_(problem),
        function_(problem.function),
        liveness_(liveness),
        pressure_(pressure),
        prices_(prices),
        urgency_(problem, liveness, pressure, prices),
        spill_code_(problem),
        edges_(problem, liveness, spill_code_),
        joins_(problem, pressure, urgency_, spill_code_, edges_),
        next_use_(function_.value_count(), Resident::kDead) {
    timeline_.blocks.resize(function_.block_count());
    timeline_.definitions.resize(function_.value_count());
    if (problem.trace) trace_.emplace(problem);
  }

  void Run() {
    for (const BlockId block : problem_.loops.blocks()) WalkBlock(block);
    edges_.StoreBeforeJoins();
    ShareSlots(problem_, spill_code_, timeline_.LifetimesOfSlots(problem_, liveness_, spill_code_));
    edges_.ConnectPhis();
    joins_.RemoveTrivialPhis();
    PlaceStores(problem_, spill_code_, edges_);
    if (trace_) trace_->Finish();
  }

 private:
  struct Step {
    ValueId instruction;
    uint32_t calls_before;
    uint32_t first_use = 0;      // of its result
    uint32_t first_operand = 0;  // in operands_
  };
  struct Operand {
    ValueId value;
    uint32_t next_use;  // after this instruction
  };

  void WalkBlock(BlockId block) {
    block_ = block;
    urgency_.LookAtExit(block);
    FindNextUses();
    timeline_.blocks[block].start = clock_;
    joins_.Enter(block, registers_);
    for (Residents& residents : registers_) {
      for (Resident& resident : residents) resident.next_use = next_use_[resident.value];
      DropDead(residents, true);
    }
    for (const Urgency::Arrival& arrival : urgency_.arrivals(block)) {
      if (arrival.is_phi) timeline_.definitions[arrival.value] = clock_;
      next_use_[arrival.value] = Resident::kDead;
    }
    if (trace_) trace_->Enter(block, registers_, urgency_.arrivals(block));
    if (BeginsFrame(block)) MoveToCalleeSavedEarly();
    for (now_ = 0; now_ + 1 < steps_.size(); ++now_) WalkInstruction(steps_[now_]);
    timeline_.blocks[block].end = ++clock_;
    edges_.exits.Take(block, registers_);
  }

  void FindNextUses() {
    steps_.clear();
    operands_.clear();
    uint32_t calls = 0;
    for (ValueId value = function_.FirstAfterPhis(block_); value; value = function_.next(value)) {
      steps_.push_back({value, calls});
      const Constraint* constraint = problem_.constraint(value);
      calls += constraint && constraint->is_call;
    }
    steps_.push_back({ValueId(), calls});  // the end of the block

    liveness_.ForEachLiveOut(block_,
                             [&](ValueId value) { next_use_[value] = Resident::kAfterBlock; });
    for (uint32_t index = steps_.size() - 1; index-- > 0;) {
      Step& step = steps_[index];
      step.first_use = std::exchange(next_use_[step.instruction], Resident::kDead);
      step.first_operand = operands_.size();
      for (const ValueId operand : function_.operands(step.instruction)) {
        operands_.push_back(
            {function_.IsFloating(operand) ? ValueId() : operand, next_use_[operand]});
      }
      for (const Operand& operand : std::span(operands_).subspan(step.first_operand)) {
        if (operand.value) next_use_[operand.value] = index;
      }
    }
  }

  void WalkInstruction(const Step& step) {
    const ValueId instruction = position_ = step.instruction;
    // Results are all defined at once, so no spill code can go between them.
    if (function_.Is(instruction, Opcode::kResult)) return DefineResult(step);
    ++clock_;
    if (IsRematerializable(function_, instruction)) return;  // made where it is first needed

    const auto operands =
        std::span(operands_).subspan(step.first_operand, function_.operand_count(instruction));
    SupplyOperands(instruction, operands);
    const Constraint* constraint = problem_.constraint(instruction);
    const bool is_call = constraint && constraint->is_call;
    if (is_call) before_call_ = registers_[kIntegerClass];
    for (const RegisterClass kind : kRegisterClasses) {
      if (registers_[kind].empty()) continue;
      MakeRoomDuring(instruction, constraint, kind);
      MakeRoomAfter(instruction, constraint, kind);
    }
    if (is_call) MoveSurvivorsToCalleeSaved(instruction);
    if (function_.type(instruction) != ssa::Type::kVoid) DefineResult(step);
  }

  // --- Operands ---

  void SupplyOperands(ValueId instruction, std::span<const Operand> operands) {
    for (uint32_t index = 0; index < operands.size(); ++index) {
      Resident* resident = Find(operands[index].value);
      if (resident && problem_.FixedOperand(instruction, index) == kNoRegister)
        resident->is_locked = true;
    }
    for (uint32_t index = 0; index < operands.size(); ++index) {
      const Operand& operand = operands[index];
      if (!operand.value) continue;
      if (!Find(operand.value)) {
        const ValueId home = spill_code_.HomeOf(operand.value);
        if (problem_.Accepts(instruction, index, home) && !IsWorthReloading(operand, index)) {
          function_.SetOperand(instruction, index, home);
          if (trace_) trace_->Reload(operand.value, instruction, true);
        } else {
          Reload(operand.value, home);
        }
      }
    }
    for (uint32_t index = 0; index < operands.size(); ++index) {
      if (Resident* resident = Find(operands[index].value)) resident->is_locked = false;
    }
    for (uint32_t index = 0; index < operands.size(); ++index)
      Consume(instruction, index, operands[index]);
  }

  bool IsWorthReloading(const Operand& operand, uint32_t index) const {
    const RegisterClass kind = problem_.ClassOf(operand.value);
    return problem_.FixedOperand(position_, index) == kNoRegister &&
           std::ssize(registers_[kind]) + 1 < problem_.machine.Count(kind) &&
           UrgencyOf(operand.value, operand.next_use) > kWorthReloading;
  }

  void Reload(ValueId value, ValueId home) {
    const RegisterClass kind = problem_.ClassOf(value);
    Limit(kind, problem_.machine.Count(kind) - 1, Crowding::kReload);
    if (trace_) trace_->Reload(value, position_, false);
    registers_[kind].push_back(
        {.value = value,
         .name = spill_code_.InsertCopy(value, home, position_),
         .next_use = now_,
         .is_saved = true,
         .is_preserved = joins_.ShouldPreserve(value, block_, registers_[kind]),
         .is_locked = true});
  }

  void Consume(ValueId instruction, uint32_t index, const Operand& operand) {
    if (!operand.value) return;
    if (operand.next_use == Resident::kDead) timeline_.deaths.emplace_back(operand.value, clock_);
    Resident* resident = Find(operand.value);
    function_.SetOperand(instruction, index,
                         resident ? resident->name : spill_code_.HomeOf(operand.value));
    if (!resident) return;
    resident->next_use = operand.next_use;
    resident->is_locked |= !problem_.IsCopiedIn(instruction, index);
  }

  // --- Results and clobbers ---

  // While the operands are being read, the reserved registers are taken, and perhaps the result's.
  void MakeRoomDuring(ValueId instruction, const Constraint* constraint, RegisterClass kind) {
    Residents& residents = registers_[kind];
    DropDead(residents, false);
    RegisterSet usable = problem_.machine.allocatable[kind];
    if (constraint) usable -= constraint->reserved;
    bool overlaps = problem_.Has(instruction, kTied) || problem_.Has(instruction, kEarlyResult);
    if (overlaps && problem_.Has(instruction, kCommutes)) {
      const Operand& second = operands_[steps_[now_].first_operand + 1];
      overlaps = second.next_use != Resident::kDead || !Find(second.value);
    }
    Limit(kind, usable.size() - (overlaps && kind == problem_.ClassOf(instruction)),
          CrowdingAt(constraint));
    DropDead(residents, true);
    for (Resident& resident : residents) resident.is_locked = false;
  }

  void MakeRoomAfter(ValueId instruction, const Constraint* constraint, RegisterClass kind) {
    int room = problem_.machine.Count(kind);
    if (constraint) {
      room = constraint->is_call
                 ? pressure_.CallCapacity(kind)
                 : (problem_.machine.allocatable[kind] - constraint->clobbers).size();
    }
    const bool has_result =
        function_.type(instruction) != ssa::Type::kVoid && problem_.ClassOf(instruction) == kind;
    const bool takes_clobbered = constraint && constraint->result != kNoRegister;
    Limit(kind,
          takes_clobbered ? std::min(room, problem_.machine.Count(kind) - has_result)
                          : room - has_result,
          CrowdingAt(constraint));
  }

  // Gives each survivor that is not yet counted on a new name. Were its old name confined to the
  // callee-saved registers, too many such names might be live together somewhere before.
  void MoveSurvivorsToCalleeSaved(ValueId call) {
    Residents& survivors = registers_[kIntegerClass];
    if (std::ranges::all_of(survivors, &Resident::is_preserved)) return;
    // An argument that ends here must first give up its callee-saved register.
    for (const Resident& leaving : before_call_) {
      if (!leaving.is_preserved || FindResident(survivors, leaving.value)) continue;
      ValueId copy;
      for (uint32_t index = 0; index < function_.operand_count(call); ++index) {
        if (function_.operand(call, index) != leaving.name) continue;
        if (!copy) copy = spill_code_.InsertCopy(leaving.value, leaving.name, call);
        function_.SetOperand(call, index, copy);
      }
    }
    for (Resident& survivor : survivors) {
      if (std::exchange(survivor.is_preserved, true)) continue;
      const ValueId old_name = survivor.name;
      survivor.name = spill_code_.InsertCopy(survivor.value, old_name, call);
      for (uint32_t index = 0; index < function_.operand_count(call); ++index) {
        if (function_.operand(call, index) == old_name)
          function_.SetOperand(call, index, survivor.name);
      }
    }
  }

  bool BeginsFrame(BlockId block) const {
    const std::span<const BlockId> predecessors = function_.predecessors(block);
    return predecessors.size() == 1 && problem_.is_frameless.GetOrDefault(predecessors[0]) &&
           !problem_.is_frameless[block];
  }

  // One copy after the prologue does for all the calls that follow.
  void MoveToCalleeSavedEarly() {
    Residents& residents = registers_[kIntegerClass];
    for (Resident& resident : residents) {
      if (!joins_.ShouldPreserve(resident.value, block_, residents)) continue;
      resident.name = spill_code_.InsertCopy(resident.value, resident.name, steps_[0].instruction);
      resident.is_preserved = true;
    }
  }

  void DefineResult(const Step& step) {
    const ValueId value = step.instruction;
    timeline_.definitions[value] = clock_;
    if (step.first_use == Resident::kDead) return;
    const RegisterClass kind = problem_.ClassOf(value);
    if (std::ssize(registers_[kind]) == problem_.machine.Count(kind)) {
      assert(function_.Is(value, Opcode::kResult));
      return spill_code_.DefineInMemory(value);
    }
    registers_[kind].push_back(
        {.value = value,
         .name = value,
         .next_use = step.first_use,
         .is_preserved = joins_.ShouldPreserve(value, block_, registers_[kind])});
  }

  // --- Eviction ---

  Resident* Find(ValueId value) {
    return value ? FindResident(registers_[problem_.ClassOf(value)], value) : nullptr;
  }

  static void DropDead(Residents& residents, bool even_locked) {
    for (size_t index = residents.size(); index-- > 0;) {
      const Resident& resident = residents[index];
      if (resident.next_use != Resident::kDead || (resident.is_locked && !even_locked)) continue;
      residents[index] = residents.back();
      residents.pop_back();
    }
  }

  static Crowding CrowdingAt(const Constraint* constraint) {
    return constraint && constraint->is_call ? Crowding::kCall : Crowding::kInstruction;
  }

  // Evicts the cheapest residents until at most `room` are left.
  void Limit(RegisterClass kind, int room, Crowding cause) {
    Residents& residents = registers_[kind];
    while (std::ssize(residents) > room) {
      const Bid cheapest = FindCheapest(residents, nullptr);
      Resident* const victim = cheapest.resident;
      Check(victim != nullptr, "an instruction needs more registers than there are");
      if (trace_) trace_->Evict(cheapest, FindCheapest(residents, victim), position_, cause, room);
      if (!victim->is_saved) spill_code_.InsertStore(victim->value, victim->name, position_);
      *victim = residents.back();
      residents.pop_back();
    }
  }

  Bid FindCheapest(Residents& residents, const Resident* except) const {
    Bid cheapest{nullptr, std::numeric_limits<float>::infinity()};
    for (Resident& resident : residents) {
      if (resident.is_locked || &resident == except) continue;
      if (const float cost = EvictionCost(resident); cost < cheapest.cost)
        cheapest = {&resident, cost};
    }
    return cheapest;
  }

  float EvictionCost(const Resident& resident) const {
    const float urgency = UrgencyOf(resident.value, resident.next_use);
    if (!prices_.empty()) return prices_[resident.value] * (1 + kTieBreak * urgency);
    if (IsRematerializable(function_, resident.value)) return urgency * kRematerializationCost;
    // If the value was defined somewhere colder, that is where it will be stored.
    const float store_share =
        problem_.frequencies[function_.block_of(resident.value)] / problem_.frequencies[block_];
    const float store = resident.is_saved ? 0 : std::min(store_share, 1.0F);
    return urgency * (1 + store * (kStoreAndReloadCost - 1));
  }

  float UrgencyOf(ValueId value, uint32_t next_use) const {
    if (next_use == Resident::kDead) return 0;
    const bool is_here = next_use != Resident::kAfterBlock;
    const uint32_t until = is_here ? next_use : steps_.size() - 1;
    const uint32_t calls = steps_[until].calls_before - steps_[now_].calls_before;
    const float discount =
        Urgency::Discount(urgency_.Delay(problem_.ClassOf(value), until - now_, calls));
    return is_here ? discount : discount * urgency_.AtExit(value);
  }

  Problem& problem_;
  ssa::Function& function_;
  const Liveness& liveness_;
  const Pressure& pressure_;
  const Prices& prices_;
  Urgency urgency_;
  SpillCode spill_code_;
  Edges edges_;
  Joins joins_;
  std::optional<SpillerTrace> trace_;
  Timeline timeline_;
  uint32_t clock_ = 0;

  // The block being walked.
  BlockId block_;
  std::vector<Step> steps_;
  std::vector<Operand> operands_;
  IdVector<ValueId, uint32_t> next_use_;
  uint32_t now_ = 0;
  ValueId position_;
  PerClass<Residents> registers_;
  Residents before_call_;
};

}  // namespace

void LowerPressure(Problem& problem, const Liveness& liveness, const Pressure& pressure,
                   const Prices& prices) {
  Spiller(problem, liveness, pressure, prices).Run();
}

}  // namespace huecc::regalloc
