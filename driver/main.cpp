// Prepares the process, and hands over to the driver.
#include <malloc.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include <cstdlib>
#include <string>
#include <thread>
#include <vector>

#include "driver/driver.h"
#include "runtime/embedded.h"

namespace {

// Room for the parser at its limit of nesting. Linux keeps 128 MiB free below the main stack.
constexpr size_t kStackSize = size_t{120} << 20;

// Returns false if the main thread's stack may not grow that far.
bool EnlargeStacks() {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackSize);
  pthread_setattr_default_np(&attributes);
  rlimit limit{};
  getrlimit(RLIMIT_STACK, &limit);
  if (limit.rlim_cur >= kStackSize) return true;
  limit.rlim_cur = kStackSize;
  return setrlimit(RLIMIT_STACK, &limit) == 0;
}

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

}  // namespace

int main(int count, char** words) {
  PrepareHeap();
  const std::vector<std::string> arguments(words + 1, words + count);
  const auto run = [&] {
    huecc::driver::ReportCrashes();
    huecc::driver::Driver driver(huecc::runtime::Library());
    std::exit(driver.Run(arguments));  // without the time that destroying `driver` would take
  };
  if (EnlargeStacks()) run();
  std::thread(run).join();
}
