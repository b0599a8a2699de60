#include "regalloc/spilling/edges.h"

namespace huecc::regalloc {

Edges::Edges(Problem& problem, const Liveness& liveness, SpillCode& spill_code)
    : entries(problem.function.block_count()),
      exits(problem.function.block_count()),
      problem_(problem),
      function_(problem.function),
      liveness_(liveness),
      spill_code_(spill_code) {}

ValueId Edges::AddPhiFor(ValueId value, BlockId join) {
  const ssa::Type type = function_.type(value);
  const ValueId phi = function_.AddPhi(join, type, function_.Undefined(type));
  function_.set_name(phi, function_.name(value));
  return phi;
}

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
  uint32_t index = 0;
  for (const BlockId predecessor : function_.predecessors(function_.block_of(phi))) {
    ValueId source = phi == value ? function_.operand(phi, index) : value;
    if (!function_.IsFloating(source)) {
      const Resident* resident = FindResident(exits[predecessor], source);
      if (!resident) {
        source = spill_code_.HomeOf(source);
      } else {
        source = problem_.DefinesRegister(phi) ? resident->name
                                               : SourceForMemoryPhi(phi, *resident, predecessor);
      }
    }
    function_.SetOperand(phi, index++, source);
  }
}

// If a resident operand shares the phi's slot, its own store, wherever that goes, does the phi's
// work.
ValueId Edges::SourceForMemoryPhi(ValueId phi, const Resident& incoming, BlockId predecessor) {
  const SlotId slot = spill_code_.SlotOf(incoming.value);
  if (!slot || problem_.RoomOf(slot) != problem_.RoomOf(spill_code_.SlotOf(phi)))
    return incoming.name;
  if (!incoming.is_saved)
    spill_code_.InsertStore(incoming.value, incoming.name, function_.terminator(predecessor));
  return spill_code_.HomeOf(incoming.value);
}

}  // namespace huecc::regalloc
