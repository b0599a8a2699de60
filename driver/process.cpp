#include "driver/process.h"

#include <malloc.h>
#include <pthread.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>

namespace huecc::driver {
namespace {

// Room for the parser at its limit of nesting. Linux keeps 128 MiB free below the main stack.
constexpr size_t kStackSize = size_t{120} << 20;

}  // namespace

LargeStacks::LargeStacks() {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackSize);
  pthread_setattr_default_np(&attributes);
  getrlimit(RLIMIT_STACK, &original_);
  const rlimit raised{std::max<rlim_t>(original_.rlim_cur, kStackSize), original_.rlim_max};
  covers_main_thread_ = setrlimit(RLIMIT_STACK, &raised) == 0;
}

void LargeStacks::RestoreLimit() const { setrlimit(RLIMIT_STACK, &original_); }

// Page faults would take a third of a compilation's time. So the heap never shrinks, and its first
// part asks for huge pages. What is not touched costs nothing, and a failure here costs only time.
void PrepareHeap() {
  constexpr size_t kHugePage = size_t{2} << 20;
  constexpr size_t kPreparedSize = 256 * kHugePage;
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, -1);
  mallopt(M_TOP_PAD, kHugePage);
  char* const block = static_cast<char*>(std::malloc(kPreparedSize));
  if (block == nullptr) return;
  const size_t misaligned = kHugePage - reinterpret_cast<uintptr_t>(block) % kHugePage;
  madvise(block + misaligned, kPreparedSize - kHugePage, MADV_HUGEPAGE);
  // Keeps only the part before the first huge page, so that what is allocated next lies after it.
  [[maybe_unused]] static void* const volatile filler = std::realloc(block, misaligned);
}

}  // namespace huecc::driver
