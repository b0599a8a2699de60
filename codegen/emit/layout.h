// Orders the blocks so that the likely way out of each is to fall into the next, and the cold ones
// are out of the way at the end.
#pragma once

#include "codegen/emit/frame.h"

namespace huecc::codegen {

class Layout {
 public:
  Layout(const MachineFunction& machine, const regalloc::Problem& problem,
         const regalloc::Allocation& allocation, const Frame& frame);

  // Leaves out the blocks that would hold nothing but a jump.
  std::span<const BlockId> order() const { return order_; }
  // Where a jump to `block` really goes.
  BlockId Destination(BlockId block) const { return destination_[block]; }
  // Whether a hot loop jumps back to `block`.
  bool StartsHotLoop(BlockId block) const { return starts_hot_loop_[block]; }

 private:
  void BypassEmptyBlocks(const regalloc::Allocation& allocation, const Frame& frame);
  void ShareEqualBlocks(const regalloc::Allocation& allocation, const Frame& frame);
  void MeasureEdges();
  void PlaceTrace(BlockId block);
  BlockId RotatedStart(BlockId block) const;
  BlockId ChooseNext(BlockId block) const;
  void Place(BlockId block);
  bool IsCold(BlockId block) const;
  bool IsWaiting(BlockId block) const { return destination_[block] == block && !is_placed_[block]; }
  void FindHotLoops();

  struct Edge {
    BlockId from;
    float frequency;
  };

  const MachineFunction& machine_;
  const Function& function_;
  const ssa::LoopForest& loops_;
  const ssa::Frequencies& frequencies_;
  IdVector<BlockId, BlockId> destination_;
  Grouped<BlockId, Edge> edges_into_;  // between the blocks that remain
  IdVector<BlockId, uint8_t> is_placed_;
  IdVector<BlockId, uint8_t> starts_hot_loop_;
  std::vector<BlockId> order_;
};

}  // namespace huecc::codegen
