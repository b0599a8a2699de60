// What is counted in a function, and where that lies in a profile. runtime/profile.c writes the
// file.
#pragma once

#include <vector>

#include "ssa/profile/image.h"

namespace huecc::ssa::profile {

// A profile is one image, with this record for each function.
struct FunctionRecord {
  uint64_t name;   // a hash
  uint64_t shape;  // a hash of the control-flow graph
  uint64_t counter_count;
  uint64_t vote_count;

  bool operator==(const FunctionRecord&) const = default;
};

// The first counter is for the entry. Then each fork has one for each of its successors. Counting
// only the edges off a spanning tree would take fewer, but goes wrong where a call does not return.
struct Plan {
  FunctionRecord record;
  std::vector<BlockId> forks;
  std::vector<ValueId> indirect_calls;
};

// Removes the unreachable blocks first.
Plan MakePlan(const Module& module, Function& function);

uint32_t ProfileIdOf(const Module& module, SymbolId function);

}  // namespace huecc::ssa::profile
