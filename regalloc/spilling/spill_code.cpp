#include "regalloc/spilling/spill_code.h"

#include "regalloc/allocation.h"

namespace huecc::regalloc {
namespace {

// One store is less code than several, so it may run a little more often than they would.
constexpr float kSingleStoreAllowance = 1.2F;
constexpr unsigned kLeastSlotSize = 8;

}  // namespace

SpillCode::SpillCode(Problem& problem) : problem_(problem), function_(problem.function) {}

ValueId SpillCode::HomeOf(ValueId value) {
  if (IsRematerializable(function_, value)) return function_.operand(value, 0);
  if (!home_.GetOrDefault(value)) {
    const ssa::Type type = function_.type(value);
    const unsigned size = std::max(SizeOf(type), kLeastSlotSize);
    const SlotId slot = function_.slots.Add({size, size, function_.name(value)});
    owner_.Grow(slot) = value;
    home_.Grow(value) = function_.ContentsOf(slot, type);
  }
  return home_[value];
}

SlotId SpillCode::SlotOf(ValueId value) const {
  const ValueId home = home_.GetOrDefault(value);
  return home ? function_.payload<SlotId>(home) : SlotId();
}

ValueId SpillCode::InsertCopy(ValueId value, ValueId source, ValueId position) {
  const ValueId copy = function_.Create(Opcode::kCopy, function_.type(value), {source}, {}, {},
                                        function_.origin(position));
  function_.set_name(copy, function_.name(value));
  function_.InsertBefore(copy, position);
  return copy;
}

ValueId SpillCode::InsertStore(ValueId value, ValueId name, ValueId position) {
  const ValueId store = function_.Create(Opcode::kSpill, ssa::Type::kVoid, {HomeOf(value), name},
                                         {}, {}, function_.origin(position));
  function_.InsertBefore(store, position);
  stores_.emplace_back(value, store);
  return store;
}

void SpillCode::Finish() {
  stores_of_ = {function_.value_count(), stores_};
  is_needed_.assign(function_.value_count(), false);
  for (const BlockId block : problem_.loops.blocks()) {
    for (const ValueId value : function_.instructions(block)) {
      if (!Allocation::IsDoneByMoves(function_.opcode(value))) Need(value);
    }
  }
  while (!pending_.empty()) {
    const ValueId value = pending_.back();
    pending_.pop_back();
    if (function_.Is(value, Opcode::kHome)) {
      if (const ValueId owner = OwnerOf(function_.payload<SlotId>(value))) NeedHomeFilled(owner);
    } else {
      for (const ValueId operand : function_.operands(value)) Need(operand);
    }
  }
  for (const BlockId block : problem_.loops.blocks()) {
    for (const ValueId value : function_.instructions(block)) {
      if (!is_needed_[value]) function_.Remove(value);
    }
  }
}

void SpillCode::Need(ValueId value) {
  if (!std::exchange(is_needed_.Grow(value), true)) pending_.push_back(value);
}

void SpillCode::NeedHomeFilled(ValueId owner) {
  if (problem_.born_in.GetOrDefault(owner)) return Need(owner);
  const auto frequency = [&](ValueId at) { return problem_.frequencies[function_.block_of(at)]; };
  float at_evictions = 0;
  for (const ValueId store : stores_of_[owner]) at_evictions += frequency(store);
  const bool has_frame = !problem_.is_frameless.GetOrDefault(function_.block_of(owner));
  if (has_frame && frequency(owner) <= kSingleStoreAllowance * at_evictions) {
    return Need(InsertStore(owner, owner, problem_.AfterDefinition(owner)));
  }
  for (const ValueId store : stores_of_[owner]) Need(store);
}

}  // namespace huecc::regalloc
