// What linear scan works on: each value's lifetime with its uses, cut into pieces that each stay in
// one place.
#pragma once

#include "regalloc/live_ranges.h"

namespace huecc::regalloc {

inline constexpr Position kNever = UINT32_MAX;

struct Use {
  enum class Need : uint8_t {
    kNothing,   // a phi's operand, or the end of a loop that will use the value again
    kAnyPlace,  // a slot will do
    kRegister,
  };
  Position position;
  Need need;
};

// A copy at `position`, which is spared if the value is in the same register as `partner` is at
// `partner_position`, or else in `fixed`.
struct Hint {
  Position position;
  float weight;
  ValueId partner;
  Position partner_position = 0;
  Register fixed = kNoRegister;
};

// A piece lasts until the next one starts. Only at a gap does a value enter a register.
struct Piece {
  Position start;
  Register reg = kNoRegister;  // none if it is in memory, or not decided yet
};

struct Interval {
  std::vector<Use> uses;      // in order
  std::vector<Hint> hints;    // likewise
  std::vector<Piece> pieces;  // likewise

  // None for a position before the value's lifetime.
  Register RegisterAt(Position position) const {
    const auto after = std::ranges::upper_bound(pieces, position, {}, &Piece::start);
    return after == pieces.begin() ? kNoRegister : std::prev(after)->reg;
  }
  std::span<const Use> UsesFrom(Position position) const {
    return {std::ranges::lower_bound(uses, position, {}, &Use::position), uses.end()};
  }
};

struct Intervals {
  Intervals(const Problem& problem, const Liveness& liveness);

  // Blocks that seldom run come last, so that their calls do not cut through the others.
  const std::vector<BlockId> order;
  const LiveRanges ranges;
  IdVector<ValueId, Interval> of;
  // For each register, the positions at which an instruction takes it for itself, in order.
  std::array<std::vector<Position>, kRegisterCount> taken;
};

}  // namespace huecc::regalloc
