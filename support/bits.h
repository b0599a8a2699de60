// Small facts about integers of a given width.
#pragma once

#include <cstdint>

namespace huecc {

using Int128 = __int128;
using Uint128 = unsigned __int128;

// `alignment` is a power of two.
constexpr uint64_t AlignUp(uint64_t value, uint64_t alignment) {
  return (value + alignment - 1) & ~(alignment - 1);
}

// The lowest `width` bits set, for a width from 0 to 64.
constexpr uint64_t LowMask(unsigned width) {
  return width >= 64 ? ~uint64_t{0} : (uint64_t{1} << width) - 1;
}

constexpr uint64_t ZeroExtend(uint64_t value, unsigned width) { return value & LowMask(width); }

constexpr int64_t SignExtend(uint64_t value, unsigned width) {
  return static_cast<int64_t>(value << (64 - width)) >> (64 - width);
}

constexpr bool FitsSigned(int64_t value, unsigned width) {
  return SignExtend(value, width) == value;
}

}  // namespace huecc
