// Tells a trace what SSA construction does. explorer/src/recording.ts describes the events.
#pragma once

#include <optional>

#include "ssa/analysis/analyses.h"
#include "ssa/analysis/liveness.h"
#include "ssa/text/printer.h"
#include "support/trace.h"

namespace huecc::ssa {

class ConstructionTrace {
 public:
  ConstructionTrace(const Function& function, Analyses& analyses, Trace& trace)
      : function_(function), analyses_(analyses), trace_(trace) {}

  // Comes with the steps that found the dominators and their frontiers.
  [[gnu::cold]] void BeginPlacement();
  // Fills in `range`, which the calls for this variable's phis then rely on.
  [[gnu::cold]] void FindLiveness(SlotId slot, std::span<const BlockId> defining,
                                  std::span<const BlockId> exposed, LiveRange& range);
  // The phi lies, or would lie, in the frontier of `from`.
  [[gnu::cold]] void Placed(SlotId slot, ValueId phi, BlockId from);
  [[gnu::cold]] void Pruned(SlotId slot, BlockId join, BlockId from);

  [[gnu::cold]] void BeginRenaming();
  [[gnu::cold]] void Enter(BlockId block);
  [[gnu::cold]] void Define(SlotId slot, ValueId instruction, ValueId definition);
  [[gnu::cold]] void Use(SlotId slot, ValueId load, ValueId definition);
  [[gnu::cold]] void Fill(SlotId slot, ValueId phi, uint32_t operand_index);
  [[gnu::cold]] void Pop(SlotId slot);
  [[gnu::cold]] void Finish();

 private:
  void Step(std::string_view kind, std::initializer_list<Trace::Field> fields);
  void Begin(std::string_view algorithm);
  void ReplayDominators();
  void ReplayFrontiers();
  std::string_view VariableName(SlotId slot) const;
  ValueId LastStore(SlotId slot, BlockId block) const;
  Datum Text(ValueId value) const;

  const Function& function_;
  Analyses& analyses_;
  Trace& trace_;
  std::optional<FunctionPrinter> printer_;  // with the names as of the start of the replay
  const LiveRange* range_ = nullptr;
  std::vector<std::pair<SlotId, ValueId>> phis_;
};

}  // namespace huecc::ssa
