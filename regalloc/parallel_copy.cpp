#include "regalloc/parallel_copy.h"

#include <algorithm>

namespace huecc::regalloc {

void ParallelCopy::Sequence(Location spare, std::vector<Move>& out) {
  if (copies_.size() > 1) LinkCopies();
  for (uint32_t index = 0; index < copies_.size(); ++index) EmitChain(index, out);
  for (uint32_t index = 0; index < copies_.size(); ++index) {
    if (!copies_[index].is_done) EmitCycle(index, spare, out);
  }
  copies_.clear();
}

void ParallelCopy::LinkCopies() {
  const auto destination = [](const Copy& copy) { return copy.move.to; };
  std::ranges::sort(copies_, {}, destination);
  for (Copy& copy : copies_) {
    const auto found = std::ranges::lower_bound(copies_, copy.move.from, {}, destination);
    if (found == copies_.end() || found->move.to != copy.move.from) continue;
    copy.overwriter = found - copies_.begin();
    ++found->readers;
  }
}

// A copy whose destination nobody still reads is safe, and doing it may make its overwriter safe.
void ParallelCopy::EmitChain(uint32_t index, std::vector<Move>& out) {
  while (index != kNone && !copies_[index].is_done && copies_[index].readers == 0) {
    Copy& copy = copies_[index];
    out.push_back(copy.move);
    copy.is_done = true;
    index = copy.overwriter;
    if (index != kNone) --copies_[index].readers;
  }
}

void ParallelCopy::EmitCycle(uint32_t start, Location spare, std::vector<Move>& out) {
  bool has_slot = false;
  uint32_t last = start;  // the copy that reads what `start` overwrites
  for (uint32_t index = start; !copies_[index].is_done; index = copies_[index].overwriter) {
    copies_[index].is_done = true;
    has_slot |= copies_[index].move.to.is_slot();
    last = index;
  }

  const Move closing = copies_[last].move;
  if (has_slot) out.push_back({spare, closing.from, closing.type});
  // Each swap finishes one copy and carries the first destination's old value along to the last.
  for (uint32_t index = start; index != last; index = copies_[index].overwriter) {
    out.emplace_back(copies_[index].move).is_swap = !has_slot;
  }
  if (has_slot) out.push_back({closing.to, spare, closing.type});
}

}  // namespace huecc::regalloc
