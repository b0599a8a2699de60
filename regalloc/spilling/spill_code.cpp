#include "regalloc/spilling/spill_code.h"

namespace huecc::regalloc {
namespace {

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

ValueId SpillCode::AddPhi(ValueId value, BlockId join) {
  const ssa::Type type = function_.type(value);
  const ValueId phi = function_.AddPhi(join, type, function_.Undefined(type));
  function_.set_name(phi, function_.name(value));
  return phi;
}

// If a resident operand shares the phi's slot, its own store, wherever that goes, does the phi's
// work.
SpillCode::Feed SpillCode::FeedMemoryPhi(ValueId value, const Inflow& inflow) {
  const auto [from, incoming, resident] = inflow;
  if (function_.IsFloating(incoming)) return {incoming};
  if (resident && !ShareRoom(value, incoming)) return {resident->name};
  if (!resident || resident->is_saved) return {HomeOf(incoming)};
  return {HomeOf(incoming), InsertStore(incoming, resident->name, function_.terminator(from))};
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
  return store;
}

}  // namespace huecc::regalloc
