#include "ssa/construction_trace.h"

namespace huecc::ssa {

void ConstructionTrace::Step(std::string_view kind, std::initializer_list<Trace::Field> fields) {
  if (trace_.wants_steps()) trace_.Add(kind, fields);
}

void ConstructionTrace::Begin(std::string_view algorithm) {
  if (!trace_.Begin(algorithm)) return;
  printer_.emplace(analyses_.module(), function_, PrintOptions{.renumber = false});
}

std::string_view ConstructionTrace::VariableName(SlotId slot) const {
  const NameId name = function_.slots[slot].name;
  return name ? analyses_.module().names[name] : "";
}

Datum ConstructionTrace::Text(ValueId value) const {
  return printer_ ? printer_->Operand(value, function_.type(value)) : Datum();
}

// Both analyses are cached, and may be older than this step. So their code runs once more for the
// steps, and the result is read from the cache.
void ConstructionTrace::BeginPlacement() {
  if (trace_.Begin("dominators")) ReplayDominators();
  if (trace_.Begin("frontiers")) ReplayFrontiers();
  Begin("phis");
}

void ConstructionTrace::ReplayDominators() {
  const DominatorTree replayed(function_, &trace_);
  const DominatorTree& dominators = analyses_.dominators();
  Datum::List idoms;
  for (const BlockId block : dominators.preorder().subspan(1)) {
    idoms.push_back(Datum::Tuple(block, dominators.parent(block)));
  }
  Step("dom.result", {{"idoms", Datum::ListOf(idoms)}});
}

void ConstructionTrace::ReplayFrontiers() {
  FindDominanceFrontiers(function_, analyses_.dominators(), &trace_);
  Datum::List frontiers;
  for (const BlockId block : function_.block_ids()) {
    const std::span<const BlockId> frontier = analyses_.frontiers()[block];
    if (!frontier.empty()) frontiers.push_back(Datum::Tuple(block, Datum::ListOf(frontier)));
  }
  Step("frontier.result", {{"frontiers", Datum::ListOf(frontiers)}});
}

void ConstructionTrace::FindLiveness(SlotId slot, std::span<const BlockId> defining,
                                     std::span<const BlockId> exposed, LiveRange& range) {
  range_ = &range;
  if (!printer_) return range.Find(defining, exposed);
  Step("phi.variable", {{"slot", slot},
                        {"variable", VariableName(slot)},
                        {"text", printer_->Name(slot)},
                        {"defining", Datum::ListOf(defining)},
                        {"exposed", Datum::ListOf(exposed)}});
  IdVector<BlockId, uint32_t> rounds(function_.block_count());
  range.Find(defining, exposed, [&](BlockId from, BlockId block, LiveRange::Step step) {
    constexpr std::array kOutcomes{"live", "known", "defined"};
    if (step == LiveRange::Step::kLive) rounds[block] = rounds[from] + 1;
    Step("live.edge", {{"slot", slot},
                       {"round", rounds[from] + 1},
                       {"from", from},
                       {"block", block},
                       {"outcome", kOutcomes[static_cast<int>(step)]}});
  });
  Step("live.result", {{"slot", slot}, {"blocks", Datum::ListOf(range.blocks())}});
}

ValueId ConstructionTrace::LastStore(SlotId slot, BlockId block) const {
  for (const ValueId value : function_.instructions_reversed(block)) {
    if (!function_.Is(value, Opcode::kStore)) continue;
    const ValueId address = function_.operand(value, 0);
    if (function_.Is(address, Opcode::kSlot) && function_.payload<SlotId>(address) == slot)
      return value;
  }
  return {};
}

void ConstructionTrace::Placed(SlotId slot, ValueId phi, BlockId from) {
  phis_.emplace_back(slot, phi);
  const BlockId join = function_.block_of(phi);
  const ValueId store = LastStore(slot, from);
  std::string remark = VariableName(slot).empty() ? "a temporary" : "'{variable}'";
  remark += store ? " gets a phi: the value assigned on {@store}"
                  : " gets a phi: the value of its phi on {#from}";
  remark += range_->IsLiveIn(join)
                ? " meets another here, and is read later"
                : " meets another here; nothing reads it, so pruned SSA would have none";
  trace_.Add("phi.placed", {{"slot", slot},
                            {"block", join},
                            {"from", from},
                            {"phi", phi},
                            {"at", phi},
                            {"store", store},
                            {"variable", VariableName(slot)},
                            {"remark", remark}});
}

void ConstructionTrace::Pruned(SlotId slot, BlockId join, BlockId from) {
  Step("phi.pruned", {{"slot", slot}, {"block", join}, {"from", from}});
}

void ConstructionTrace::BeginRenaming() {
  Datum::List phis;
  for (const auto& [slot, phi] : phis_)
    phis.push_back(Datum::Tuple(slot, function_.block_of(phi), phi));
  Step("phi.result", {{"phis", Datum::ListOf(phis)}});
  Begin("rename");
}

void ConstructionTrace::Enter(BlockId block) {
  Step("rename.enter", {{"block", block}, {"depth", analyses_.dominators().depth(block)}});
}

void ConstructionTrace::Define(SlotId slot, ValueId instruction, ValueId definition) {
  Step("rename.define", {{"slot", slot}, {"instruction", instruction}, {"text", Text(definition)}});
}

void ConstructionTrace::Use(SlotId slot, ValueId load, ValueId definition) {
  Step("rename.use", {{"slot", slot}, {"instruction", load}, {"text", Text(definition)}});
}

void ConstructionTrace::Fill(SlotId slot, ValueId phi, uint32_t operand_index) {
  const BlockId block = function_.predecessors(function_.block_of(phi))[operand_index];
  Step("rename.operand", {{"slot", slot},
                          {"phi", phi},
                          {"block", block},
                          {"text", Text(function_.operand(phi, operand_index))}});
}

void ConstructionTrace::Pop(SlotId slot) { Step("rename.pop", {{"slot", slot}}); }

void ConstructionTrace::Finish() {
  Datum::List operands;
  for (const auto& [slot, phi] : phis_) {
    uint32_t index = 0;
    for (const BlockId predecessor : function_.predecessors(function_.block_of(phi))) {
      operands.push_back(Datum::Tuple(phi, predecessor, Text(function_.operand(phi, index++))));
    }
  }
  Step("rename.result", {{"operands", Datum::ListOf(operands)}});
}

}  // namespace huecc::ssa
