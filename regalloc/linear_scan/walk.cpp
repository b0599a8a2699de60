// The scan itself: takes the pieces in the order of their starts.
#include <set>

#include "regalloc/coloring/preferences.h"
#include "regalloc/linear_scan/scan.h"
#include "support/errors.h"

namespace huecc::regalloc {
namespace {

// Staying in, or coming back to, the register that a value last had spares a move on some edge.
constexpr float kLastRegisterWeight = 0.9F;

class Walker {
 public:
  Walker(const Problem& problem, Intervals& intervals, const Prices& prices)
      : problem_(problem),
        intervals_(intervals),
        ranges_(intervals.ranges),
        prices_(prices),
        free_of_charge_(RegisterSet(UINT32_MAX) - problem.machine.callee_saved) {}

  void Run() {
    for (const ValueId value : intervals_.of.ids()) {
      if (ranges_[value].empty()) continue;
      if (IsOutputOnEdge(value)) {
        SpillFrom(value, 0, ranges_.DefinitionOf(value));
      } else {
        QueueFrom(value, 0);
      }
    }
    while (!unhandled_.empty()) {
      std::tie(now_, current_) = unhandled_.extract(unhandled_.begin()).value();
      Survey();
      if (!TryAllocateFreeRegister()) AllocateBlockedRegister();
    }
  }

 private:
  // A piece that has a register. What follows it has not been handled yet.
  struct Holder {
    ValueId value;
    Position end;
  };
  using PerRegister = std::array<Position, kRegisterCount>;

  // An output of asm goto starts in memory, since its block's first gap comes after it.
  bool IsOutputOnEdge(ValueId value) const {
    const BlockId block = problem_.function.block_of(value);
    return problem_.function.Is(value, Opcode::kResult) && block != ssa::Function::entry() &&
           ranges_.GapBefore(value) == ranges_[block].start;
  }

  // --- Looking ahead ---

  RegisterSet Registers() const { return problem_.machine.allocatable[problem_.ClassOf(current_)]; }
  Position End() const { return ranges_[current_].back().end; }
  Position NextGap() const { return GapOf(now_) + kPhaseCount; }

  // Finds how long each register stays free for the current piece.
  void Survey() {
    for (const Register reg : Registers()) {
      std::erase_if(holders_[reg], [&](Holder holder) { return holder.end <= now_; });
      free_until_[reg] = taken_at_[reg] = FirstTaken(reg);
      for (const Holder holder : holders_[reg])
        free_until_[reg] = std::min(free_until_[reg], FirstOverlap(holder));
    }
  }

  Position FirstTaken(Register reg) const {
    const std::vector<Position>& taken = intervals_.taken[reg];
    const Lifetime& lifetime = ranges_[current_];
    for (Position from = now_;;) {
      const auto next = std::ranges::lower_bound(taken, from);
      if (next == taken.end()) return kNever;
      const auto* const span = SpanFrom(lifetime, *next);
      if (span == lifetime.end()) return kNever;
      if (span->start <= *next) return *next;
      from = span->start;
    }
  }

  Position FirstOverlap(Holder holder) const {
    const Lifetime& ours = ranges_[current_];
    const Lifetime& theirs = ranges_[holder.value];
    const auto* one = SpanFrom(ours, now_);
    const auto* other = SpanFrom(theirs, now_);
    while (one != ours.end() && other != theirs.end()) {
      const Position start = std::max({now_, one->start, other->start});
      if (start >= holder.end) break;
      if (start < std::min(one->end, other->end)) return start;
      ++(one->end < other->end ? one : other);
    }
    return kNever;
  }

  // The first position from `position` on at which `value` is live.
  Position FirstLive(ValueId value, Position position) const {
    const auto* const span = SpanFrom(ranges_[value], position);
    return span == ranges_[value].end() ? kNever : std::max(position, span->start);
  }

  Position NextUse(ValueId value, Position from) const {
    const std::span<const Use> uses = intervals_.of[value].UsesFrom(from);
    return uses.empty() ? kNever : uses.front().position;
  }

  // The position after the last at which the instruction here needs `value` in a register.
  Position NeededUntil(ValueId value) const {
    Position until = now_;
    for (const Use use : intervals_.of[value].UsesFrom(now_)) {
      if (use.position >= NextGap()) break;
      if (use.need == Use::Need::kRegister) until = use.position + 1;
    }
    return until;
  }

  // --- Choosing a register ---

  bool TryAllocateFreeRegister() {
    const Register reg = BestFreeRegister();
    const Position must_reach = std::max(NextGap(), NextUse(current_, now_));
    if (free_until_[reg] != kNever && free_until_[reg] <= must_reach) return false;
    Assign(reg, free_until_[reg]);
    return true;
  }

  // Of those that are free for longest, the one that spares most copies.
  Register BestFreeRegister() const {
    Position longest = 0;
    for (const Register reg : Registers()) longest = std::max(longest, free_until_[reg]);
    RegisterSet candidates;
    for (const Register reg : Registers()) {
      if (free_until_[reg] == longest) candidates.Insert(reg);
    }
    return Vote(longest).Winner(candidates, free_of_charge_);
  }

  Ballot Vote(Position until) const {
    Ballot ballot;
    const Interval& interval = intervals_.of[current_];
    for (auto hint = std::ranges::lower_bound(interval.hints, now_, {}, &Hint::position);
         hint != interval.hints.end() && hint->position < until; ++hint) {
      const Register reg = hint->partner ? RegisterOfPartner(*hint) : hint->fixed;
      if (reg != kNoRegister) ballot.Add(reg, hint->weight);
    }
    const auto last = std::find_if(interval.pieces.rbegin(), interval.pieces.rend(),
                                   [](Piece piece) { return piece.reg != kNoRegister; });
    if (last != interval.pieces.rend())
      ballot.Add(last->reg, kLastRegisterWeight * problem_.frequencies[*BlockAt(now_)]);
    return ballot;
  }

  // A partner that has no register yet will want one that its own partners have.
  Register RegisterOfPartner(const Hint& hint) const {
    const Interval& partner = intervals_.of[hint.partner];
    Register reg = partner.RegisterAt(hint.partner_position);
    if (hint.partner_position <= now_) return reg;
    constexpr size_t kMostLookedAt = 8;
    for (size_t index = 0; index < std::min(partner.hints.size(), kMostLookedAt); ++index) {
      if (reg != kNoRegister) break;
      const Hint& theirs = partner.hints[index];
      reg = theirs.partner ? intervals_.of[theirs.partner].RegisterAt(theirs.partner_position)
                           : theirs.fixed;
    }
    return reg;
  }

  // No register is free for long enough to be of use. Either the current piece or another gives
  // way.
  void AllocateBlockedRegister() {
    const Position needed_until = NeededUntil(current_);
    Register cheapest = kNoRegister;
    double least_claim = 0;
    for (const Register reg : Registers()) {
      const std::optional<double> claim = ClaimOn(reg, needed_until);
      if (!claim || (cheapest != kNoRegister && *claim >= least_claim)) continue;
      cheapest = reg;
      least_claim = *claim;
    }

    const Register brief = BestFreeRegister();
    const bool needs_register = needed_until > now_;
    const bool must_evict = needs_register && free_until_[brief] < needed_until;
    const bool is_stronger = cheapest != kNoRegister && taken_at_[cheapest] > NextGap() &&
                             OwnClaim(needs_register) > least_claim;
    if (must_evict || is_stronger) {
      Check(cheapest != kNoRegister, "an instruction needs more registers than there are");
      Evict(cheapest);
      Assign(cheapest, taken_at_[cheapest]);
    } else if (needs_register) {
      Assign(brief, free_until_[brief]);
    } else {
      SpillFrom(current_, now_, now_);
    }
  }

  // How strongly others hold on to `reg`: by their prices, or by how soon they need it. Nothing if
  // the instruction here cannot do without it.
  std::optional<double> ClaimOn(Register reg, Position needed_until) const {
    if (taken_at_[reg] < std::max(needed_until, now_ + 1)) return std::nullopt;
    double price = taken_at_[reg] <= NextGap() ? std::numeric_limits<float>::max() : 0;
    Position soonest = taken_at_[reg];
    for (const Holder holder : holders_[reg]) {
      if (FirstOverlap(holder) == kNever) continue;
      if (NeededUntil(holder.value) > now_) return std::nullopt;
      soonest = std::min(soonest, NextUse(holder.value, now_));
      if (!prices_.empty()) price += prices_[holder.value];
    }
    return prices_.empty() ? -static_cast<double>(soonest) : price;
  }

  // By the first use that evicting someone would make cheaper.
  double OwnClaim(bool is_served_here) const {
    const Interval& interval = intervals_.of[current_];
    std::span<const Use> uses = interval.UsesFrom(is_served_here ? NextGap() : now_);
    // Reading a slot in place costs no more than a reload.
    const bool is_reload =
        interval.pieces.size() > 1 && interval.pieces.end()[-2].reg == kNoRegister;
    if (is_reload && !is_served_here && !uses.empty() && uses[0].need == Use::Need::kAnyPlace &&
        uses[0].position < NextGap()) {
      uses = uses.subspan(1);
    }
    const Position soonest = uses.empty() ? kNever : uses[0].position;
    if (prices_.empty()) return -static_cast<double>(soonest);
    return soonest == kNever ? 0 : prices_[current_];
  }

  // --- Splitting ---

  // Gives the current piece `reg`, which it has to leave by `limit`.
  void Assign(Register reg, Position limit) {
    intervals_.of[current_].pieces.back().reg = reg;
    free_of_charge_.Insert(reg);
    Position end = End();
    if (limit < end && GapOf(limit) > now_) {
      end = BestGap(LastUseBefore(current_, GapOf(limit)), GapOf(limit));
      QueueFrom(current_, end);
    } else if (limit < end) {
      SpillFrom(current_, end = limit, now_);
    }
    holders_[reg].push_back({current_, end});
  }

  void Evict(Register reg) {
    for (Holder& holder : holders_[reg]) {
      if (FirstOverlap(holder) == kNever) continue;
      const ValueId value = holder.value;
      const bool is_active = FirstLive(value, now_) == now_;
      std::vector<Piece>& pieces = intervals_.of[value].pieces;
      for (; pieces.back().start >= holder.end; pieces.pop_back())
        unhandled_.erase({pieces.back().start, value});
      holder.end = now_;
      if (!is_active) {
        QueueFrom(value, now_);
        continue;
      }
      // It leaves as soon after its last use as takes it out of most loops.
      const Position last_use = LastUseBefore(value, now_);
      const Position start = pieces.back().start;
      const bool is_unused = NextUse(value, start) >= now_;
      SpillFrom(value, is_unused ? start : BestGap(last_use, now_), now_);
    }
  }

  // Within the last piece of `value`, which counts as used at its start.
  Position LastUseBefore(ValueId value, Position position) const {
    const Interval& interval = intervals_.of[value];
    const size_t earlier = interval.uses.size() - interval.UsesFrom(position).size();
    const Position start = interval.pieces.back().start;
    return earlier == 0 ? start : std::max(start, interval.uses[earlier - 1].position);
  }

  // Leaves `value` in memory from `position` until it has a use in an instruction after `present`.
  void SpillFrom(ValueId value, Position position, Position present) {
    if (!StartPiece(value, position)) return;
    for (const Use use : intervals_.of[value].UsesFrom(GapOf(present) + kPhaseCount)) {
      if (use.need == Use::Need::kNothing) continue;
      return QueueFrom(value, BestGap(present, GapOf(use.position)));
    }
  }

  void QueueFrom(ValueId value, Position position) {
    if (!StartPiece(value, position)) return;
    unhandled_.emplace(intervals_.of[value].pieces.back().start, value);
  }

  bool StartPiece(ValueId value, Position position) {
    const Position start = FirstLive(value, position);
    if (start == kNever) return false;
    std::vector<Piece>& pieces = intervals_.of[value].pieces;
    if (!pieces.empty() && pieces.back().start == start) pieces.pop_back();
    pieces.push_back({start});
    return true;
  }

  // The latest place after `after`, and no later than `latest`, that is in fewest loops.
  Position BestGap(Position after, Position latest) const {
    const auto depth = [&](auto block) { return problem_.loops.depth(*block); };
    Position best = latest;
    auto block = BlockAt(latest);
    for (uint32_t least = depth(block); least > 0 && ranges_[*block].start > after; --block) {
      if (const uint32_t here = std::min(depth(block), depth(block - 1)); here < least) {
        least = here;
        best = ranges_[*block].start;
      }
    }
    return best;
  }

  std::vector<BlockId>::const_iterator BlockAt(Position position) const {
    return std::ranges::upper_bound(intervals_.order, position, {},
                                    [&](BlockId block) { return ranges_[block].end; });
  }

  const Problem& problem_;
  Intervals& intervals_;
  const LiveRanges& ranges_;
  const Prices& prices_;
  std::set<std::pair<Position, ValueId>> unhandled_;
  std::array<std::vector<Holder>, kRegisterCount> holders_;  // the paper's active and inactive
  RegisterSet free_of_charge_;                               // caller-saved, or saved already

  // The piece in hand.
  ValueId current_;
  Position now_ = 0;
  PerRegister taken_at_{};  // by an instruction
  PerRegister free_until_{};
};

}  // namespace

void WalkIntervals(const Problem& problem, Intervals& intervals, const Prices& prices) {
  Walker(problem, intervals, prices).Run();
}

}  // namespace huecc::regalloc
