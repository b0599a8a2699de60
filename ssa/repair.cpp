#include "ssa/repair.h"

#include "ssa/construction.h"

namespace huecc::ssa {
namespace {

// Sends values through slots of their own, for SSA construction to promote again.
class Demotion {
 public:
  explicit Demotion(Function& function) : function_(function), slot_of_(function.value_count()) {}

  void Demote(ValueId value) {
    if (slot_of_[value]) return;
    const Type type = function_.type(value);
    slot_of_[value] = function_.slots.Add({SizeOf(type), AlignmentOf(type), function_.name(value)});
    ValueId position = function_.next(value);
    while (function_.Is(position, Opcode::kPhi)) position = function_.next(position);
    StoreBefore(position, value, value);
  }

  void StoreBefore(ValueId position, ValueId variable, ValueId value) {
    const ValueId address = function_.AddressOf(slot_of_[variable]);
    function_.InsertBefore(function_.Create(Opcode::kStore, Type::kVoid, {address, value}),
                           position);
  }

  // What to use in place of `value` at `position`.
  ValueId ReadBefore(ValueId position, ValueId value) {
    const SlotId slot = slot_of_.GetOrDefault(value);
    if (!slot) return value;
    const ValueId load =
        function_.Create(Opcode::kLoad, function_.type(value), {function_.AddressOf(slot)});
    function_.InsertBefore(load, position);
    return load;
  }

  void RewriteOrdinaryUses(BlockId block) {
    for (const ValueId user : function_.instructions(block)) {
      if (function_.Is(user, Opcode::kPhi)) continue;
      for (uint32_t index = 0; index < function_.operand_count(user); ++index) {
        const ValueId operand = function_.operand(user, index);
        if (!slot_of_.GetOrDefault(operand) || function_.block_of(operand) == block) continue;
        function_.SetOperand(user, index, ReadBefore(user, operand));
      }
    }
  }

  void RewritePhiUses(BlockId block) {
    for (const ValueId phi : function_.phis(block)) {
      for (uint32_t index = 0; index < function_.operand_count(phi); ++index) {
        const ValueId end = function_.terminator(function_.predecessors(block)[index]);
        function_.SetOperand(phi, index, ReadBefore(end, function_.operand(phi, index)));
      }
    }
  }

 private:
  Function& function_;
  IdVector<ValueId, SlotId> slot_of_;
};

}  // namespace

void SsaRepair::Run(Function& function, Analyses& analyses) {
  if (versions_.empty()) return;
  const uint32_t first_slot = function.slots.size();
  Demotion demotion(function);
  for (const Version& version : versions_) demotion.Demote(version.original);
  for (const BlockId block : function.block_ids()) demotion.RewriteOrdinaryUses(block);
  // The versions of one block take effect together, so all are read before any is stored.
  for (Version& version : versions_) {
    version.value =
        demotion.ReadBefore(function.terminator(version.block), function.Resolve(version.value));
  }
  for (const Version& version : versions_) {
    demotion.StoreBefore(function.terminator(version.block), version.original, version.value);
  }
  for (const BlockId block : function.block_ids()) demotion.RewritePhiUses(block);

  PromoteSlotsFrom(first_slot, function, analyses);
  function.slots.resize(first_slot);
  versions_.clear();
}

}  // namespace huecc::ssa
