#include "ssa/construction.h"

#include "ssa/analysis/liveness.h"
#include "ssa/construction_trace.h"
#include "ssa/simplify/patterns.h"
#include "support/statistics.h"

namespace huecc::ssa {
namespace {

// Promotes the slots from `first_slot` on.
class SsaConstruction {
 public:
  SsaConstruction(Function& function, Analyses& analyses, uint32_t first_slot,
                  PhiPlacement placement = PhiPlacement::kPruned, Trace* trace = nullptr)
      : function_(function),
        analyses_(analyses),
        placement_(placement),
        variables_(function.slots.size()) {
    if (trace) trace_ = std::make_unique<ConstructionTrace>(function, analyses, *trace);
    for (const SlotId slot : IdRange<SlotId>(first_slot)) variables_[slot].must_stay = true;
  }

  bool Run() {
    if (variables_.empty()) return false;
    FindAccesses();
    if (std::ranges::none_of(variables_, &Variable::is_promoted)) return false;
    PlacePhis();
    Rename();
    return true;
  }

  uint32_t phi_count() const { return phi_count_; }

 private:
  struct Variable {
    Type type = Type::kVoid;  // of its accesses
    bool must_stay = false;
    BlockId last_accessed_in;
    BlockId last_defined_in;
    ValueId current;  // while renaming: the definition that reaches this point

    bool is_promoted() const { return type != Type::kVoid && !must_stay; }
  };

  // A phi operand that is to be filled in at the end of a predecessor.
  struct OpenOperand {
    ValueId phi;
    uint32_t index;
    SlotId slot;
  };

  // --- Which slots are variables, and where they are defined and used ---

  void FindAccesses() {
    for (const BlockId block : function_.block_ids()) {
      for (const ValueId value : function_.instructions(block)) {
        uint32_t index = 0;
        for (const ValueId operand : function_.operands(value)) {
          if (function_.Is(operand, Opcode::kSlot)) {
            NoteAccess(function_.payload<SlotId>(operand), value, index, block);
          }
          ++index;
        }
      }
    }
  }

  void NoteAccess(SlotId slot, ValueId user, uint32_t operand_index, BlockId block) {
    Variable& variable = variables_[slot];
    if (variable.must_stay) return;
    const bool is_store = function_.Is(user, Opcode::kStore);
    const bool is_direct = (is_store || function_.Is(user, Opcode::kLoad)) && operand_index == 0 &&
                           function_[user].flags.is_plain() &&
                           function_.payload<MemoryAccess>(user).offset == 0;
    const Type type = AccessedType(function_, user);
    if (!is_direct || (variable.type != Type::kVoid && variable.type != type)) {
      variable.must_stay = true;
      return;
    }
    variable.type = type;
    const bool is_first_here = std::exchange(variable.last_accessed_in, block) != block;
    if (!is_store && is_first_here) exposed_uses_.emplace_back(slot, block);
    if (is_store && std::exchange(variable.last_defined_in, block) != block) {
      definitions_.emplace_back(slot, block);
    }
  }

  // --- Phi placement: the iterated dominance frontier of the definitions, where it is live ---

  void PlacePhis() {
    const Grouped<SlotId, BlockId> defining(variables_.size(), definitions_);
    const Grouped<SlotId, BlockId> exposed(variables_.size(), exposed_uses_);
    const DominanceFrontiers& frontiers = analyses_.frontiers();
    const auto has_frontier = [&](BlockId block) { return !frontiers[block].empty(); };
    LiveRange range(function_);
    BlockSet is_visited(function_);
    if (trace_) trace_->BeginPlacement();

    for (const SlotId slot : variables_.ids()) {
      if (!variables_[slot].is_promoted()) continue;
      // The most common kind of variable is never read outside the block that assigns it.
      const bool is_local = exposed[slot].empty();
      if (trace_) {
        trace_->FindLiveness(slot, defining[slot], exposed[slot], range);
      } else if ((is_local && placement_ != PhiPlacement::kMinimal) ||
                 std::ranges::none_of(defining[slot], has_frontier)) {
        continue;
      } else if (placement_ == PhiPlacement::kPruned) {
        range.Find(defining[slot], exposed[slot]);
      }
      is_visited.Clear();
      PlacePhisFor(slot, defining[slot], is_visited, [&](BlockId join) {
        if (placement_ == PhiPlacement::kPruned) return range.IsLiveIn(join);
        return placement_ == PhiPlacement::kMinimal || !is_local;
      });
    }
  }

  // A phi is itself a definition, so its block joins the worklist.
  template <typename Predicate>
  void PlacePhisFor(SlotId slot, std::span<const BlockId> defining, BlockSet& is_visited,
                    Predicate needs_phi) {
    const DominanceFrontiers& frontiers = analyses_.frontiers();
    worklist_.assign(defining.begin(), defining.end());
    while (!worklist_.empty()) {
      const BlockId block = worklist_.back();
      worklist_.pop_back();
      for (const BlockId join : frontiers[block]) {
        if (!is_visited.Insert(join)) continue;
        if (needs_phi(join)) {
          const ValueId phi = AddPhi(slot, join);
          if (trace_) trace_->Placed(slot, phi, block);
          worklist_.push_back(join);
        } else if (trace_) {
          // Only more pruned phis lie beyond this one. They wait, so the others keep their order.
          trace_->Pruned(slot, join, block);
          worklist_.insert(worklist_.begin(), join);
        }
      }
    }
  }

  ValueId AddPhi(SlotId slot, BlockId join) {
    const Type type = variables_[slot].type;
    const ValueId phi = function_.AddPhi(join, type, function_.Undefined(type));
    function_.set_name(phi, function_.slots[slot].name);
    slot_of_phi_.Grow(phi) = slot;
    uint32_t index = 0;
    for (const BlockId predecessor : function_.predecessors(join)) {
      open_operands_.push_back({predecessor, {phi, index++, slot}});
    }
    ++phi_count_;
    return phi;
  }

  // --- Renaming, down the dominator tree ---

  void Rename() {
    const DominatorTree& dominators = analyses_.dominators();
    const Grouped<BlockId, OpenOperand> open(function_.block_count(), open_operands_);
    std::vector<size_t> marks;  // for each block on the path from the entry, where its log starts
    if (trace_) trace_->BeginRenaming();
    for (const BlockId block : dominators.preorder()) {
      if (const uint32_t depth = dominators.depth(block); depth < marks.size()) {
        UndoDefinitions(marks[depth]);
        marks.resize(depth);
      }
      marks.push_back(undo_log_.size());
      if (trace_) trace_->Enter(block);
      for (const ValueId value : function_.instructions(block)) RenameInstruction(value);
      for (const auto& [phi, index, slot] : open[block]) {
        function_.SetOperand(phi, index, ReachingDefinition(slot));
        if (trace_) trace_->Fill(slot, phi, index);
      }
    }
    if (trace_) trace_->Finish();
  }

  void RenameInstruction(ValueId value) {
    const Opcode opcode = function_.opcode(value);
    if (opcode == Opcode::kPhi) {
      if (const SlotId slot = slot_of_phi_.GetOrDefault(value)) Define(slot, value, value);
      return;
    }
    if (opcode != Opcode::kLoad && opcode != Opcode::kStore) return;
    const ValueId address = function_.operand(value, 0);
    if (!function_.Is(address, Opcode::kSlot)) return;
    const auto slot = function_.payload<SlotId>(address);
    if (!variables_[slot].is_promoted()) return;
    if (opcode == Opcode::kLoad) {
      if (trace_) trace_->Use(slot, value, ReachingDefinition(slot));
      function_.Replace(value, ReachingDefinition(slot));
      return;
    }
    const ValueId stored = function_.operand(value, 1);
    if (!function_.IsFloating(stored) && !function_.name(stored)) {
      function_.set_name(stored, function_.slots[slot].name);
    }
    Define(slot, value, stored);
    function_.Remove(value);
  }

  void Define(SlotId slot, ValueId instruction, ValueId value) {
    if (trace_) trace_->Define(slot, instruction, value);
    undo_log_.emplace_back(slot, std::exchange(variables_[slot].current, value));
  }

  void UndoDefinitions(size_t kept) {
    for (; undo_log_.size() > kept; undo_log_.pop_back()) {
      if (trace_) trace_->Pop(undo_log_.back().first);
      variables_[undo_log_.back().first].current = undo_log_.back().second;
    }
  }

  ValueId ReachingDefinition(SlotId slot) {
    const Variable& variable = variables_[slot];
    return variable.current ? variable.current : function_.Undefined(variable.type);
  }

  Function& function_;
  Analyses& analyses_;
  const PhiPlacement placement_;
  std::unique_ptr<ConstructionTrace> trace_;
  IdVector<SlotId, Variable> variables_;
  Grouped<SlotId, BlockId>::Pairs definitions_;
  Grouped<SlotId, BlockId>::Pairs exposed_uses_;
  std::vector<BlockId> worklist_;
  uint32_t phi_count_ = 0;
  IdVector<ValueId, SlotId> slot_of_phi_;
  Grouped<BlockId, OpenOperand>::Pairs open_operands_;
  std::vector<std::pair<SlotId, ValueId>> undo_log_;
};

}  // namespace

bool PromoteSlots(Function& function, Analyses& analyses) {
  const Module& module = analyses.module();
  SsaConstruction construction(function, analyses, 0, module.phi_placement,
                               module.TraceOf(function));
  const bool changed = construction.Run();
  if (Statistics* const statistics = module.StatisticsOf(function)) {
    statistics->Add("ssa.phis", construction.phi_count());
  }
  return changed;
}

void PromoteSlotsFrom(uint32_t first_slot, Function& function, Analyses& analyses) {
  SsaConstruction(function, analyses, first_slot).Run();
}

}  // namespace huecc::ssa
