// The stack frame: which registers are saved, where each slot lies, and which blocks need it at
// all.
//
//   | stack arguments  |  <- the CFA
//   | return address   |
//   | saved registers  |  rbp first, if it is the frame pointer
//   | slots            |  the canary first; the smallest nearest to rbp or rsp
//   | (alloca)         |
//   | outgoing         |  <- rsp
#pragma once

#include "codegen/machine/machine_function.h"
#include "codegen/object/function_writer.h"
#include "regalloc/allocation.h"

namespace huecc::codegen {

// Shrink-wrapping, before allocation: the blocks of the quick ways out of a function, which could
// run without a frame. Empty if there are none worth the trouble.
IdVector<BlockId, uint8_t> FindFramelessBlocks(const MachineFunction& machine,
                                               const regalloc::Problem& problem);

class Frame {
 public:
  Frame(const MachineFunction& machine, const regalloc::Problem& problem,
        const regalloc::Allocation& allocation);

  bool IsSetUpIn(BlockId block) const { return is_framed_[block]; }
  // Whether `block` starts with a prologue.
  bool Begins(BlockId block) const;
  bool has_long_epilogue() const { return saved_.size() > 1; }

  bool HasSlot(SlotId slot) const { return is_used_[slot] || machine_.IsIncoming(slot); }
  // From the CFA, for a slot that the code refers to.
  int64_t OffsetOf(SlotId slot) const { return offsets_[slot]; }
  Operand AddressOf(SlotId slot, int64_t displacement) const;
  int64_t outgoing_size() const { return outgoing_size_; }

  // The emitter calls these in the order of the code, so that the unwind table can follow along.
  void EnterBlock(BlockId block, FunctionWriter& out);
  void EmitEpilogue(FunctionWriter& out);

 private:
  void FindNeeds(const regalloc::Problem& problem, const regalloc::Allocation& allocation);
  void PlaceSlots();
  void EmitPrologue(FunctionWriter& out);
  void EmitProbes(FunctionWriter& out) const;
  void DescribeSaves(FunctionWriter& out, bool are_saved);
  int64_t pushed_size() const { return 8 * (1 + static_cast<int64_t>(saved_.size())); }

  const MachineFunction& machine_;
  IdVector<BlockId, uint8_t> is_framed_;
  IdVector<SlotId, uint8_t> is_used_;
  IdVector<SlotId, int64_t> offsets_;
  std::vector<Register> saved_;
  int64_t outgoing_size_ = 0;
  int64_t size_ = 0;  // from the CFA down to the stack pointer, alloca aside

  // At the point that the emitter has reached.
  bool is_set_up_ = false;
  bool are_saves_described_ = false;
};

inline constexpr int64_t kPageSize = 4096;

// Touches the memory at the stack pointer, so that a large frame cannot step over the guard page.
void EmitStackProbe(FunctionWriter& out);

}  // namespace huecc::codegen
