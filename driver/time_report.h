// -ftime-report: the time that each stage and step took, and how much it raised the peak of memory.
#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

namespace huecc::driver {

class TimeReport {
 public:
  TimeReport();

  // Charges the time and memory since the last call to `stage`.
  void Lap(std::string_view stage);
  // The same for a step that timed itself. Time that it does not claim goes to the next lap.
  void Add(std::string_view step, std::chrono::nanoseconds time);
  std::string Print(std::string_view title) const;

 private:
  struct Row {
    std::string name;
    std::chrono::nanoseconds time{};
    long kilobytes = 0;
  };

  std::vector<Row> rows_;
  std::chrono::steady_clock::time_point charged_until_;
  long peak_kilobytes_;
};

}  // namespace huecc::driver
