// Register allocation as the back end sees it, and as each allocator does.
#pragma once

#include <functional>

#include "regalloc/allocation.h"
#include "regalloc/settings.h"

namespace huecc::regalloc {

// What an allocator is asked to do besides solving the problem.
struct Request {
  const Settings& settings;
  SpillHeuristic spill_heuristic;
  Coalescing coalescing;
  // To be called once, between any spilling that is done beforehand and the rest.
  const std::function<void()>& after_spilling;
};

// An allocator may add spill code and slots to the problem's function, which stays in SSA form.
Assignment ColorAfterSplitting(Problem& problem, const Request& request);
Assignment ColorAsBriggs(Problem& problem, const Request& request);
Assignment ScanLinearly(Problem& problem, const Request& request);

// Throws FatalError if the allocator does not exist, or cannot do what the rest asks.
void CheckSettings(const Settings& settings);

// Runs the chosen allocator, and takes the function out of SSA form.
Allocation Allocate(Problem& problem, const Settings& settings,
                    const std::function<void()>& after_spilling);

}  // namespace huecc::regalloc
