#include "regalloc/spilling/slot_sharing.h"

#include <queue>

#include "support/union_find.h"

namespace huecc::regalloc {
namespace {

// A phi in a register may not need the match, since it can be stored as any other value is.
constexpr float kResidentPhiWeight = 0.2F;

bool Overlap(const Lifetime& shorter, const Lifetime& longer) {
  if (shorter.size() > longer.size()) return Overlap(longer, shorter);
  return std::ranges::any_of(shorter, [&](Span span) {
    const auto* const other = SpanFrom(longer, span.start);
    return other != longer.end() && other->start < span.end;
  });
}

class SlotSharing {
 public:
  SlotSharing(Problem& problem, const SpillCode& spill_code, IdVector<SlotId, Lifetime> lifetimes)
      : problem_(problem),
        function_(problem.function),
        spill_code_(spill_code),
        lifetimes_(std::move(lifetimes)),
        groups_(function_.slots.size()) {}

  void Run() {
    MatchPhis();
    PackGroups();
    problem_.shares_room_with.resize(function_.slots.size());
    for (const SlotId slot : lifetimes_.ids()) {
      if (groups_.Find(slot) != slot) problem_.shares_room_with[slot] = groups_.Find(slot);
    }
  }

 private:
  SlotId SlotBehind(ValueId operand) const {
    if (!function_.Is(operand, Opcode::kHome)) return spill_code_.SlotOf(operand);
    const auto slot = function_.payload<SlotId>(operand);
    return spill_code_.OwnerOf(slot) ? slot : SlotId();
  }

  void MatchPhis() {
    struct Match {
      float frequency;
      SlotId phi;
      SlotId operand;
    };
    std::vector<Match> matches;
    for (const BlockId block : problem_.loops.blocks()) {
      for (const ValueId phi : function_.phis(block)) {
        if (!spill_code_.SlotOf(phi)) continue;
        const float weight = problem_.DefinesRegister(phi) ? kResidentPhiWeight : 1;
        uint32_t index = 0;
        for (const BlockId predecessor : function_.predecessors(block)) {
          const SlotId operand = SlotBehind(function_.operand(phi, index++));
          if (!operand) continue;
          matches.push_back(
              {weight * problem_.frequencies[predecessor], spill_code_.SlotOf(phi), operand});
        }
      }
    }
    std::ranges::stable_sort(matches, std::greater(), &Match::frequency);
    for (const Match& match : matches) {
      SlotId kept = groups_.Find(match.phi);
      SlotId absorbed = groups_.Find(match.operand);
      if (kept == absorbed || Overlap(lifetimes_[kept], lifetimes_[absorbed])) continue;
      if (lifetimes_[kept].size() < lifetimes_[absorbed].size()) std::swap(kept, absorbed);
      Lifetime& merged = lifetimes_[kept];
      for (const Span span : lifetimes_[absorbed]) {
        merged.insert(std::ranges::upper_bound(merged, span.start, {}, &Span::start), span);
      }
      lifetimes_[absorbed].clear();
      groups_.Absorb(kept, absorbed);
    }
  }

  // A linear scan, which takes each group to be live from its first point to its last.
  void PackGroups() {
    std::vector<std::pair<uint32_t, SlotId>> starts;
    for (const SlotId slot : lifetimes_.ids()) {
      if (!lifetimes_[slot].empty()) starts.emplace_back(lifetimes_[slot].front().start, slot);
    }
    std::ranges::sort(starts);
    using Tenancy = std::pair<uint32_t, SlotId>;  // until when a slot is taken
    using Tenancies = std::priority_queue<Tenancy, std::vector<Tenancy>, std::greater<>>;
    std::array<Tenancies, 2> by_size;
    for (const auto& [start, group] : starts) {
      Tenancies& taken = by_size[function_.slots[group].size > sizeof(uint64_t)];
      SlotId room = group;
      if (!taken.empty() && taken.top().first <= start) {
        room = taken.top().second;
        taken.pop();
        groups_.Absorb(room, group);
      }
      taken.emplace(lifetimes_[group].back().end, room);
    }
  }

  Problem& problem_;
  const ssa::Function& function_;
  const SpillCode& spill_code_;

  IdVector<SlotId, Lifetime> lifetimes_;
  UnionFind<SlotId> groups_;
};

}  // namespace

void ShareSlots(Problem& problem, const SpillCode& spill_code,
                IdVector<SlotId, Lifetime> lifetimes) {
  // After a longjmp, a value that seemed dead is live again.
  if (!problem.function.calls_returns_twice)
    SlotSharing(problem, spill_code, std::move(lifetimes)).Run();
}

void ShareSlots(Problem& problem, const SpillCode& spill_code, const LiveRanges& ranges) {
  IdVector<SlotId, Lifetime> lifetimes(problem.function.slots.size());
  for (const SlotId slot : lifetimes.ids()) {
    if (const ValueId owner = spill_code.OwnerOf(slot)) lifetimes[slot] = ranges[owner];
  }
  ShareSlots(problem, spill_code, std::move(lifetimes));
}

}  // namespace huecc::regalloc
