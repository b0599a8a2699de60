// Settings of the whole process, which only main may make.
#pragma once

#include <sys/resource.h>

namespace huecc::driver {

// Gives every thread that is started from now on a stack for deeply nested input.
class LargeStacks {
 public:
  LargeStacks();

  // False if the system's hard limit keeps the main thread's stack small.
  bool covers_main_thread() const { return covers_main_thread_; }
  // For a program that is about to take over the process.
  void RestoreLimit() const;

 private:
  rlimit original_{};
  bool covers_main_thread_;
};

void PrepareHeap();

}  // namespace huecc::driver
