#include "regalloc/live_ranges.h"

namespace huecc::regalloc {
namespace {

// Puts spans that were found last to first in order, and joins those that touch.
void Tidy(Lifetime& lifetime) {
  std::ranges::reverse(lifetime);
  size_t count = 0;
  for (const Span span : lifetime) {
    if (count > 0 && lifetime[count - 1].end == span.start) {
      lifetime[count - 1].end = span.end;
    } else {
      lifetime[count++] = span;
    }
  }
  lifetime.resize(count);
}

}  // namespace

LiveRanges::LiveRanges(const Problem& problem, const Liveness& liveness,
                       std::span<const BlockId> order)
    : problem_(problem),
      function_(problem.function),
      blocks_(function_.block_count()),
      gaps_(function_.value_count()),
      lifetimes_(function_.value_count()) {
  Number(order);
  for (size_t index = order.size(); index-- > 0;) WalkBackward(order[index], liveness);
  for (Lifetime& lifetime : lifetimes_) Tidy(lifetime);
}

void LiveRanges::Number(std::span<const BlockId> order) {
  Position gap = 0;
  for (const BlockId block : order) {
    blocks_[block].start = gap;
    for (const ValueId value : function_.instructions(block)) {
      if (!function_.Is(value, Opcode::kPhi) && !function_.Is(value, Opcode::kResult))
        gap += kPhaseCount;
      gaps_[value] = gap;
    }
    blocks_[block].end = gap += kPhaseCount;
  }
}

void LiveRanges::WalkBackward(BlockId block, const Liveness& liveness) {
  liveness.ForEachLiveOut(block,
                          [&](ValueId value) { LiveUntil(value, block, blocks_[block].end); });
  for (const ValueId instruction : function_.instructions_reversed(block)) {
    const bool is_phi = function_.Is(instruction, Opcode::kPhi);
    if (function_.type(instruction) != ssa::Type::kVoid) {
      LiveUntil(instruction, block, gaps_[instruction] + kPhaseCount);  // even if it is never used
      lifetimes_[instruction].back().start = DefinitionOf(instruction);
    }
    for (uint32_t index = 0; !is_phi && index < function_.operand_count(instruction); ++index) {
      const ValueId operand = function_.operand(instruction, index);
      if (!function_.IsFloating(operand)) LiveUntil(operand, block, UseOf(instruction, index) + 1);
    }
  }
}

// Takes the value to be live from the start of the block, until its definition turns up.
void LiveRanges::LiveUntil(ValueId value, BlockId block, Position end) {
  Lifetime& lifetime = lifetimes_[value];
  if (lifetime.empty() || lifetime.back().start != blocks_[block].start) {
    lifetime.push_back({blocks_[block].start, end});
  } else {
    lifetime.back().end = std::max(lifetime.back().end, end);
  }
}

Position LiveRanges::DefinitionOf(ValueId value) const {
  if (function_.Is(value, Opcode::kPhi)) return gaps_[value];
  const Constraint* constraint = problem_.constraint(value);
  const bool must_avoid_clobbers = constraint && constraint->result == kNoRegister;
  return gaps_[value] + (must_avoid_clobbers ? kClobber : kDefine);
}

Position LiveRanges::UseOf(ValueId instruction, uint32_t index) const {
  const Position gap = gaps_[instruction];
  const bool is_tied = problem_.Has(instruction, kTied);
  if (problem_.IsCopiedIn(instruction, index)) return gap + kCopyIn;
  if (is_tied && index == 1 && problem_.Has(instruction, kCommutes)) return gap + kRead;
  // An operand that lasts until the result is defined cannot share its register.
  const bool meets_result =
      problem_.Has(instruction, kEarlyResult) ||
      (is_tied && function_.operand(instruction, index) != function_.operand(instruction, 0));
  return gap + (meets_result ? kDefine : kRead);
}

}  // namespace huecc::regalloc
