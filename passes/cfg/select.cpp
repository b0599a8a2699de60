// cfg.select: if-conversion. A branch whose arms only compute a little becomes selects, which cost
// a few instructions more and cannot be mispredicted.
//   if (a < b) x = a; else x = b + 1;  =>  x = a < b ? a : b + 1
#include "passes/edit/edges.h"
#include "passes/edit/speculate.h"
#include "passes/steps.h"
#include "ssa/simplify/patterns.h"

namespace huecc::passes {
namespace {

constexpr int kMaxCost = 4;  // of the arms and the selects together
constexpr int kTooCostly = kMaxCost + 1;
constexpr float kPredictableShare = 0.03F;  // for the rarer outcome, in a profile

class IfConverter {
 public:
  explicit IfConverter(Context& context) : context_(context), function_(context.function) {}

  bool Run() {
    // Inner branches come later, and go first.
    const std::span<const BlockId> blocks = context_.analyses.order().blocks();
    bool changed = false;
    for (size_t index = blocks.size(); index-- > 0;) changed |= Convert(blocks[index]);
    if (changed) function_.RemoveUnreachableBlocks();
    return changed;
  }

 private:
  bool IsArm(BlockId block) const {
    return function_.predecessors(block).size() == 1 && !function_[block].label &&
           function_.Is(function_.terminator(block), kJump);
  }

  int CostOfArm(BlockId arm) const {
    int cost = 0;
    for (const ValueId value : function_.instructions(arm)) {
      const Opcode opcode = function_.opcode(value);
      if (opcode == kJump) break;
      if (HasTrait(opcode, kAnyEffect) || (opcode >= kFloatAdd && opcode <= kFloatSqrt) ||
          (opcode >= kFloatConvert && opcode <= kFloatToInt) || opcode > kBitcast) {
        return kTooCostly;
      }
      cost += opcode == kSelect ? 3 : opcode == kMul ? 2 : opcode == kTruncate ? 0 : 1;
      if (cost > kMaxCost) break;
    }
    return cost;
  }

  bool IsPredictable(ValueId branch) const {
    const auto odds = function_.payload<BranchOdds>(branch);
    if (!odds.is_measured) return odds.is_known();
    return std::min(odds.taken, 1 - odds.taken) < kPredictableShare;
  }

  bool Convert(BlockId head) {
    const ValueId branch = function_.terminator(head);
    if (!branch || !function_.Is(branch, kBranch) || IsPredictable(branch)) return false;
    // For each outcome, the block from which the join is entered.
    std::array<BlockId, 2> ends{function_.successors(head)[0], function_.successors(head)[1]};
    const auto after = [&](BlockId block) {
      return IsArm(block) ? function_.successors(block)[0] : BlockId();
    };
    BlockId join = after(ends[0]);
    if (join == ends[1]) {
      ends[1] = head;
    } else if (after(ends[1]) == ends[0]) {
      join = std::exchange(ends[0], head);
    } else if (!join || join != after(ends[1])) {
      return false;
    }

    int cost = 0;
    for (const BlockId end : ends) cost += end == head ? 0 : CostOfArm(end);
    if (cost > kMaxCost) return false;
    const uint32_t true_edge = function_.PredecessorIndex(join, ends[0]);
    const uint32_t false_edge = function_.PredecessorIndex(join, ends[1]);
    for (const ValueId phi : function_.phis(join)) {
      const ValueId if_true = function_.operand(phi, true_edge);
      const ValueId if_false = function_.operand(phi, false_edge);
      if (if_true == if_false) continue;
      const bool is_selectable =
          IsInteger(function_.type(phi)) ||
          IsFloatMinOrMax(function_, function_.operand(branch, 0), if_true, if_false);
      cost += is_selectable ? 1 : kTooCostly;
    }
    if (cost > kMaxCost) return false;

    for (const BlockId end : ends) {
      if (end != head) MoveBody(function_, end, head);
    }
    context_.builder.MoveBefore(branch);
    for (const ValueId phi : function_.phis(join)) {
      const ValueId chosen =
          context_.builder.Select(function_.operand(branch, 0), function_.operand(phi, true_edge),
                                  function_.operand(phi, false_edge));
      function_.SetOperand(phi, true_edge, chosen);
      function_.SetOperand(phi, false_edge, chosen);
    }
    Straighten(head, ends[0] == head ? ends[1] : ends[0], join);
    return true;
  }

  // Drops `arm`, and joins what is then a straight line, so that an outer branch sees one block.
  void Straighten(BlockId head, BlockId arm, BlockId join) {
    const BlockId kept = function_.successors(head)[function_.successors(head)[0] == arm ? 1 : 0];
    function_.KeepOnlySuccessor(head, kept);
    function_.RemoveTerminator(arm);
    if (kept != join) function_.MergeSuccessorInto(head);
    if (!IsArm(join)) return;
    for (const ValueId phi : function_.phis(join))
      function_.Replace(phi, function_.operand(phi, 0));
    if (CostOfArm(join) <= kMaxCost) function_.MergeSuccessorInto(head);
  }

  Context& context_;
  Function& function_;
};

}  // namespace

bool ConvertToSelects(Context& context) { return IfConverter(context).Run(); }

}  // namespace huecc::passes
