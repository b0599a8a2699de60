// cfg.thread: where the way into a block already decides its branch, gives that way a copy of the
// block that goes straight on.
//   a: jump j; b: jump j; j: x = phi 0, y; if (x) t else f  =>  a: jump f; b: if (y) t else f
#include "passes/analysis/ranges.h"
#include "passes/edit/duplicate.h"
#include "passes/edit/edges.h"
#include "passes/pipeline.h"
#include "passes/steps.h"

namespace huecc::passes {
namespace {

constexpr uint32_t kMaxCopied = 7;
constexpr int kMaxDepth = 3;

// The ways into `block` that all lead on to `target`. If that is none, their copy still branches.
struct Thread {
  BlockId block;
  BlockId target;
  std::vector<BlockId> sources;
};

// Plans on the unchanged graph.
class ThreadFinder {
 public:
  explicit ThreadFinder(Context& context)
      : context_(context), function_(context.function), order_(context.analyses.order()) {}

  std::vector<Thread> Run() {
    std::vector<BlockId> candidates;
    for (const BlockId block : order_) {
      if (IsCandidate(block)) candidates.push_back(block);
    }
    if (candidates.empty()) return {};
    ranges_.emplace(context_);
    auto next = candidates.begin();
    for (const BlockId block : order_) {
      ranges_->Enter(block);
      if (block == *next) {
        FindThreads(block);
        if (++next == candidates.end()) break;
      }
      for (const ValueId value : function_.instructions(block)) ranges_->Visit(value);
    }
    return std::move(threads_);
  }

 private:
  // Copying a loop's header would give the loop a second entry.
  bool IsCandidate(BlockId block) const {
    const ValueId terminator = function_.terminator(block);
    const auto is_back_edge = [&](BlockId source) { return order_.IsRetreating(source, block); };
    return (function_.Is(terminator, kBranch) || function_.Is(terminator, kSwitch)) &&
           function_.predecessors(block).size() > 1 &&
           CopyingCost(function_, block, context_.options.prefers_size ? 1 : kMaxCopied) &&
           std::ranges::none_of(function_.predecessors(block), is_back_edge);
  }

  void FindThreads(BlockId block) {
    std::vector<std::pair<BlockId, BlockId>> decided;  // targets and sources
    for (index_ = 0; index_ < function_.predecessors(block).size(); ++index_) {
      edge_ = {function_.predecessors(block)[index_], block};
      if (!CanRedirect(function_, edge_.block)) continue;
      if (const std::optional<int64_t> outcome = Outcome(function_.terminator(block))) {
        decided.emplace_back(SuccessorFor(function_, block, *outcome), edge_.block);
      } else if (BringsComparison(block)) {
        threads_.push_back({block, {}, {edge_.block}});
      }
    }
    std::ranges::sort(decided);
    BlockId previous;
    for (const auto& [target, source] : decided) {
      if (std::exchange(previous, target) != target) threads_.push_back({block, target});
      threads_.back().sources.push_back(source);
    }
  }

  // A copy of the branch can then use the comparison itself, and no truth value need be made.
  bool BringsComparison(BlockId block) {
    const ValueId terminator = function_.terminator(block);
    if (!function_.Is(terminator, kBranch) || !CopyingCost(function_, block, 2)) return false;
    const Test test = Test::Of(function_, function_.operand(terminator, 0));
    const ValueId phi =
        IsExtension(function_.opcode(test.left)) ? function_.operand(test.left, 0) : test.left;
    if (!function_.Is(phi, kPhi) || function_.block_of(phi) != block ||
        !function_.Is(test.right, kConstant))
      return false;
    ValueId incoming = function_.operand(phi, index_);
    if (function_.Is(incoming, kTruncate) || function_.Is(incoming, kZeroExtend))
      incoming = function_.operand(incoming, 0);
    return function_.Is(incoming, kCompare);
  }

  std::optional<int64_t> Outcome(ValueId terminator) {
    const ValueId operand = function_.operand(terminator, 0);
    if (function_.Is(terminator, kSwitch)) {
      const Range range = RangeOf(operand, kMaxDepth);
      return range.is_single() ? std::optional(range.low()) : std::nullopt;
    }
    const Test test = Test::Of(function_, operand);
    if (IsFloatPredicate(test.predicate)) return std::nullopt;
    const ValueId left = Translate(test.left);
    const ValueId right = Translate(test.right);
    if (left && right) return ranges_->Decide({test.predicate, left, right}, edge_);
    return Decide(test.predicate, RangeOf(test.left, kMaxDepth), RangeOf(test.right, kMaxDepth));
  }

  // What `value` is on the edge, or none if the block itself computes it.
  ValueId Translate(ValueId value) const {
    if (function_.block_of(value) != edge_.successor) return value;
    return function_.Is(value, kPhi) ? function_.operand(value, index_) : ValueId();
  }

  Range RangeOf(ValueId value, int depth) {
    if (const ValueId incoming = Translate(value)) return ranges_->At(incoming, edge_);
    const Instruction instruction = function_[value];
    if (depth == 0 || instruction.opcode < kAdd || instruction.opcode > kTruncate ||
        !IsInteger(function_.type(function_.operand(value, 0)))) {
      return Range::Full(BitsOf(instruction.type));
    }
    const Range left = RangeOf(function_.operand(value, 0), depth - 1);
    const bool is_binary = InfoOf(instruction.opcode).arity == 2;
    return RangeOfOperation(instruction, left,
                            is_binary ? RangeOf(function_.operand(value, 1), depth - 1) : left);
  }

  Context& context_;
  Function& function_;
  const BlockOrder& order_;
  std::optional<Ranges> ranges_;
  std::vector<Thread> threads_;
  Point edge_;
  uint32_t index_ = 0;  // of that edge, among those into the block
};

}  // namespace

bool ThreadJumps(Context& context) {
  Function& function = context.function;
  const std::vector<Thread> threads = ThreadFinder(context).Run();
  // Later blocks go first, so that a copy of an earlier one inherits the edges that were moved.
  // A block whose own edge has moved is then found by the position of that edge.
  Duplicator duplicator(context);
  std::vector<uint32_t> exits;
  exits.reserve(threads.size());
  for (const Thread& thread : threads)
    exits.push_back(thread.target ? function.SuccessorIndex(thread.block, thread.target) : 0);
  std::vector<std::pair<BlockId, uint32_t>> settled;
  for (size_t index = threads.size(); index-- > 0;) {
    const auto& [block, planned_target, sources] = threads[index];
    if (sources.size() == function.predecessors(block).size()) {
      if (planned_target) settled.emplace_back(block, exits[index]);
      continue;
    }
    const BlockId funnel = Funnel(function, sources, block);
    duplicator.CopyInto(funnel, block,
                        planned_target ? function.successors(block)[exits[index]] : BlockId());
  }
  duplicator.Finish();
  for (const auto& [block, exit] : settled)
    function.KeepOnlySuccessor(block, function.successors(block)[exit]);
  if (!settled.empty()) function.RemoveUnreachableBlocks();
  return !threads.empty();
}

}  // namespace huecc::passes
