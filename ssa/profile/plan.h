// What is counted in a function, and where that lies in a profile. runtime/profile.c writes the
// file.
#pragma once

#include <vector>

#include "ssa/module.h"

namespace huecc::ssa::profile {

// The file is a sequence of little-endian 64-bit words:
//   Header, a FunctionRecord for each function, the total, the counters, the votes, a checksum.
inline constexpr uint64_t kMagic = 0x0a464f5250455548;  // "HUEPROF\n"
inline constexpr uint64_t kVersion = 1;
inline constexpr uint64_t kWordSize = 8;

struct Header {
  uint64_t magic = kMagic;
  uint64_t version = kVersion;
  uint64_t function_count = 0;
  uint64_t counter_count = 0;
  uint64_t vote_count = 0;
};

struct FunctionRecord {
  uint64_t name;   // a hash
  uint64_t shape;  // a hash of the control-flow graph
  uint64_t counter_count;
  uint64_t vote_count;

  bool operator==(const FunctionRecord&) const = default;
};

// A majority vote (Boyer and Moore, 1991) on where a call through a pointer goes.
struct Vote {
  uint64_t leader;  // a Symbol::profile_id
  uint64_t lead;
  uint64_t calls;
};

// FNV-1a, on whole words. Profiles outlive the compiler that made them, so this never changes.
class Hash {
 public:
  Hash& Add(uint64_t word) {
    value_ = (value_ ^ word) * 0x100000001b3;
    return *this;
  }
  Hash& Add(std::string_view text) {
    for (const unsigned char byte : text) Add(byte);
    return *this;
  }
  uint64_t value() const { return value_; }

 private:
  uint64_t value_ = 0xcbf29ce484222325;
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
