#include "regalloc/copy_trace.h"

#include "regalloc/report.h"

namespace huecc::regalloc {

void CopyTrace::Add(Location to, Location from, ValueId source, ValueId phi) {
  if (to != from) copies_.push_back({to, from, source, phi});
}

void CopyTrace::End(ValueId before, std::span<const Move> moves) {
  if (copies_.empty()) return;
  std::vector<Datum> copies;
  BlockId successor;
  for (const auto& [to, from, source, phi] : copies_) {
    copies.push_back(
        Datum::Tuple(NameOf(to, problem_.machine), NameOf(from, problem_.machine), source, phi));
    if (phi) successor = problem_.function.block_of(phi);
  }
  const BlockId block = problem_.function.block_of(before);
  const BlockId branch = successor ? BranchBefore(block) : BlockId();
  problem_.trace->Add("copies.sequenced", {{"block", block},
                                           {"before", before},
                                           {"successor", successor},
                                           {"copies", Datum::ListOf(copies)},
                                           {"moves", Describe(moves)},
                                           {"branch", branch},
                                           {"lost", LostIfCopiedIn(branch, block)}});
  copies_.clear();
}

Datum CopyTrace::Describe(std::span<const Move> moves) const {
  std::vector<Datum> described;
  bool is_in_cycle = false;
  for (const Move& move : moves) {
    is_in_cycle |= move.to == spare_;
    const char* const plain = is_in_cycle ? "cycle" : "move";
    described.push_back(Datum::Tuple(NameOf(move.to, problem_.machine),
                                     NameOf(move.from, problem_.machine),
                                     move.is_swap ? "swap" : plain));
    is_in_cycle &= move.from != spare_;
  }
  return Datum::ListOf(described);
}

// None unless `block` does nothing but split a critical edge.
BlockId CopyTrace::BranchBefore(BlockId block) const {
  const ssa::Function& function = problem_.function;
  const std::span<const BlockId> predecessors = function.predecessors(block);
  const bool splits_edge = function[block].first == function[block].last &&
                           predecessors.size() == 1 &&
                           function.successors(predecessors[0]).size() > 1;
  return splits_edge ? predecessors[0] : BlockId();
}

Datum CopyTrace::LostIfCopiedIn(BlockId branch, BlockId block) const {
  std::vector<Datum> lost;
  if (!branch) return Datum::ListOf(lost);
  for (const BlockId other : problem_.function.successors(branch)) {
    if (other == block) continue;
    for (const ValueId value : liveness_.LiveIn(other)) {
      const Location place = allocation_.Of(value);
      if (std::ranges::contains(copies_, place, &Copy::to))
        lost.push_back(Datum::Tuple(NameOf(place, problem_.machine), value, other));
    }
  }
  return Datum::ListOf(lost);
}

}  // namespace huecc::regalloc
