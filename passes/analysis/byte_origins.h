// Where each byte of an integer comes from, through shifts, masks and ors.
#pragma once

#include "passes/context.h"

namespace huecc::passes {

// Byte number `index` of a value; or zero, if there is no value.
struct Byte {
  ValueId source;
  int64_t index = 0;

  bool operator==(const Byte&) const = default;
};
using Bytes = std::array<Byte, 8>;

// At worst, each comes from `value` itself.
Bytes TraceBytes(const Function& function, ValueId value);

// Consecutive bytes of one source, in either order.
struct ByteRun {
  Byte lowest;
  bool is_swapped;
};

// Only for 2, 4 or 8 bytes.
std::optional<ByteRun> AsRun(std::span<const Byte> bytes);
// The integer of `size` bytes that the run spells.
ValueId BuildRun(Builder& builder, ByteRun run, unsigned size);

}  // namespace huecc::passes
