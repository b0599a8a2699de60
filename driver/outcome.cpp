#include "driver/outcome.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <new>

#include "codegen/assembler/assembly_error.h"
#include "support/activity.h"
#include "support/errors.h"

namespace huecc::driver {
namespace {

constexpr int kCrashSignals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT};

// Hands over the message piece by piece, since a signal handler cannot allocate.
template <typename Sink>
void DescribeInternalError(std::string_view reason, Sink sink) {
  sink("huecc: internal error");
  if (!current_activity.stage.empty()) {
    sink(" in stage '");
    sink(current_activity.stage);
    sink("'");
  }
  if (!current_activity.function.empty()) {
    sink(" of function '");
    sink(current_activity.function);
    sink("'");
  }
  sink(": ");
  sink(reason);
  sink("\n");
}

void OnCrash(int signal) {
  DescribeInternalError(sigdescr_np(signal), PrintToStandardError);
  _exit(static_cast<int>(Status::kInternalError));
}

void HandleCrashSignals(void (*handler)(int)) {
  struct sigaction action{};
  action.sa_handler = handler;
  action.sa_flags = SA_ONSTACK | SA_RESETHAND;
  for (const int signal : kCrashSignals) sigaction(signal, &action, nullptr);
}

}  // namespace

void Outcome::Guard(const std::function<void()>& work) {
  try {
    work();
  } catch (const codegen::AssemblyError& error) {
    Fail(Status::kError, error.what() + std::string("\n"));
  } catch (const FatalError& error) {
    Fail(Status::kError, "huecc: error: " + std::string(error.what()) + '\n');
  } catch (const std::bad_alloc&) {
    Fail(Status::kError, "huecc: error: out of memory\n");
  } catch (const std::exception& error) {
    DescribeInternalError(error.what(),
                          [&](std::string_view piece) { Fail(Status::kInternalError, piece); });
  }
  current_activity = {};
}

void Outcome::Fail(Status failure, std::string_view message) {
  status = std::max(status, failure);
  messages += message;
}

void PrintToStandardError(std::string_view text) {
  while (!text.empty()) {
    const ssize_t count = write(STDERR_FILENO, text.data(), text.size());
    if (count <= 0) return;  // there is nowhere left to complain
    text.remove_prefix(count);
  }
}

void ReportCrashes() {
  // The handler needs a stack of its own in case the fault is an overflow. It is never freed.
  constexpr size_t kStackSize = 64 * 1024;
  const stack_t stack{
      mmap(nullptr, kStackSize, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), 0,
      kStackSize};
  if (stack.ss_sp != MAP_FAILED) sigaltstack(&stack, nullptr);
  HandleCrashSignals(OnCrash);
}

void StopReportingCrashes() { HandleCrashSignals(SIG_DFL); }

}  // namespace huecc::driver
