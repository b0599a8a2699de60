// The tables of steps, and of the order in which each level of optimization runs them.
#pragma once

#include <span>

#include "passes/pipeline.h"

namespace huecc::passes {

struct Context;
struct Program;

// Has one of the two functions.
struct Step {
  std::string_view name;
  bool (*on_function)(Context&) = nullptr;
  bool (*on_module)(Program&) = nullptr;
};

struct ScheduledStep {
  const Step* step;
  bool is_follow_up;  // runs only if the last step that is not one changed the function
};

std::span<const Step> AllSteps();
std::vector<ScheduledStep> ScheduleFor(const Options& options);

}  // namespace huecc::passes
