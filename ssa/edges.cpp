// A function's blocks and edges. All edits come through here, so phis always match predecessors.
#include "ssa/function.h"

namespace huecc::ssa {
namespace {

uint32_t IndexOf(std::span<const BlockId> blocks, BlockId wanted) {
  return std::ranges::find(blocks, wanted) - blocks.begin();
}

}  // namespace

uint32_t Function::PredecessorIndex(BlockId block, BlockId predecessor) const {
  assert(HasEdge(predecessor, block));
  return IndexOf(predecessors(block), predecessor);
}

uint32_t Function::SuccessorIndex(BlockId block, BlockId successor) const {
  assert(HasEdge(block, successor));
  return IndexOf(successors(block), successor);
}

bool Function::HasEdge(BlockId from, BlockId to) const {
  const auto out = successors(from);
  const auto in = predecessors(to);
  return out.size() < in.size() ? IndexOf(out, to) < out.size() : IndexOf(in, from) < in.size();
}

BlockId Function::AddBlock() {
  ++cfg_version_;
  return blocks_.Add({});
}

void Function::SetLabel(BlockId block, SymbolId label) {
  blocks_[block].label = label;
  labels.push_back(label);
}

void Function::AddPredecessor(BlockId block, BlockId predecessor) {
  ++cfg_version_;
  edges_.Append(blocks_[block].predecessors, predecessor);
  for (const ValueId phi : phis(block)) AppendOperand(phi, Undefined(type(phi)));
}

void Function::RemovePredecessor(BlockId block, BlockId predecessor) {
  ++cfg_version_;
  const uint32_t index = IndexOf(predecessors(block), predecessor);
  edges_.SwapRemove(blocks_[block].predecessors, index);
  for (const ValueId phi : phis(block)) operands_.SwapRemove(instructions_[phi].operands, index);
}

void Function::ReplacePredecessor(BlockId block, BlockId old_predecessor, BlockId new_predecessor) {
  ++cfg_version_;
  const uint32_t index = IndexOf(predecessors(block), old_predecessor);
  edges_[blocks_[block].predecessors][index] = new_predecessor;
}

void Function::AddEdge(BlockId from, BlockId to) {
  assert(!HasEdge(from, to));
  edges_.Append(blocks_[from].successors, to);
  AddPredecessor(to, from);
}

void Function::RedirectEdge(BlockId from, BlockId old_target, BlockId new_target) {
  if (old_target == new_target) return;
  const uint32_t index = SuccessorIndex(from, old_target);
  if (!HasEdge(from, new_target)) {
    RemovePredecessor(old_target, from);
    edges_[blocks_[from].successors][index] = new_target;
    AddPredecessor(new_target, from);
  } else if (successors(from).size() == 2) {
    KeepOnlySuccessor(from, new_target);
  } else {
    MergeSwitchEdges(from, index, SuccessorIndex(from, new_target));
    RemovePredecessor(old_target, from);
  }
}

void Function::MergeSwitchEdges(BlockId block, uint32_t dropped, uint32_t kept) {
  const std::span<BlockId> targets = edges_[blocks_[block].successors];
  if (dropped == 0) {  // the default has to stay first
    targets[0] = targets[kept];
    std::swap(dropped, kept);
  }
  const uint32_t last = targets.size() - 1;
  const auto [first, count] = payload<CaseList>(terminator(block));
  for (SwitchCase& entry : std::span(cases_).subspan(first, count)) {
    if (entry.successor == dropped) entry.successor = kept;
    if (entry.successor == last) entry.successor = dropped;
  }
  edges_.SwapRemove(blocks_[block].successors, dropped);
}

BlockId Function::SplitEdge(BlockId from, BlockId to) {
  const BlockId middle = AddBlock();
  Append(Create(Opcode::kJump, Type::kVoid, {}, {}, {}, origin(terminator(from))), middle);
  edges_[blocks_[from].successors][SuccessorIndex(from, to)] = middle;
  ReplacePredecessor(to, from, middle);
  edges_.Append(blocks_[middle].predecessors, from);
  edges_.Append(blocks_[middle].successors, to);
  return middle;
}

void Function::KeepOnlySuccessor(BlockId block, BlockId kept) {
  for (const BlockId successor : successors(block)) {
    if (successor != kept) RemovePredecessor(successor, block);
  }
  edges_.Assign(blocks_[block].successors, std::span(&kept, 1));
  instructions_[terminator(block)] = {.opcode = Opcode::kJump, .type = Type::kVoid};
}

void Function::RemoveTerminator(BlockId block) {
  for (const BlockId successor : successors(block)) RemovePredecessor(successor, block);
  blocks_[block].successors = {};
  Remove(terminator(block));
}

void Function::TransferSuccessors(BlockId from, BlockId to) {
  assert(successors(to).empty());
  std::swap(blocks_[from].successors, blocks_[to].successors);
  for (const BlockId successor : successors(to)) ReplacePredecessor(successor, from, to);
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
    for (const BlockId successor : successors(block)) {
      if (reached[successor]) RemovePredecessor(successor, block);
    }
    for (const ValueId value : instructions(block)) Remove(value);
    blocks_[block] = {.is_removed = true};
    changed = true;
  }
  cfg_version_ += changed;
  return changed;
}

}  // namespace huecc::ssa
