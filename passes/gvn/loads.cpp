// The memory half of gvn.loads. Each load walks back through the accesses before it, within a
// budget. At a join it searches every way in, and joins what it finds with phis; if just one way
// lacks the value, the load moves there.
//   store p, 1 ... store p, 2 ... join: load p  =>  join: phi 1, 2
#include "passes/gvn/loads.h"

#include "passes/edit/bytes.h"
#include "passes/edit/duplicate.h"
#include "passes/edit/edges.h"

namespace huecc::passes {
namespace {

constexpr int kSearchBudget = 160;  // in accesses
constexpr int kBlockCost = 3;

}  // namespace

MemoryHistory::MemoryHistory(Context& context)
    : context_(context),
      function_(context.function),
      order_(context.analyses.order()),
      aliases_(context),
      blocks_(function_.block_count()) {}

void MemoryHistory::Enter(BlockId block) {
  current_ = block;
  may_stop_short_ = false;
  const auto start = static_cast<uint32_t>(events_.size());
  blocks_[block].events = {start, start, true};
}

std::optional<MemoryHistory::Event> MemoryHistory::EventOf(ValueId value) {
  const Instruction& instruction = function_[value];
  const Opcode opcode = instruction.opcode;
  if (!HasTrait(opcode, kReadsMemory | kWritesMemory)) return std::nullopt;
  if (opcode >= kLoad && opcode <= kZeroMemory && instruction.flags.is_plain()) {
    return Event{value, opcode, true, aliases_.LocationOf(value)};
  }
  return Event{value, opcode, false};
}

void MemoryHistory::Record(ValueId value) {
  const std::optional<Event> event = EventOf(value);
  if (!event) return;
  may_stop_short_ |= !event->is_plain;
  events_.push_back(*event);
  blocks_[current_].events.end = events_.size();
}

MemoryHistory::Finding MemoryHistory::Scan(const std::vector<Event>& events, EventList list) {
  for (uint32_t index = list.end; index-- > list.first;) {
    const Event& event = events[index];
    if (--budget_ < 0) return {.is_clobbered = true};
    if (!event.is_plain) {
      if (aliases_.MayWrite(event.instruction, wanted_)) return {.is_clobbered = true};
    } else if (event.opcode == kLoad) {
      if (event.location.IsSame(wanted_) && function_.type(event.instruction) == wanted_type_)
        return {&event};
    } else if (aliases_.MayAlias(event.location, wanted_)) {
      return event.location.Covers(wanted_) ? Finding{&event} : Finding{.is_clobbered = true};
    }
  }
  return {};
}

MemoryHistory::Finding MemoryHistory::ScanWhole(BlockId block) {
  BlockState& state = blocks_[block];
  budget_ -= kBlockCost;
  if (budget_ < 0) return {.is_clobbered = true};
  if (state.events.is_made && block != current_) return Scan(events_, state.events);
  if (!state.writes.is_made) {
    const auto first = static_cast<uint32_t>(writes_.size());
    for (const ValueId value : function_.instructions(block)) {
      if (function_.Is(value, kLoad) && function_[value].flags.is_plain()) continue;
      if (const std::optional<Event> event = EventOf(value)) writes_.push_back(*event);
    }
    state.writes = {first, static_cast<uint32_t>(writes_.size()), true};
  }
  return Scan(writes_, state.writes);
}

ValueId MemoryHistory::ValueFrom(const Event& source, bool may_convert) {
  if (source.opcode == kLoad) return source.instruction;
  if (source.opcode == kZeroMemory) return function_.Constant(wanted_type_, 0);
  if (!function_.Is(source.instruction, kStore)) return {};
  const ValueId stored = function_.operand(source.instruction, 1);
  if (function_.type(stored) == wanted_type_) return stored;
  if (!may_convert || !FitsRegister(function_.type(stored))) return {};
  return ExtractBytes(context_.builder, stored, wanted_.offset - source.location.offset,
                      wanted_type_);
}

// Above its definition, the address is not the same one, or none at all.
bool MemoryHistory::IsBoundary(BlockId block) const {
  return block == Function::entry() || block == function_.block_of(wanted_.address);
}

ValueId MemoryHistory::FindLoaded(ValueId load) {
  wanted_ = aliases_.LocationOf(load);
  wanted_type_ = function_.type(load);
  budget_ = kSearchBudget;
  BlockId block = current_;
  Finding finding = Scan(events_, blocks_[block].events);
  while (!finding.source && !finding.is_clobbered && !IsBoundary(block)) {
    if (function_.predecessors(block).size() != 1) return SearchJoin(block, load);
    block = function_.predecessors(block)[0];
    if (!blocks_[block].events.is_made) return {};
    finding = ScanWhole(block);
  }
  return finding.source ? ValueFrom(*finding.source, true) : ValueId();
}

bool MemoryHistory::IsIdleStore(ValueId store) {
  const ValueId stored = function_.operand(store, 1);
  if (!function_.Is(stored, kLoad) || function_.block_of(stored) != current_) return false;
  wanted_ = aliases_.LocationOf(store);
  wanted_type_ = function_.type(stored);
  if (!aliases_.LocationOf(stored).IsSame(wanted_)) return false;
  // A store of any type may have come between, and given the place a new type.
  const AliasTag tag = std::exchange(wanted_.tag, {});
  budget_ = kSearchBudget;
  const Event* source = Scan(events_, blocks_[current_].events).source;
  return source && source->instruction == stored && source->location.tag == tag;
}

// Whether every path to the end of `start` brings a value, or comes from the start of `join`.
bool MemoryHistory::Explore(BlockId start, BlockId join) {
  const size_t first = explored_.size();
  const auto reach = [&](BlockId block) {
    if (std::exchange(blocks_[block].search, search_) != search_) explored_.push_back(block);
  };
  reach(start);
  for (size_t next = first; next < explored_.size(); ++next) {
    const BlockId block = explored_[next];
    const Finding finding = ScanWhole(block);
    const ValueId found = blocks_[block].at_end =
        finding.source ? ValueFrom(*finding.source, false) : ValueId();
    const std::span<const BlockId> predecessors = function_.predecessors(block);
    if (found) continue;
    if (finding.source || finding.is_clobbered || IsBoundary(block) || predecessors.empty() ||
        std::ssize(predecessors) > budget_) {
      for (; explored_.size() > first; explored_.pop_back()) blocks_[explored_.back()].search = 0;
      return false;
    }
    if (block != join) std::ranges::for_each(predecessors, reach);
  }
  return true;
}

// The load must be certain to run once the join is reached, and must not run more often for it.
bool MemoryHistory::CanMoveLoadTo(BlockId predecessor, BlockId join) const {
  return join == current_ && !may_stop_short_ && !order_.IsRetreating(predecessor, join) &&
         function_.Is(function_.terminator(predecessor), kJump);
}

ValueId MemoryHistory::SearchJoin(BlockId join, ValueId load) {
  if (std::ssize(function_.predecessors(join)) > budget_) return {};
  ++search_;
  explored_.clear();
  BlockId lacking;
  for (uint32_t index = 0; index < function_.predecessors(join).size(); ++index) {
    const BlockId predecessor = function_.predecessors(join)[index];
    if (Explore(predecessor, join)) continue;
    if (lacking || !CanMoveLoadTo(predecessor, join)) return {};
    lacking = predecessor;
  }
  if (lacking) {
    const ValueId moved = CopyInstruction(function_, load, std::identity());
    function_.InsertBefore(moved, function_.terminator(lacking));
    blocks_[lacking].at_end = moved;
    explored_.push_back(lacking);
  }
  return Connect(join);
}

// Carries the values that were found through the explored blocks to the start of `join`.
ValueId MemoryHistory::Connect(BlockId join) {
  ValueId sole;
  bool differ = false;
  for (const BlockId block : explored_) {
    const ValueId found = blocks_[block].at_end;
    differ |= found && sole && found != sole;
    if (found) sole = found;
  }
  if (!differ) return sole;

  std::vector<ValueId> phis;
  const auto add_phi = [&](BlockId block) {
    return phis.emplace_back(function_.AddPhi(block, wanted_type_, sole));
  };
  const ValueId result = add_phi(join);
  for (const BlockId block : explored_) {
    ValueId& at_end = blocks_[block].at_end;
    if (at_end) continue;
    if (block == join) {
      at_end = result;
    } else if (function_.predecessors(block).size() > 1) {
      at_end = add_phi(block);
    }
  }
  for (const ValueId phi : phis) {
    for (uint32_t index = 0; index < function_.operand_count(phi); ++index) {
      BlockId source = function_.predecessors(function_.block_of(phi))[index];
      // The bound only matters in a cycle that a folded branch has just cut off.
      for (size_t steps = explored_.size(); !blocks_[source].at_end && steps > 0; --steps) {
        source = function_.predecessors(source)[0];
      }
      if (blocks_[source].at_end) function_.SetOperand(phi, index, blocks_[source].at_end);
    }
  }
  // Those furthest from the join were made last, and come first in the program.
  for (size_t index = phis.size(); index-- > 1;) {
    if (const ValueId same = SoleValueOf(function_, phis[index]))
      function_.Replace(phis[index], same);
  }
  return result;
}

}  // namespace huecc::passes
