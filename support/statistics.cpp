#include "support/statistics.h"

#include <algorithm>
#include <ctime>

namespace huecc {
namespace {

std::chrono::nanoseconds TimeOfThread() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return std::chrono::seconds(now.tv_sec) + std::chrono::nanoseconds(now.tv_nsec);
}

}  // namespace

double& Statistics::operator[](std::string_view name) {
  const auto found = std::ranges::find(entries_, name, &Entry::first);
  return (found != entries_.end() ? *found : entries_.emplace_back(name, 0)).second;
}

void Statistics::BeginStep(std::string_view name, uint64_t instruction_count) {
  steps.push_back({name, instruction_count, 0, TimeOfThread()});
}

// The counting comes last, so that it takes none of the step's time.
void Statistics::EndStep(const std::function<uint64_t()>& count_instructions) {
  steps.back().time = TimeOfThread() - steps.back().time;
  steps.back().instructions_out = count_instructions();
}

}  // namespace huecc
