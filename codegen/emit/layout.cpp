#include "codegen/emit/layout.h"

namespace huecc::codegen {
namespace {

// Relative to the header of the block's loop, or to the entry.
constexpr float kColdShare = 0.004F;
// A block that has to wait for its turn costs two jumps, there and back, instead of one past it.
constexpr float kOvertakingMargin = 1.6F;
constexpr float kHotLoopFrequency = 1.5F;
constexpr size_t kMostEdgesWeighed = 64;

// Whether `block` has nothing to emit but moves and then a jump.
bool OnlyMovesAndJumps(const MachineFunction& machine, const Frame& frame, BlockId block) {
  ValueId first = machine.function[block].first;
  while (regalloc::Allocation::IsDoneByMoves(machine.function.opcode(first))) {
    first = machine.function.next(first);
  }
  return machine.opcode(first) == MachineOpcode::kJump && block != Function::entry() &&
         !frame.Begins(block);
}

}  // namespace

Layout::Layout(const MachineFunction& machine, const regalloc::Problem& problem,
               const regalloc::Allocation& allocation, const Frame& frame)
    : machine_(machine),
      function_(machine.function),
      loops_(problem.loops),
      frequencies_(problem.frequencies),
      destination_(function_.block_count()),
      is_placed_(function_.block_count()),
      starts_hot_loop_(function_.block_count()) {
  for (const BlockId block : loops_.blocks()) destination_[block] = block;
  BypassEmptyBlocks(allocation, frame);
  if (!machine.options.optimize) {
    std::ranges::copy_if(loops_.blocks(), std::back_inserter(order_),
                         [&](BlockId block) { return IsWaiting(block); });
    return;
  }
  ShareEqualBlocks(allocation, frame);
  MeasureEdges();
  for (const bool takes_cold : {false, true}) {
    for (const BlockId block : loops_.blocks()) {
      while (IsWaiting(block) && (takes_cold || !IsCold(block))) PlaceTrace(block);
    }
  }
  if (!machine.options.prefers_size) FindHotLoops();
}

void Layout::BypassEmptyBlocks(const regalloc::Allocation& allocation, const Frame& frame) {
  const auto is_empty = [&](BlockId block) {
    const ValueId exit = function_.terminator(block);
    if (!OnlyMovesAndJumps(machine_, frame, block) || !allocation.MovesBefore(exit).empty()) {
      return false;
    }
    // Unoptimized, a lone `break` or `goto` keeps an instruction for a debugger to stop at.
    const std::span<const BlockId> from = function_.predecessors(block);
    return machine_.options.optimize || from.size() != 1 || !function_.origin(exit).location ||
           function_.origin(exit) == function_.origin(function_.terminator(from[0]));
  };
  const auto find = [&](BlockId block) {
    while (destination_[block] != block)
      block = destination_[block] = destination_[destination_[block]];
    return block;
  };
  // In an endless loop of empty blocks, the last one finds itself and stays.
  for (const BlockId block : loops_.blocks()) {
    if (is_empty(block)) destination_[block] = find(function_.successors(block)[0]);
  }
  for (const BlockId block : loops_.blocks()) destination_[block] = find(block);
}

// Edges into one block often need the same moves, say to set a result to zero. One copy will do.
void Layout::ShareEqualBlocks(const regalloc::Allocation& allocation, const Frame& frame) {
  constexpr size_t kMostCompared = 16;
  const auto moves_of = [&](BlockId block) {
    return allocation.MovesBefore(function_.terminator(block));
  };
  std::vector<BlockId> kept;
  bool changed = false;
  for (const BlockId join : loops_.blocks()) {
    kept.clear();
    for (const BlockId block : function_.predecessors(join)) {
      if (destination_[block] != block || block == join ||
          !OnlyMovesAndJumps(machine_, frame, block))
        continue;
      const auto twin = std::ranges::find_if(kept, [&](BlockId other) {
        return loops_.loop_of(other) == loops_.loop_of(block) &&
               std::ranges::equal(moves_of(other), moves_of(block));
      });
      if (twin == kept.end()) {
        if (kept.size() < kMostCompared) kept.push_back(block);
        continue;
      }
      destination_[block] = *twin;
      changed = true;
    }
  }
  if (!changed) return;
  for (const BlockId block : loops_.blocks())
    destination_[block] = destination_[destination_[block]];
}

void Layout::MeasureEdges() {
  Grouped<BlockId, Edge>::Pairs edges;
  for (const BlockId block : loops_.blocks()) {
    if (!IsWaiting(block)) continue;
    uint32_t index = 0;
    for (const BlockId successor : function_.successors(block)) {
      edges.push_back({destination_[successor], {block, frequencies_.OfEdge(block, index++)}});
    }
  }
  edges_into_ = {function_.block_count(), edges};
}

bool Layout::IsCold(BlockId block) const {
  const ssa::LoopId loop = loops_.loop_of(block);
  const float around = loop ? frequencies_[loops_[loop].header] : 1;
  return around < kColdShare || frequencies_[block] < kColdShare * around;
}

void Layout::PlaceTrace(BlockId block) {
  for (; block; block = ChooseNext(block)) Place(block = RotatedStart(block));
}

// If a loop ends with a jump back to a header that tests whether to go on, that end is put just
// above the header, and only the way into the loop has to jump.
BlockId Layout::RotatedStart(BlockId block) const {
  if (!loops_.IsHeader(block) || function_.successors(block).size() != 2) return block;
  const ssa::LoopId loop = loops_.loop_of(block);
  Edge hottest{BlockId(), frequencies_[block] / 2};
  for (const Edge& edge : edges_into_[block]) {
    if (edge.frequency > hottest.frequency && loops_.Contains(loop, edge.from)) hottest = edge;
  }
  const BlockId latch = hottest.from;
  const bool is_movable = latch && IsWaiting(latch) && !loops_.IsHeader(latch) &&
                          function_.successors(latch).size() == 1;
  if (!is_movable) return block;
  // The latch must be reached by a branch, or the jump would only move.
  const bool follows_branch = std::ranges::any_of(edges_into_[latch], [&](const Edge& edge) {
    return function_.successors(edge.from).size() == 2;
  });
  return follows_branch ? latch : block;
}

BlockId Layout::ChooseNext(BlockId block) const {
  if (function_.successors(block).size() > 2) return {};
  BlockId best;
  float best_frequency = -1;
  uint32_t index = 0;
  for (const BlockId successor : function_.successors(block)) {
    const BlockId next = destination_[successor];
    const float frequency = frequencies_.OfEdge(block, index++);
    if (!IsWaiting(next) || frequency <= best_frequency || (IsCold(next) && !IsCold(block)))
      continue;
    const auto edges = edges_into_[next];
    const bool has_better_way_in = std::ranges::any_of(
        edges.first(std::min(edges.size(), kMostEdgesWeighed)), [&](const Edge& edge) {
          const bool is_back_edge =
              loops_.IsHeader(next) && loops_.Contains(loops_.loop_of(next), edge.from);
          const float margin = function_.successors(block).size() == 2 ? kOvertakingMargin : 1;
          return !is_placed_[edge.from] && !is_back_edge && edge.frequency * margin > frequency;
        });
    if (has_better_way_in) continue;
    best = next;
    best_frequency = frequency;
  }
  return best;
}

void Layout::Place(BlockId block) {
  is_placed_[block] = true;
  order_.push_back(block);
}

void Layout::FindHotLoops() {
  IdVector<BlockId, uint32_t> position(function_.block_count());
  for (uint32_t index = 0; index < order_.size(); ++index) position[order_[index]] = index;
  for (const BlockId block : order_) {
    if (frequencies_[block] < kHotLoopFrequency || block == Function::entry()) continue;
    float jumping_back = 0;
    for (const Edge& edge : edges_into_[block]) {
      if (position[edge.from] >= position[block]) jumping_back += edge.frequency;
    }
    starts_hot_loop_[block] = jumping_back > 0.6F * frequencies_[block];
  }
}

}  // namespace huecc::codegen
