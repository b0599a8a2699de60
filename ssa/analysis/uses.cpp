#include "ssa/analysis/uses.h"

namespace huecc::ssa {

IdVector<ValueId, uint32_t> CountUses(const Function& function) {
  IdVector<ValueId, uint32_t> counts(function.value_count());
  for (const BlockId block : function.block_ids()) {
    for (const ValueId user : function.instructions(block)) {
      for (const ValueId operand : function.operands(user)) ++counts[operand];
    }
  }
  return counts;
}

Users FindUsers(const Function& function) {
  Users::Pairs pairs;
  pairs.reserve(function.value_count());
  for (const BlockId block : function.block_ids()) {
    for (const ValueId user : function.instructions(block)) {
      for (const ValueId operand : function.operands(user)) {
        if (!function.IsFloating(operand)) pairs.emplace_back(operand, user);
      }
    }
  }
  return {function.value_count(), pairs};
}

}  // namespace huecc::ssa
