// A function's blocks and edges. All edits come through here, so phis always match predecessors.
#include "ssa/function.h"

namespace huecc::ssa {
namespace {

constexpr EdgeList Block::* kIn = &Block::predecessors;
constexpr EdgeList Block::* kOut = &Block::successors;
constexpr uint32_t kNoEdge = UINT32_MAX;

EdgeList Block::* Opposite(EdgeList Block::* side) { return side == kIn ? kOut : kIn; }

}  // namespace

// --- The two ends of an edge ---

uint32_t Function::FarIndex(BlockId block, Side side, uint32_t index) const {
  return far_indices_[(blocks_[block].*side).far_indices][index].index();
}

uint32_t Function::FindEdge(BlockId block, Side side, BlockId other) const {
  const std::span<const BlockId> near = edges_[(blocks_[block].*side).blocks];
  const std::span<const BlockId> far = edges_[(blocks_[other].*Opposite(side)).blocks];
  if (near.size() <= far.size()) {
    const auto found = std::ranges::find(near, other);
    return found == near.end() ? kNoEdge : found - near.begin();
  }
  const auto found = std::ranges::find(far, block);
  return found == far.end() ? kNoEdge : FarIndex(other, Opposite(side), found - far.begin());
}

// Makes room for an edge, and returns its index.
uint32_t Function::AddEnd(BlockId block, Side side) {
  EdgeList& list = blocks_[block].*side;
  edges_.Append(list.blocks, {});
  far_indices_.Append(list.far_indices, {});
  return edges_.size(list.blocks) - 1;
}

// The last edge takes the place of the one that goes.
void Function::RemoveEnd(BlockId block, Side side, uint32_t index) {
  const EdgeList list = blocks_[block].*side;
  edges_.SwapRemove(list.blocks, index);
  far_indices_.SwapRemove(list.far_indices, index);
  if (index == edges_.size(list.blocks)) return;
  const EdgeList far = blocks_[edges_[list.blocks][index]].*Opposite(side);
  far_indices_[far.far_indices][FarIndex(block, side, index)] = EdgeIndex(index);
}

void Function::Join(BlockId from, uint32_t successor_index, BlockId to,
                    uint32_t predecessor_index) {
  ++cfg_version_;
  const EdgeList out = blocks_[from].successors;
  const EdgeList in = blocks_[to].predecessors;
  edges_[out.blocks][successor_index] = to;
  far_indices_[out.far_indices][successor_index] = EdgeIndex(predecessor_index);
  edges_[in.blocks][predecessor_index] = from;
  far_indices_[in.far_indices][predecessor_index] = EdgeIndex(successor_index);
}

// These two add and remove the target's end of an edge, with its phi operands.
void Function::Attach(BlockId from, uint32_t successor_index, BlockId to) {
  Join(from, successor_index, to, AddEnd(to, kIn));
  for (const ValueId phi : phis(to)) AppendOperand(phi, Undefined(type(phi)));
}

void Function::Detach(BlockId from, uint32_t successor_index) {
  ++cfg_version_;
  const BlockId to = successors(from)[successor_index];
  const uint32_t index = FarIndex(from, kOut, successor_index);
  RemoveEnd(to, kIn, index);
  for (const ValueId phi : phis(to)) operands_.SwapRemove(instructions_[phi].operands, index);
}

// --- What the passes use ---

uint32_t Function::PredecessorIndex(BlockId block, BlockId predecessor) const {
  assert(HasEdge(predecessor, block));
  return FindEdge(block, kIn, predecessor);
}

uint32_t Function::SuccessorIndex(BlockId block, BlockId successor) const {
  assert(HasEdge(block, successor));
  return FindEdge(block, kOut, successor);
}

bool Function::HasEdge(BlockId from, BlockId to) const {
  return FindEdge(from, kOut, to) != kNoEdge;
}

BlockId Function::AddBlock() {
  ++cfg_version_;
  return blocks_.Add({});
}

void Function::SetLabel(BlockId block, SymbolId label) {
  blocks_[block].label = label;
  labels.push_back(label);
}

void Function::AddEdge(BlockId from, BlockId to) {
  assert(!HasEdge(from, to));
  Attach(from, AddEnd(from, kOut), to);
}

void Function::RedirectEdge(BlockId from, BlockId old_target, BlockId new_target) {
  if (old_target == new_target) return;
  const uint32_t index = SuccessorIndex(from, old_target);
  if (!HasEdge(from, new_target)) {
    Detach(from, index);
    Attach(from, index, new_target);
  } else if (successors(from).size() == 2) {
    KeepOnlySuccessor(from, new_target);
  } else {
    MergeSwitchEdges(from, index, SuccessorIndex(from, new_target));
  }
}

void Function::MergeSwitchEdges(BlockId block, uint32_t dropped, uint32_t kept) {
  Detach(block, dropped);
  if (dropped == 0) {  // the default has to stay first
    Join(block, 0, successors(block)[kept], FarIndex(block, kOut, kept));
    std::swap(dropped, kept);
  }
  const uint32_t last = successors(block).size() - 1;
  const auto [first, count] = payload<CaseList>(terminator(block));
  for (SwitchCase& entry : std::span(cases_).subspan(first, count)) {
    if (entry.successor == dropped) entry.successor = kept;
    if (entry.successor == last) entry.successor = dropped;
  }
  RemoveEnd(block, kOut, dropped);
}

BlockId Function::SplitEdge(BlockId from, BlockId to) {
  const BlockId middle = AddBlock();
  Append(Create(Opcode::kJump, Type::kVoid, {}, {}, {}, origin(terminator(from))), middle);
  const uint32_t index = SuccessorIndex(from, to);
  Join(middle, AddEnd(middle, kOut), to, FarIndex(from, kOut, index));
  Join(from, index, middle, AddEnd(middle, kIn));
  return middle;
}

void Function::KeepOnlySuccessor(BlockId block, BlockId kept) {
  for (uint32_t index = successors(block).size(); index-- > 0;) {
    if (successors(block)[index] == kept) continue;
    Detach(block, index);
    RemoveEnd(block, kOut, index);
  }
  instructions_[terminator(block)] = {.opcode = Opcode::kJump, .type = Type::kVoid};
}

void Function::RemoveTerminator(BlockId block) {
  for (uint32_t index = 0; index < successors(block).size(); ++index) Detach(block, index);
  blocks_[block].successors = {};
  Remove(terminator(block));
}

void Function::TransferSuccessors(BlockId from, BlockId to) {
  assert(successors(to).empty());
  std::swap(blocks_[from].successors, blocks_[to].successors);
  for (uint32_t index = 0; index < successors(to).size(); ++index) {
    Join(to, index, successors(to)[index], FarIndex(to, kOut, index));
  }
}

BlockId Function::SplitBlockBefore(ValueId position) {
  const BlockId head = block_of(position);
  const BlockId tail = AddBlock();
  while (position) {
    const ValueId following = next(position);
    Unlink(position);
    Append(position, tail);
    position = following;
  }
  TransferSuccessors(head, tail);
  return tail;
}

void Function::MergeSuccessorInto(BlockId block) {
  const BlockId absorbed = successors(block)[0];
  assert(predecessors(absorbed).size() == 1 && !blocks_[absorbed].label);
  for (const ValueId phi : phis(absorbed)) Replace(phi, operand(phi, 0));
  RemoveTerminator(block);
  for (const ValueId value : instructions(absorbed)) {
    Unlink(value);
    Append(value, block);
  }
  TransferSuccessors(absorbed, block);
  blocks_[absorbed].is_removed = true;
}

bool Function::RemoveUnreachableBlocks() {
  IdVector<BlockId, uint8_t> reached(block_count());
  std::vector<BlockId> pending{entry()};
  reached[entry()] = true;
  while (!pending.empty()) {
    const BlockId block = pending.back();
    pending.pop_back();
    for (const BlockId successor : successors(block)) {
      if (!std::exchange(reached[successor], true)) pending.push_back(successor);
    }
  }

  bool changed = false;
  for (const BlockId block : block_ids()) {
    if (reached[block] || blocks_[block].is_removed) continue;
    for (uint32_t index = 0; index < successors(block).size(); ++index) {
      if (reached[successors(block)[index]]) Detach(block, index);
    }
    for (const ValueId value : instructions(block)) Remove(value);
    blocks_[block] = {.is_removed = true};
    changed = true;
  }
  cfg_version_ += changed;
  return changed;
}

}  // namespace huecc::ssa
