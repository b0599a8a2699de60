#pragma once

#include <cstddef>
#include <functional>

namespace huecc {

// Calls task(index) for each index below `count`, on up to `thread_count` threads, the caller's
// included. Indices are handed out in order. If tasks throw, the exception of the lowest index is
// thrown again here, so that failures do not depend on timing either.
void ParallelFor(size_t count, unsigned thread_count, const std::function<void(size_t)>& task);

}  // namespace huecc
