// cfg.merge: tidies the graph. Folds branches on constants, drops phis with one value, leads edges
// past blocks that only jump, and joins blocks that always run one after the other.
#include "passes/edit/edges.h"
#include "passes/steps.h"
#include "ssa/analysis/uses.h"

namespace huecc::passes {
namespace {

class BlockMerger {
 public:
  explicit BlockMerger(Context& context) : context_(context), function_(context.function) {}

  bool Run() {
    bool folded = false;
    for (const BlockId block : function_.block_ids()) {
      if (!function_[block].is_removed)
        folded |= FoldTerminator(function_, block) || DropImpossibleArm(block);
    }
    if (folded) function_.RemoveUnreachableBlocks();

    const BlockOrder& order = context_.analyses.order();
    is_header_.resize(function_.block_count());
    is_latch_.resize(function_.block_count());
    for (const BlockId block : order) {
      for (const BlockId successor : function_.successors(block)) {
        if (order.IsRetreating(block, successor)) is_header_[successor] = is_latch_[block] = true;
      }
      RemoveTrivialPhis(block);
    }
    // Backward, so that an edge passes a whole chain of empty blocks without being moved for each.
    for (size_t index = order.size(); index-- > 1;) Bypass(order.blocks()[index]);
    for (const BlockId block : order) AbsorbSuccessors(block);
    if (has_bypassed_) function_.RemoveUnreachableBlocks();
    return folded || changed_ || has_bypassed_;
  }

 private:
  bool DropImpossibleArm(BlockId block) {
    if (!function_.Is(function_.terminator(block), kBranch)) return false;
    for (const int arm : {0, 1}) {
      if (!function_.Is(function_[function_.successors(block)[arm]].first, kUnreachable)) continue;
      function_.KeepOnlySuccessor(block, function_.successors(block)[1 - arm]);
      return true;
    }
    return false;
  }

  void RemoveTrivialPhis(BlockId block) {
    for (const ValueId phi : function_.phis(block)) {
      if (const ValueId sole = SoleValueOf(function_, phi)) {
        function_.Replace(phi, sole);
        changed_ = true;
      }
    }
  }

  // Whether the phis of `block` do nothing but feed those of `target`.
  bool PhisPassOn(BlockId block, BlockId target) {
    if (!HasPhis(function_, block)) return true;
    if (use_counts_.empty()) use_counts_ = CountUses(function_);
    const uint32_t edge = function_.PredecessorIndex(target, block);
    uint64_t passed = 0;
    for (const ValueId phi : function_.phis(target)) {
      passed += function_.block_of(function_.operand(phi, edge)) == block;
    }
    uint64_t used = 0;
    for (const ValueId phi : function_.phis(block)) used += use_counts_[phi];
    return used == passed;
  }

  void Bypass(BlockId block) {
    const ValueId jump = function_.terminator(block);
    if (!function_.Is(jump, kJump) || function_.FirstAfterPhis(block) != jump ||
        function_[block].label || is_header_[block]) {
      return;
    }
    const BlockId target = function_.successors(block)[0];
    const std::span<const BlockId> predecessors = function_.predecessors(block);
    // A loop keeps its preheader, and its few ways back.
    if (is_header_[target] && (predecessors.size() > 1 || !is_latch_[block])) return;
    const auto can_move = [&](BlockId source) {
      if (!CanRedirect(function_, source)) return false;
      if (!function_.HasEdge(source, target)) return true;
      return !HasPhis(function_, block) && PhisAgree(function_, target, source, block);
    };
    if (HasPhis(function_, block) &&
        !(std::ranges::all_of(predecessors, can_move) && PhisPassOn(block, target)))
      return;

    for (size_t index = predecessors.size(); index-- > 0;) {
      const BlockId source = function_.predecessors(block)[index];
      if (can_move(source)) MoveEdge(source, index, block, target);
    }
    if (!function_.predecessors(block).empty()) return;
    for (const ValueId phi : function_.phis(target)) CountUse(function_.Incoming(phi, block), -1);
    function_.RemoveTerminator(block);
  }

  void CountUse(ValueId value, int change) {
    if (value.index() < use_counts_.size()) use_counts_[value] += change;
  }

  void MoveEdge(BlockId source, uint32_t index, BlockId block, BlockId target) {
    has_bypassed_ = true;
    incoming_.clear();
    if (HasPhis(function_, target) && !function_.HasEdge(source, target)) {
      const uint32_t edge = function_.PredecessorIndex(target, block);
      for (const ValueId phi : function_.phis(target)) {
        const ValueId value = function_.operand(phi, edge);
        incoming_.emplace_back(
            phi, function_.block_of(value) == block ? function_.operand(value, index) : value);
      }
    }
    for (const ValueId phi : function_.phis(block)) CountUse(function_.operand(phi, index), -1);
    function_.RedirectEdge(source, block, target);
    for (const auto& [phi, value] : incoming_) {
      function_.SetOperand(phi, function_.operand_count(phi) - 1, value);
      CountUse(value, 1);
    }
  }

  void AbsorbSuccessors(BlockId block) {
    if (block != Function::entry() && function_.predecessors(block).empty()) return;
    while (function_.Is(function_.terminator(block), kJump)) {
      const BlockId next = function_.successors(block)[0];
      if (function_.predecessors(next).size() != 1 || function_[next].label) return;
      function_.MergeSuccessorInto(block);
      changed_ = true;
    }
  }

  Context& context_;
  Function& function_;
  IdVector<BlockId, uint8_t> is_header_;
  IdVector<BlockId, uint8_t> is_latch_;
  IdVector<ValueId, uint32_t> use_counts_;
  std::vector<std::pair<ValueId, ValueId>> incoming_;
  bool changed_ = false;
  bool has_bypassed_ = false;
};

}  // namespace

bool MergeBlocks(Context& context) { return BlockMerger(context).Run(); }

}  // namespace huecc::passes
