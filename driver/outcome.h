// How a piece of the driver's work ended, and what it has to say.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace huecc::driver {

// The process's exit status. The worst of several wins.
enum class Status : uint8_t { kSuccess = 0, kError = 1, kInternalError = 4 };

struct Outcome {
  Status status = Status::kSuccess;
  std::string messages;  // for standard error

  // Runs `work`, and turns what it throws into a message and a status.
  void Guard(const std::function<void()>& work);
  void Fail(Status failure, std::string_view message);
};

void PrintToStandardError(std::string_view text);

// From now on a crash is reported like any other internal error.
void ReportCrashes();
void StopReportingCrashes();

}  // namespace huecc::driver
