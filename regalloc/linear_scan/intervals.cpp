#include "regalloc/linear_scan/intervals.h"

#include "regalloc/allocation.h"

namespace huecc::regalloc {
namespace {

constexpr float kColdFrequency = 0.1F;

// A block that only cold blocks lead to is cold too, so each block still follows its dominators.
std::vector<BlockId> ColdBlocksLast(const Problem& problem) {
  std::vector<BlockId> order(problem.loops.blocks().begin(), problem.loops.blocks().end());
  IdVector<BlockId, uint8_t> is_hot(problem.function.block_count());
  const auto hot = [&](BlockId block) -> bool { return is_hot[block]; };
  for (const BlockId block : order) {
    is_hot[block] = block == ssa::Function::entry() ||
                    (problem.frequencies[block] >= kColdFrequency &&
                     std::ranges::any_of(problem.function.predecessors(block), hot));
  }
  std::ranges::stable_partition(order, hot);
  return order;
}

class UseFinder {
 public:
  UseFinder(const Problem& problem, Intervals& intervals)
      : problem_(problem),
        function_(problem.function),
        intervals_(intervals),
        ranges_(intervals.ranges),
        loop_ends_(problem.loops.size()),
        marked_for_(function_.value_count()) {}

  void Run() {
    FindLoopEnds();
    for (const BlockId block : intervals_.order) {
      block_ = block;
      for (const ValueId instruction : function_.instructions(block)) Visit(instruction);
    }
    for (Interval& interval : intervals_.of) {
      std::ranges::sort(interval.uses, {},
                        [](Use use) { return std::pair(use.position, use.need); });
      std::ranges::stable_sort(interval.hints, {}, &Hint::position);
    }
  }

 private:
  using Need = Use::Need;

  // The last position in the run of blocks that starts at each loop's header.
  void FindLoopEnds() {
    const ssa::LoopForest& loops = problem_.loops;
    for (const BlockId block : intervals_.order) {
      for (ssa::LoopId loop = loops.loop_of(block); loop; loop = loops[loop].parent) {
        if (block == loops[loop].header || loop_ends_[loop] + 1 == ranges_[block].start)
          loop_ends_[loop] = ranges_[block].end - 1;
      }
    }
  }

  void Visit(ValueId instruction) {
    if (function_.Is(instruction, Opcode::kPhi)) return VisitPhi(instruction);
    for (uint32_t index = 0; index < function_.operand_count(instruction); ++index) {
      if (!function_.IsFloating(function_.operand(instruction, index)))
        VisitOperand(instruction, index);
    }
    const Constraint* constraint = problem_.constraint(instruction);
    if (constraint && !function_.Is(instruction, Opcode::kResult)) {
      const Position gap = ranges_.GapBefore(instruction);
      for (const Register reg : constraint->reserved) intervals_.taken[reg].push_back(gap + kRead);
      for (const Register reg : constraint->clobbers)
        intervals_.taken[reg].push_back(gap + kClobber);
    }
    if (function_.type(instruction) == ssa::Type::kVoid) return;
    const Position position = ranges_.GapBefore(instruction) + kDefine;
    if (!Allocation::IsDoneByMoves(function_.opcode(instruction)))
      intervals_.of[instruction].uses.push_back({position, Need::kRegister});
    HintAtFixed(instruction, position, problem_.FixedResult(instruction));
  }

  void VisitPhi(ValueId phi) {
    uint32_t index = 0;
    for (const BlockId predecessor : function_.predecessors(block_)) {
      const ValueId operand = function_.operand(phi, index++);
      if (function_.IsFloating(operand)) continue;
      const Position end = ranges_[predecessor].end - 1;
      intervals_.of[operand].uses.push_back({end, Need::kNothing});
      Relate(phi, ranges_[block_].start, operand, end, problem_.frequencies[predecessor]);
    }
  }

  void VisitOperand(ValueId instruction, uint32_t index) {
    const ValueId operand = function_.operand(instruction, index);
    const Position position = ranges_.UseOf(instruction, index);
    const bool takes_slot =
        problem_.IsOnlyCopied(instruction, index) || ReadsInPlace(instruction, index);
    intervals_.of[operand].uses.push_back(
        {position, takes_slot ? Need::kAnyPlace : Need::kRegister});
    MarkLoopEnds(operand);
    HintAtFixed(operand, position, problem_.FixedOperand(instruction, index));
    const uint32_t reusable = problem_.Has(instruction, kCommutes) ? 2 : 1;
    if (problem_.Has(instruction, kTied) && index < reusable) {
      Relate(instruction, ranges_.DefinitionOf(instruction), operand, position,
             problem_.frequencies[block_]);
    }
  }

  // Only one of two operands can be read from memory. If both could, it is the second.
  bool ReadsInPlace(ValueId instruction, uint32_t index) const {
    const auto could = [&](uint32_t which) {
      if (which >= function_.operand_count(instruction)) return false;
      const ValueId operand = function_.operand(instruction, which);
      if (function_.IsFloating(operand)) return problem_.IsInMemory(operand);
      return problem_.MayBeInMemory(instruction, which) &&
             (!IsRematerializable(function_, operand) ||
              problem_.IsInMemory(function_.operand(operand, 0)));
    };
    if (!could(index)) return false;
    if (problem_.Has(instruction, kTied) || !could(1 - index)) return true;
    return index == 1 && !function_.IsFloating(function_.operand(instruction, 0));
  }

  // Along the line, a value that each iteration uses would seem to have no further use in the loop.
  void MarkLoopEnds(ValueId value) {
    const ssa::LoopForest& loops = problem_.loops;
    ssa::LoopId loop = loops.loop_of(block_);
    if (std::exchange(marked_for_[value], loop) == loop) return;
    for (; loop && !loops.Contains(loop, function_.block_of(value)); loop = loops[loop].parent)
      intervals_.of[value].uses.push_back({loop_ends_[loop], Need::kNothing});
  }

  void Relate(ValueId result, Position at, ValueId operand, Position from, float weight) {
    intervals_.of[result].hints.push_back({at, weight, operand, from});
    intervals_.of[operand].hints.push_back({from, weight, result, at});
  }

  void HintAtFixed(ValueId value, Position position, Register reg) {
    if (reg == kNoRegister) return;
    intervals_.of[value].hints.push_back(
        {.position = position, .weight = problem_.frequencies[block_], .fixed = reg});
  }

  const Problem& problem_;
  const ssa::Function& function_;
  Intervals& intervals_;
  const LiveRanges& ranges_;
  IdVector<ssa::LoopId, Position> loop_ends_;
  IdVector<ValueId, ssa::LoopId> marked_for_;
  BlockId block_;
};

}  // namespace

Intervals::Intervals(const Problem& problem, const Liveness& liveness)
    : order(ColdBlocksLast(problem)),
      ranges(problem, liveness, order),
      of(problem.function.value_count()) {
  UseFinder(problem, *this).Run();
}

}  // namespace huecc::regalloc
