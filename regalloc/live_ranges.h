// Lays the function out on a line, and finds the stretches of it where each value is live.
#pragma once

#include <absl/container/inlined_vector.h>

#include "regalloc/liveness.h"

namespace huecc::regalloc {

using Position = uint32_t;

// The start of a block, and each instruction, takes one position for each of these. Phis are
// defined at the very start of their block, and results along with what comes before them.
enum Phase : uint8_t {
  kGap,      // values may change places
  kCopyIn,   // fixed and tied operands are copied into their registers
  kRead,     // the other operands are read
  kClobber,  // a call destroys its registers
  kDefine,
  kPhaseCount,
};

constexpr Position GapOf(Position position) { return position - position % kPhaseCount; }

struct Span {
  Position start = 0;
  Position end = 0;  // exclusive
};
using Lifetime = absl::InlinedVector<Span, 2>;  // sorted and disjoint

// The first span that ends after `position`.
inline Lifetime::const_iterator SpanFrom(const Lifetime& lifetime, Position position) {
  return std::ranges::upper_bound(lifetime, position, {}, &Span::end);
}

class LiveRanges {
 public:
  // `order` lists the reachable blocks, in any order.
  LiveRanges(const Problem& problem, const Liveness& liveness, std::span<const BlockId> order);

  const Lifetime& operator[](ValueId value) const { return lifetimes_[value]; }
  Span operator[](BlockId block) const { return blocks_[block]; }
  Position GapBefore(ValueId instruction) const { return gaps_[instruction]; }
  Position DefinitionOf(ValueId value) const;
  // The last position at which an operand must be intact.
  Position UseOf(ValueId instruction, uint32_t index) const;

 private:
  void Number(std::span<const BlockId> order);
  void WalkBackward(BlockId block, const Liveness& liveness);
  void LiveUntil(ValueId value, BlockId block, Position end);

  const Problem& problem_;
  const ssa::Function& function_;
  IdVector<BlockId, Span> blocks_;
  IdVector<ValueId, Position> gaps_;
  IdVector<ValueId, Lifetime> lifetimes_;
};

}  // namespace huecc::regalloc
