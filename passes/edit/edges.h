// Edits of the graph that several steps make, with the phis kept right.
#pragma once

#include "passes/context.h"

namespace huecc::passes {

// Whether the edges out of `block` may be led elsewhere.
inline bool CanRedirect(const Function& function, BlockId block) {
  const Opcode opcode = function.opcode(function.terminator(block));
  return opcode == kJump || opcode == kBranch || opcode == kSwitch;
}

inline bool HasPhis(const Function& function, BlockId block) {
  return function.Is(function[block].first, kPhi);
}

// Whether each phi of `block` receives the same from both predecessors.
bool PhisAgree(const Function& function, BlockId block, BlockId first, BlockId second);

// Gives the phis of `block`, for its last predecessor, `translate` of what they get from `model`.
template <typename Translate>
void CopyIncomingValues(Function& function, BlockId block, BlockId model, Translate translate) {
  if (!HasPhis(function, block)) return;
  const uint32_t from = function.PredecessorIndex(block, model);
  const uint32_t to = function.predecessors(block).size() - 1;
  for (const ValueId phi : function.phis(block)) {
    function.SetOperand(phi, to, translate(function.operand(phi, from)));
  }
}

// Returns a block that ends in a jump to `target`, and through which `sources`, and only they, now
// reach it. That is the source itself, if there is just one and it ends in a jump.
BlockId Funnel(Function& function, std::span<const BlockId> sources, BlockId target);

// The value that a phi has on every path, if it is that simple.
ValueId SoleValueOf(const Function& function, ValueId phi);

// Where the branch or switch that ends `block` goes if its operand is `constant`.
BlockId SuccessorFor(const Function& function, BlockId block, int64_t constant);

// Makes a jump of a branch or switch on a constant. That may leave blocks unreachable.
bool FoldTerminator(Function& function, BlockId block);

}  // namespace huecc::passes
