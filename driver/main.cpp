// Prepares the process, and hands over to the driver.
#include <malloc.h>
#include <pthread.h>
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

// Memory that goes back to the system has to be faulted in again, which costs more than using it.
void KeepFreedMemory() {
  constexpr int kMegabyte = 1 << 20;
  mallopt(M_TOP_PAD, 16 * kMegabyte);
  mallopt(M_MMAP_THRESHOLD, 4 * kMegabyte);
  mallopt(M_TRIM_THRESHOLD, 256 * kMegabyte);
}

}  // namespace

int main(int count, char** words) {
  KeepFreedMemory();
  const std::vector<std::string> arguments(words + 1, words + count);
  const auto run = [&] {
    huecc::driver::ReportCrashes();
    huecc::driver::Driver driver(huecc::runtime::Library());
    std::exit(driver.Run(arguments));  // without the time that destroying `driver` would take
  };
  if (EnlargeStacks()) run();
  std::thread(run).join();
}
