#include "ssa/analysis/liveness.h"

namespace huecc::ssa {
namespace {

// For each value, the blocks other than its own that use it.
Grouped<ValueId, BlockId> FindExposedUses(const Function& function) {
  Grouped<ValueId, BlockId>::Pairs uses;
  for (const BlockId block : function.block_ids()) {
    for (const ValueId user : function.instructions(block)) {
      const bool is_phi = function.Is(user, Opcode::kPhi);
      uint32_t index = 0;
      for (const ValueId operand : function.operands(user)) {
        const BlockId place = is_phi ? function.predecessors(block)[index++] : block;
        const BlockId home = function.block_of(operand);
        if (home && home != place) uses.emplace_back(operand, place);
      }
    }
  }
  return {function.value_count(), uses};
}

}  // namespace

void LiveRange::Start(std::span<const BlockId> defining, std::span<const BlockId> exposed) {
  defining_.Clear();
  live_in_.Clear();
  blocks_.clear();
  for (const BlockId block : defining) defining_.Insert(block);
  for (const BlockId block : exposed) {
    if (live_in_.Insert(block)) blocks_.push_back(block);
  }
}

LiveIn FindLiveIn(const Function& function) {
  const Grouped<ValueId, BlockId> exposed = FindExposedUses(function);
  LiveIn::Pairs pairs;
  pairs.reserve(4 * size_t{exposed.item_count()});
  LiveRange range(function);
  for (const ValueId value : IdRange<ValueId>(function.value_count())) {
    if (exposed[value].empty()) continue;
    const BlockId home = function.block_of(value);
    range.Find({&home, 1}, exposed[value]);
    for (const BlockId block : range.blocks()) pairs.emplace_back(block, value);
  }
  return {function.block_count(), pairs};
}

}  // namespace huecc::ssa
