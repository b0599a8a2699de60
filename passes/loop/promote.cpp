// loop.promote: keeps a place in memory in a register for the length of a loop, if the loop touches
// it in no other way, and writes it back at the exits.
//   loop { *p += x; }  =>  t = *p; loop { t += x; } *p = t;
// The place must be written in every iteration, or be private: a new store could race otherwise.
#include <ranges>

#include "passes/edit/edges.h"
#include "passes/loop/accesses.h"
#include "passes/steps.h"
#include "ssa/construction.h"

namespace huecc::passes {
namespace {

constexpr size_t kMaxPlaces = 10;  // in one loop
constexpr size_t kMaxExits = 4;

struct Promotion {
  Operation store;  // one of those to the place
  Type type;
  std::vector<ValueId> accesses;
  BlockId preheader;
  std::vector<std::pair<BlockId, uint32_t>> exits;
  bool keeps_stores = false;  // in the loop, so that only the loads are saved
};

class PlaceFinder {
 public:
  PlaceFinder(Context& context, AliasAnalysis& aliases, const LoopView& loop)
      : function_(context.function), aliases_(aliases), loop_(loop), accesses_(context, loop) {}

  void Run(std::vector<Promotion>& promotions) {
    if (accesses_.loads.size() + accesses_.others.size() > LoopAccesses::kLimit || !FindExits())
      return;
    const size_t first = promotions.size();
    for (const ValueId store : accesses_.others) {
      if (promotions.size() - first == kMaxPlaces) break;
      if (!function_.Is(store, kStore) || !loop_.IsInvariant(function_.operand(store, 0))) continue;
      const auto has_store = [&](const Promotion& known) {
        return std::ranges::contains(known.accesses, store);
      };
      if (std::ranges::any_of(std::span(promotions).subspan(first), has_store)) continue;
      Promotion promotion{Operation::Of(function_, store),
                          function_.type(function_.operand(store, 1)),
                          {},
                          loop_.preheader(),
                          exits_};
      if (!Collect(store, promotion)) continue;
      ForgetVariableIn(function_, aliases_.LocationOf(store).object);
      promotions.push_back(std::move(promotion));
    }
  }

 private:
  bool FindExits() {
    for (const BlockId block : loop_.blocks()) {
      for (const BlockId successor : function_.successors(block)) {
        if (loop_.Contains(successor)) continue;
        if (!CanRedirect(function_, block)) return false;
        exits_.emplace_back(block, function_.SuccessorIndex(block, successor));
      }
    }
    return !exits_.empty() && exits_.size() <= kMaxExits;
  }

  bool Collect(ValueId store, Promotion& promotion) {
    const Location place = aliases_.LocationOf(store);
    const bool is_certain =
        accesses_.IsCertain(function_.block_of(store)) && !accesses_.first_obstacle;
    if (!is_certain && !(aliases_.IsPrivate(place.object) && aliases_.IsAlwaysReadable(place)))
      return false;
    for (const std::vector<ValueId>* list : {&accesses_.others, &accesses_.loads}) {
      for (const ValueId access : *list) {
        if (IsAccessTo(access, place, promotion.type)) {
          promotion.accesses.push_back(access);
        } else if (aliases_.MayRead(access, place) || aliases_.MayWrite(access, place)) {
          return false;
        }
      }
    }
    const auto is_load = [&](ValueId access) { return function_.Is(access, kLoad); };
    const bool is_read = std::ranges::any_of(promotion.accesses, is_load);
    const bool is_declared =
        place.object && (function_.Is(place.object, kSlot) || function_.Is(place.object, kGlobal));
    promotion.keeps_stores = !(is_read && is_declared) && MayBeRetyped(place, promotion.type);
    return is_read || !promotion.keeps_stores;
  }

  // A store of any type may overwrite a place that is not read again, and must then stay the last.
  bool MayBeRetyped(const Location& place, Type type) {
    Location untyped = place;
    untyped.tag = {};
    for (const ValueId access : accesses_.others | std::views::reverse) {
      if (IsAccessTo(access, place, type)) {
        if (accesses_.IsCertain(function_.block_of(access))) return false;
      } else if (aliases_.MayWrite(access, untyped)) {
        return true;
      }
    }
    return false;
  }

  bool IsAccessTo(ValueId access, const Location& place, Type type) {
    const bool is_scalar = function_.Is(access, kLoad) || function_.Is(access, kStore);
    if (!is_scalar || !function_[access].flags.is_plain()) return false;
    const Location location = aliases_.LocationOf(access);
    return location.IsSame(place) && location.tag == place.tag &&
           AccessedType(function_, access) == type;
  }

  Function& function_;
  AliasAnalysis& aliases_;
  const LoopView& loop_;
  const LoopAccesses accesses_;
  std::vector<std::pair<BlockId, uint32_t>> exits_;
};

// Sends the accesses to a slot, for PromoteSlots to finish. The exits are edges by position, since
// an earlier promotion may have split them.
void Apply(Context& context, const Promotion& promotion) {
  Function& function = context.function;
  Builder& builder = context.builder;
  const ValueId slot =
      function.AddressOf(function.slots.Add({SizeOf(promotion.type), AlignmentOf(promotion.type)}));
  const ValueId address = function.Resolve(promotion.store.operands[0]);
  const auto place = promotion.store.payload.As<MemoryAccess>();
  builder.MoveBefore(function.terminator(promotion.preheader));
  builder.Store(slot, builder.Load(promotion.type, address, place, promotion.store.flags));
  for (const ValueId access : promotion.accesses) {
    if (promotion.keeps_stores && function.Is(access, kStore)) {
      builder.MoveBefore(access);
      builder.Store(slot, function.operand(access, 1));
      continue;
    }
    function.SetOperand(access, 0, slot);
    function[access].payload = Payload::Of(MemoryAccess{});
  }
  if (promotion.keeps_stores) return;
  for (const auto& [block, edge] : promotion.exits) {
    builder.MoveBefore(
        function.terminator(function.SplitEdge(block, function.successors(block)[edge])));
    builder.Store(address, builder.Load(promotion.type, slot), place, promotion.store.flags);
  }
}

}  // namespace

bool PromoteLoopMemory(Context& context) {
  const std::vector<LoopView> loops = PrepareLoops(context);
  if (loops.empty()) return false;
  AliasAnalysis aliases(context);
  std::vector<Promotion> promotions;
  for (const LoopView& loop : loops) {
    if (loop.is_innermost()) PlaceFinder(context, aliases, loop).Run(promotions);
  }
  if (promotions.empty()) return false;
  for (const Promotion& promotion : promotions) Apply(context, promotion);
  PromoteSlots(context.function, context.analyses);
  return true;
}

}  // namespace huecc::passes
