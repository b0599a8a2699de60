// Rewrites the function to match the pieces: moves where one follows another within a block, and on
// each edge whose two ends disagree.
#include "regalloc/linear_scan/scan.h"
#include "regalloc/spilling/edges.h"
#include "regalloc/spilling/slot_sharing.h"
#include "regalloc/spilling/store_placement.h"

namespace huecc::regalloc {
namespace {

class Resolver {
 public:
  Resolver(Problem& problem, const Liveness& liveness, const Intervals& intervals)
      : problem_(problem),
        function_(problem.function),
        liveness_(liveness),
        intervals_(intervals),
        ranges_(intervals.ranges),
        spill_code_(problem),
        edges_(problem, liveness, spill_code_),
        states_(function_.value_count()),
        live_out_(function_) {
    for (const ValueId value : intervals.of.ids()) {
      for (const Piece piece : intervals.of[value].pieces) {
        if (piece.start != ranges_.DefinitionOf(value)) changes_.emplace_back(piece.start, value);
      }
    }
    std::ranges::sort(changes_);
  }

  Assignment Run() {
    for (const BlockId block : problem_.loops.blocks()) WalkBlock(block);
    edges_.StoreBeforeJoins();
    ShareSlots(problem_, spill_code_, ranges_);
    edges_.ConnectPhis();
    PlaceStores(problem_, spill_code_, edges_);
    assignment_.resize(function_.value_count(), kNoRegister);
    return std::move(assignment_);
  }

 private:
  // A value comes to be where its interval says that it is at this position.
  using Change = std::pair<Position, ValueId>;

  void WalkBlock(BlockId block) {
    const ValueId first = FirstAfterResults(block);
    for (ValueId value = function_[block].first; value != first; value = function_.next(value))
      Define(value);
    if (function_.predecessors(block).size() == 1) EnterByOnlyEdge(block, first);
    if (function_.predecessors(block).size() > 1) EnterJoin(block);
    for (ValueId value = first; value; value = function_.next(value)) WalkInstruction(value);
    Leave(block);
  }

  ValueId FirstAfterResults(BlockId block) const {
    ValueId first = function_.FirstAfterPhis(block);
    while (function_.Is(first, Opcode::kResult)) first = function_.next(first);
    return first;
  }

  void EnterByOnlyEdge(BlockId block, ValueId first) {
    const auto leaving = edges_.exits[function_.predecessors(block)[0]];
    std::vector<Change> changes;
    for (const ValueId value : liveness_.LiveIn(block)) {
      states_[value] = {};
      changes.emplace_back(ranges_[block].start, value);
    }
    for (const Resident& resident : leaving) states_[resident.value] = resident;
    Apply(changes, first);
  }

  void EnterJoin(BlockId block) {
    PerClass<Residents> residents;
    for (const ValueId phi : function_.phis(block)) Collect(phi, residents);
    for (const ValueId value : liveness_.LiveIn(block)) {
      const Register reg = intervals_.of[value].RegisterAt(ranges_[block].start);
      states_[value] = reg == kNoRegister ? Resident() : Arrive(value, reg, block);
      Collect(value, residents);
    }
    edges_.entries.Take(block, residents);
  }

  Resident Arrive(ValueId value, Register reg, BlockId join) {
    Resident arrival{.value = value, .is_saved = true};
    bool is_one_name = true;
    for (const BlockId predecessor : function_.predecessors(join)) {
      const bool is_walked = edges_.exits.Has(predecessor);
      const Resident* resident =
          is_walked ? FindResident(edges_.exits[predecessor], value) : nullptr;
      arrival.is_saved &= !resident || resident->is_saved;
      is_one_name &= resident && (!arrival.name || arrival.name == resident->name);
      if (resident) arrival.name = resident->name;
    }
    if (!is_one_name || assignment_[arrival.name] != reg)
      arrival.name = Put(spill_code_.AddPhi(value, join), reg);
    return arrival;
  }

  void Leave(BlockId block) {
    PerClass<Residents> residents;
    liveness_.ForEachLiveOut(block, [&](ValueId value) {
      if (live_out_.Insert(value)) Collect(value, residents);
    });
    live_out_.Clear();
    edges_.exits.Take(block, residents);
  }

  void Collect(ValueId value, PerClass<Residents>& residents) const {
    if (states_[value].name) residents[problem_.ClassOf(value)].push_back(states_[value]);
  }

  void WalkInstruction(ValueId instruction) {
    if (function_.Is(instruction, Opcode::kResult)) return Define(instruction);
    const Position gap = ranges_.GapBefore(instruction);
    Apply(ChangesIn({gap, gap + 1}), instruction);
    absl::InlinedVector<ValueId, 8> operands;
    for (uint32_t index = 0; index < function_.operand_count(instruction); ++index)
      operands.push_back(NameFor(instruction, index));
    function_.SetOperands(instruction, operands);
    // What loses its register during the instruction is stored before it.
    Apply(ChangesIn({gap + 1, gap + kPhaseCount}), instruction);
    if (function_.type(instruction) != ssa::Type::kVoid) Define(instruction);
  }

  ValueId NameFor(ValueId instruction, uint32_t index) {
    const ValueId operand = function_.operand(instruction, index);
    if (function_.IsFloating(operand)) return operand;
    const bool is_in_register =
        intervals_.of[operand].RegisterAt(ranges_.UseOf(instruction, index)) != kNoRegister;
    return is_in_register ? states_[operand].name : spill_code_.HomeOf(operand);
  }

  void Define(ValueId value) {
    const Register reg = intervals_.of[value].RegisterAt(ranges_.DefinitionOf(value));
    const bool is_constant = IsRematerializable(function_, value);
    states_[value] = {};
    if (reg != kNoRegister) {
      states_[value] = {.value = value, .name = Put(value, reg), .is_saved = is_constant};
    } else if (!is_constant) {
      spill_code_.DefineInMemory(value);
    }
  }

  std::span<const Change> ChangesIn(Span span) const {
    return {std::ranges::lower_bound(changes_, span.start, {}, &Change::first),
            std::ranges::lower_bound(changes_, span.end, {}, &Change::first)};
  }

  // The stores come first, and then all the moves into registers at once.
  void Apply(std::span<const Change> changes, ValueId before) {
    for (const auto& [position, value] : changes) {
      if (intervals_.of[value].RegisterAt(position) != kNoRegister) continue;
      const Resident leaving = std::exchange(states_[value], {});
      if (leaving.name && !leaving.is_saved) spill_code_.InsertStore(value, leaving.name, before);
    }
    ++group_;
    for (const auto& [position, value] : changes) {
      const Register reg = intervals_.of[value].RegisterAt(position);
      Resident& state = states_[value];
      if (reg == kNoRegister || (state.name && assignment_[state.name] == reg)) continue;
      if (!state.name)
        state = {.value = value, .name = spill_code_.HomeOf(value), .is_saved = true};
      state.name = Put(spill_code_.InsertCopy(value, state.name, before), reg);
      function_[state.name].payload = ssa::Payload::Of(group_);
    }
  }

  ValueId Put(ValueId name, Register reg) {
    assignment_.resize(function_.value_count(), kNoRegister);
    assignment_[name] = reg;
    return name;
  }

  Problem& problem_;
  ssa::Function& function_;
  const Liveness& liveness_;
  const Intervals& intervals_;
  const LiveRanges& ranges_;
  SpillCode spill_code_;
  Edges edges_;
  std::vector<Change> changes_;
  IdVector<ValueId, Resident> states_;  // of the live values; one with no name is in memory
  LiveSet live_out_;
  Assignment assignment_;
  CopyGroup group_ = 0;
};

}  // namespace

Assignment Resolve(Problem& problem, const Liveness& liveness, const Intervals& intervals) {
  return Resolver(problem, liveness, intervals).Run();
}

}  // namespace huecc::regalloc
