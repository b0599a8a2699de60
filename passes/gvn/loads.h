// Finds what a load will read, from the stores and loads that come before it.
#pragma once

#include "passes/analysis/alias.h"

namespace huecc::passes {

// Follows a sweep in reverse postorder.
class MemoryHistory {
 public:
  explicit MemoryHistory(Context& context);

  void Enter(BlockId block);
  // Notes an instruction that stays.
  void Record(ValueId value);
  // A value equal to a plain load, perhaps through new phis and a load elsewhere; or none.
  ValueId FindLoaded(ValueId load);
  // Whether a plain store writes what is there already.
  bool IsIdleStore(ValueId store);

 private:
  struct Event {
    ValueId instruction;
    Opcode opcode;
    bool is_plain;  // a load, store, memcopy or memzero, which touches just `location`
    Location location;
  };
  struct EventList {
    uint32_t first = 0;
    uint32_t end = 0;
    bool is_made = false;
  };
  struct BlockState {
    EventList events;     // once the sweep has been here
    EventList writes;     // for searches that come before the sweep does, by a back edge
    uint32_t search = 0;  // the last that came here, and what it found:
    ValueId at_end;
  };
  // What a walk back through a list came to.
  struct Finding {
    const Event* source = nullptr;
    bool is_clobbered = false;
  };

  std::optional<Event> EventOf(ValueId value);
  Finding Scan(const std::vector<Event>& events, EventList list);
  Finding ScanWhole(BlockId block);
  ValueId ValueFrom(const Event& source, bool may_convert);
  bool IsBoundary(BlockId block) const;
  ValueId SearchJoin(BlockId join, ValueId load);
  bool Explore(BlockId start, BlockId join);
  bool CanMoveLoadTo(BlockId predecessor, BlockId join) const;
  ValueId Connect(BlockId join);

  Context& context_;
  Function& function_;
  const BlockOrder& order_;
  AliasAnalysis aliases_;
  IdVector<BlockId, BlockState> blocks_;
  std::vector<Event> events_;
  std::vector<Event> writes_;
  BlockId current_;
  bool may_stop_short_ = false;  // of this point, once the current block has begun

  // The search under way.
  uint32_t search_ = 0;
  Location wanted_;
  Type wanted_type_ = Type::kVoid;
  int budget_ = 0;
  std::vector<BlockId> explored_;
};

}  // namespace huecc::passes
