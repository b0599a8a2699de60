// What this thread is working on, so that an internal error or a crash can say where it happened.
// Nothing else reads it: it cannot affect a compilation.
#pragma once

#include <string_view>

namespace huecc {

struct Activity {
  std::string_view stage;
  std::string_view function;  // empty outside one
};

// Set it when starting on a stage or a function:  current_activity = {"gvn", name};
constinit inline thread_local Activity current_activity;

}  // namespace huecc
