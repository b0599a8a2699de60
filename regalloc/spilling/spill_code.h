// The memory side of spilling: gives values their homes.
//
// A *home* is a floating value that stands for a spilled value: the contents of its slot, or the
// constant that it was made from. A reload is a copy of the home, and `spill home, value` fills it.
#pragma once

#include "regalloc/problem.h"
#include "regalloc/spilling/register_file.h"

namespace huecc::regalloc {

// A phi's operand, as it stands at the end of its predecessor.
struct Inflow {
  BlockId from;
  ValueId value;
  const Resident* resident;  // null if it is in memory, or floating
};

class SpillCode {
 public:
  explicit SpillCode(Problem& problem);

  ValueId HomeOf(ValueId value);
  // None unless `value` has been given a slot.
  SlotId SlotOf(ValueId value) const;
  ValueId OwnerOf(SlotId slot) const { return owner_.GetOrDefault(slot); }

  bool ShareRoom(ValueId one, ValueId other) const {
    return SlotOf(one) && SlotOf(other) &&
           problem_.RoomOf(SlotOf(one)) == problem_.RoomOf(SlotOf(other));
  }

  // Adds a phi with no operands yet, as a new name for `value`.
  ValueId AddPhi(ValueId value, BlockId join);
  // Inserts a copy of `source` before `position`, as a new name for `value`.
  ValueId InsertCopy(ValueId value, ValueId source, ValueId position);
  // Stores `value`, which goes by `name` there, before `position`.
  ValueId InsertStore(ValueId value, ValueId name, ValueId position);
  void DefineInMemory(ValueId value) { problem_.born_in.Grow(value) = HomeOf(value); }

  struct Feed {
    ValueId operand;
    ValueId store;  // if one had to be inserted
  };
  // What a phi that is in the home of `value` has to read on an edge.
  Feed FeedMemoryPhi(ValueId value, const Inflow& inflow);

 private:
  Problem& problem_;
  ssa::Function& function_;
  IdVector<ValueId, ValueId> home_;
  IdVector<SlotId, ValueId> owner_;
};

}  // namespace huecc::regalloc
