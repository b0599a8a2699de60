// Prepares the process, and hands over to the driver.
#include <cstdlib>
#include <string>
#include <thread>
#include <vector>

#include "driver/driver.h"
#include "driver/process.h"
#include "runtime/embedded.h"

int main(int count, char** words) {
  using namespace huecc::driver;
  PrepareHeap();
  const LargeStacks stacks;
  const std::vector<std::string> arguments(words + 1, words + count);
  const auto run = [&] {
    ReportCrashes();
    Driver driver(huecc::runtime::Library(), stacks);
    std::exit(driver.Run(arguments));  // without the time that destroying `driver` would take
  };
  if (stacks.covers_main_thread()) run();
  std::thread(run).join();
}
