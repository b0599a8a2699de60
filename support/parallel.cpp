#include "support/parallel.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

#include "support/activity.h"

namespace huecc {

void ParallelFor(size_t count, unsigned thread_count, const std::function<void(size_t)>& task) {
  std::atomic<size_t> next = 0;
  std::mutex failure_mutex;
  size_t failed_index = count;
  std::exception_ptr failure;
  Activity failed_activity;

  const auto work = [&] {
    for (size_t index = next++; index < count; index = next++) {
      try {
        task(index);
      } catch (...) {
        const std::lock_guard lock(failure_mutex);
        next = count;
        if (index < failed_index) {
          failed_index = index;
          failure = std::current_exception();
          failed_activity = current_activity;
        }
      }
    }
  };
  {
    std::vector<std::jthread> helpers;
    while (helpers.size() + 1 < std::min<size_t>(thread_count, count)) {
      try {
        helpers.emplace_back(work);
      } catch (const std::system_error&) {
        break;  // the system allows no more threads, so those that there are do the work
      }
    }
    work();
  }
  if (!failure) return;
  current_activity = failed_activity;
  std::rethrow_exception(failure);
}

}  // namespace huecc
