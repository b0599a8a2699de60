// The memory side of spilling: gives values their homes, and decides where they are stored.
//
// A *home* is a floating value that stands for a spilled value: the contents of its slot, or the
// constant that it was made from. A reload is a copy of the home, and `spill home, value` fills it.
#pragma once

#include "regalloc/problem.h"
#include "support/grouped.h"

namespace huecc::regalloc {

class SpillCode {
 public:
  explicit SpillCode(Problem& problem);

  ValueId HomeOf(ValueId value);
  // None unless `value` has been given a slot.
  SlotId SlotOf(ValueId value) const;
  ValueId OwnerOf(SlotId slot) const { return owner_.GetOrDefault(slot); }

  // Inserts a copy of `source` before `position`, as a new name for `value`.
  ValueId InsertCopy(ValueId value, ValueId source, ValueId position);
  // Stores `value`, which goes by `name` there, before `position`.
  ValueId InsertStore(ValueId value, ValueId name, ValueId position);
  void DefineInMemory(ValueId value) { problem_.born_in.Grow(value) = HomeOf(value); }

  // Deletes the stores, copies and phis that nothing turned out to need. Where one store right
  // after a value's definition is cheaper than the stores at its evictions, it replaces them.
  void Finish();

 private:
  void Need(ValueId value);
  void NeedHomeFilled(ValueId owner);

  Problem& problem_;
  ssa::Function& function_;
  IdVector<ValueId, ValueId> home_;
  IdVector<SlotId, ValueId> owner_;
  Grouped<ValueId, ValueId>::Pairs stores_;

  // While finishing.
  Grouped<ValueId, ValueId> stores_of_;
  IdVector<ValueId, uint8_t> is_needed_;
  std::vector<ValueId> pending_;
};

}  // namespace huecc::regalloc
