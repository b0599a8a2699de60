#include "regalloc/spilling/edges.h"

namespace huecc::regalloc {

Edges::Edges(Problem& problem, const Liveness& liveness, SpillCode& spill_code)
    : entries(problem.function.block_count()),
      exits(problem.function.block_count()),
      problem_(problem),
      function_(problem.function),
      liveness_(liveness),
      spill_code_(spill_code) {}

void Edges::StoreBeforeJoins() {
  for (const BlockId block : problem_.loops.blocks()) {
    if (!entries.Has(block)) continue;
    for (const BlockId predecessor : function_.predecessors(block)) {
      for (const Resident& leaving : exits[predecessor]) {
        if (leaving.is_saved || !liveness_.IsLiveIn(leaving.value, block)) continue;
        const Resident* entering = FindResident(entries[block], leaving.value);
        if (entering && !entering->is_saved) continue;
        spill_code_.InsertStore(leaving.value, leaving.name, function_.terminator(predecessor));
      }
    }
  }
  SpreadSlotsOverPhis();
}

// A phi that has a slot may be filled through the phis that feed it, so these get slots too.
void Edges::SpreadSlotsOverPhis() {
  std::vector<ValueId> pending;
  for (const SlotId slot : function_.slots.ids()) {
    const ValueId owner = spill_code_.OwnerOf(slot);
    if (owner && function_.Is(owner, Opcode::kPhi)) pending.push_back(owner);
  }
  while (!pending.empty()) {
    const ValueId phi = pending.back();
    pending.pop_back();
    for (uint32_t index = 0; index < function_.operand_count(phi); ++index) {
      const ValueId operand = function_.operand(phi, index);
      if (!function_.Is(operand, Opcode::kPhi) || spill_code_.SlotOf(operand)) continue;
      spill_code_.HomeOf(operand);
      pending.push_back(operand);
    }
  }
}

void Edges::ConnectPhis() {
  for (const BlockId block : problem_.loops.blocks()) {
    if (!entries.Has(block)) continue;
    for (const Resident& resident : entries[block]) {
      if (function_.block_of(resident.name) == block) ConnectPhi(resident.name, resident.value);
    }
    for (const ValueId phi : function_.phis(block)) {
      if (!problem_.DefinesRegister(phi)) ConnectPhi(phi, phi);
    }
  }
}

// An operand that is not resident is read from its home: the phi's copy does the reload.
void Edges::ConnectPhi(ValueId phi, ValueId value) {
  const bool keeps_inflows = phi == value && spill_code_.SlotOf(phi);
  uint32_t index = 0;
  for (const BlockId from : function_.predecessors(function_.block_of(phi))) {
    const ValueId incoming = phi == value ? function_.operand(phi, index) : value;
    const Inflow inflow{from, incoming, FindResident(exits[from], incoming)};
    ValueId source = incoming;
    if (!problem_.DefinesRegister(phi)) {
      source = spill_code_.FeedMemoryPhi(phi, inflow).operand;
    } else if (!function_.IsFloating(incoming)) {
      source = inflow.resident ? inflow.resident->name : spill_code_.HomeOf(incoming);
    }
    function_.SetOperand(phi, index++, source);
    if (keeps_inflows) inflows_.Grow(spill_code_.SlotOf(phi)).push_back(inflow);
  }
}

std::span<const Inflow> Edges::InflowsOf(ValueId value) const {
  const SlotId slot = spill_code_.SlotOf(value);
  return slot.index() < inflows_.size() ? inflows_[slot] : std::span<const Inflow>();
}

}  // namespace huecc::regalloc
