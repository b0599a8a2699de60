#include "ssa/profile/plan.h"

namespace huecc::ssa::profile {
namespace {

bool IsFork(Opcode terminator) {
  return terminator == Opcode::kBranch || terminator == Opcode::kSwitch ||
         terminator == Opcode::kIndirectJump;
}

}  // namespace

Plan MakePlan(const Module& module, Function& function) {
  function.RemoveUnreachableBlocks();
  Plan plan{{.name = StableHash().Add(module.NameOf(function.symbol)).value(), .counter_count = 1}};
  StableHash shape;
  for (const BlockId block : function.block_ids()) {
    if (function[block].is_removed) continue;
    for (const ValueId value : function.instructions(block)) {
      if (!function.Is(value, Opcode::kCall)) continue;
      shape.Add("call");
      if (!function.IsFloating(function.operand(value, 0))) plan.indirect_calls.push_back(value);
    }
    const ValueId terminator = function.terminator(block);
    shape.Add(InfoOf(function.opcode(terminator)).name);
    for (const BlockId successor : function.successors(block)) shape.Add(successor.index());
    if (!IsFork(function.opcode(terminator))) continue;
    plan.forks.push_back(block);
    plan.record.counter_count += function.successors(block).size();
  }
  plan.record.shape = shape.value();
  plan.record.vote_count = plan.indirect_calls.size();
  return plan;
}

// A collision costs only a useless comparison.
uint32_t ProfileIdOf(const Module& module, SymbolId function) {
  StableHash hash;
  if (module.symbols[function].is_local() && module.source_file) {
    hash.Add(module.names[module.source_file]);
  }
  return hash.Add(module.NameOf(function)).value() % INT32_MAX + 1;
}

}  // namespace huecc::ssa::profile
