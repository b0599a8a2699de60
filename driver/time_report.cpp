#include "driver/time_report.h"

#include <absl/strings/str_format.h>
#include <sys/resource.h>

#include <algorithm>
#include <utility>

namespace huecc::driver {
namespace {

long PeakKilobytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss;
}

}  // namespace

TimeReport::TimeReport()
    : charged_until_(std::chrono::steady_clock::now()), peak_kilobytes_(PeakKilobytes()) {}

void TimeReport::Lap(std::string_view stage) {
  Add(stage, std::chrono::steady_clock::now() - charged_until_);
}

void TimeReport::Add(std::string_view step, std::chrono::nanoseconds time) {
  auto row = std::ranges::find(rows_, step, &Row::name);
  if (row == rows_.end()) row = rows_.insert(row, {std::string(step)});
  const long peak = PeakKilobytes();
  row->time += time;
  row->kilobytes += peak - std::exchange(peak_kilobytes_, peak);
  charged_until_ += time;
}

std::string TimeReport::Print(std::string_view title) const {
  Row total{"total"};
  for (const Row& row : rows_) {
    total.time += row.time;
    total.kilobytes += row.kilobytes;
  }
  const auto print = [&](const Row& row) {
    const std::chrono::duration<double, std::milli> time = row.time;
    return absl::StrFormat("  %-26s %9.2f %5.1f%% %9d\n", row.name, time.count(),
                           100 * time / total.time, row.kilobytes);
  };
  std::string text =
      absl::StrFormat("%-28s %9s %6s %9s\n", std::string(title), "ms", "share", "+peak KiB");
  for (const Row& row : rows_) text += print(row);
  return text + print(total);
}

}  // namespace huecc::driver
