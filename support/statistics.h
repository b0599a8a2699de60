// What the algorithms counted in one function, for --stats.
//
// An algorithm holds a pointer that is null unless someone is counting:
//   if (statistics) statistics->Add("regalloc.rounds", 1);
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace huecc {

class Statistics {
 public:
  using Entry = std::pair<std::string, double>;

  // One run of a step of a pass, or of a stage of the back end.
  struct Step {
    std::string_view name;  // a literal
    uint64_t instructions_in = 0;
    uint64_t instructions_out = 0;
    std::chrono::nanoseconds time{};  // of the processor
  };

  // A count that is not there yet starts at 0.
  [[gnu::cold]] double& operator[](std::string_view name);
  void Add(std::string_view name, double amount) { (*this)[name] += amount; }
  // In the order in which they first came up.
  const std::vector<Entry>& entries() const { return entries_; }

  // These two must be called on one thread.
  [[gnu::cold]] void BeginStep(std::string_view name, uint64_t instruction_count);
  [[gnu::cold]] void EndStep(const std::function<uint64_t()>& count_instructions);
  std::vector<Step> steps;

 private:
  std::vector<Entry> entries_;
};

}  // namespace huecc
