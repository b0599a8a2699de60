#include "codegen/emit/debug.h"

namespace huecc::codegen {
namespace {

void DescribeSpillSlots(const Function& function, const regalloc::Allocation& allocation,
                        const Frame& frame, FunctionDescriber& describer) {
  for (const BlockId block : function.block_ids()) {
    for (const ValueId instruction : function.instructions(block)) {
      if (regalloc::Allocation::IsDoneByMoves(function.opcode(instruction))) continue;
      for (const regalloc::Move& move : allocation.MovesBefore(instruction))
        if (move.to.is_slot()) describer.PlaceSpillSlot(frame.OffsetOf(move.to.slot()));
    }
  }
}

}  // namespace

void DescribePlaces(const MachineFunction& machine, const regalloc::Allocation& allocation,
                    const Frame& frame, FunctionDescriber& describer) {
  const Function& function = machine.function;
  for (const SlotId slot : function.slots.ids()) {
    if (frame.HasSlot(slot))
      describer.PlaceSlot(slot, VariablePlace::FromCfa(frame.OffsetOf(slot)));
  }

  const ArgumentLayout layout(machine.module.signatures[function.signature]);
  for (uint32_t index = 0; index < layout.places.size(); ++index) {
    // Optimized callers do not bother to pass what is never read.
    if (machine.options.optimize && !std::ranges::count(machine.needed_parameters, index)) continue;
    const auto [reg, stack_offset] = layout.places[index];
    describer.PlaceArgument(index, reg == Register::kNone ? VariablePlace::FromCfa(stack_offset)
                                                          : VariablePlace::InRegister(reg));
  }
  if (machine.options.optimize) DescribeSpillSlots(function, allocation, frame, describer);
}

}  // namespace huecc::codegen
