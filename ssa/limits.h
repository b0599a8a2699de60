// Limits that every producer of IR enforces.
#pragma once

#include <cstdint>

namespace huecc::ssa {

// Data is held in memory up to its last byte that is not zero, however short its initializer is.
inline constexpr uint64_t kMaxInitializedBytes = uint64_t{1} << 30;
inline constexpr const char* kTooMuchData = "an initializer reaches past the limit of 1 GiB";

}  // namespace huecc::ssa
