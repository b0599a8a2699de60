// An *image* is a variable that a program counts in, and that runtime/profile.c copies to a file.
// It is a sequence of little-endian 64-bit words:
//   Header, records that say what is counted, the total, the counters, the votes, a checksum.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "ssa/builder.h"
#include "support/stable_hash.h"

namespace huecc::ssa::profile {

inline constexpr uint64_t kProfileMagic = 0x0a464f5250455548;  // "HUEPROF\n"
inline constexpr uint64_t kCountsMagic = 0x0a53544e43455548;   // "HUECNTS\n"
inline constexpr uint64_t kVersion = 1;
inline constexpr uint64_t kWordSize = 8;

struct Header {
  uint64_t magic = 0;
  uint64_t version = kVersion;
  uint64_t record_count = 0;
  uint64_t counter_count = 0;
  uint64_t vote_count = 0;
};

using Record = std::array<uint64_t, 4>;

// A majority vote (Boyer and Moore, 1991) on where a call through a pointer goes.
struct Vote {
  uint64_t leader;  // a Symbol::profile_id
  uint64_t lead;
  uint64_t calls;
};

struct Image {
  std::vector<Record> records;
  uint64_t total = 0;  // of the counters of all the program's files
  std::vector<uint64_t> counters;
  std::vector<Vote> votes;
};

// Takes one image from the start of `bytes`. Throws FatalError unless it is sound.
Image TakeImage(std::string_view& bytes, uint64_t magic);
void RequireSound(bool condition);

SymbolId AddWordVariable(Module& module, std::string_view stem);
void CallRuntime(Builder& builder, Module& module, std::string_view name,
                 std::initializer_list<ValueId> addresses);
// Adds a constructor, and returns it, that has the runtime add `image` to the file `path` at exit.
// Only an image with votes needs `callees`.
SymbolId RegisterImage(Module& module, std::string_view path, SymbolId image,
                       SymbolId callees = {});

}  // namespace huecc::ssa::profile
