// The optimizer as the driver sees it: six passes, each made of named steps such as "gvn.loads".
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ssa/module.h"

namespace huecc::passes {

struct Options {
  int level = 0;              // of -O, from 0 to 3
  bool prefers_size = false;  // -Os
  bool null_faults = true;    // off for -fno-delete-null-pointer-checks
  bool may_inline = true;     // off for -fno-inline, which leaves only always_inline
  bool knows_library = true;  // off for -fno-builtin: strlen and the like are just names
  // Passes and steps with commas between: exactly what to run, in place of the level's sequence.
  std::optional<std::string> sequence;
  std::string skipped;  // likewise, what to leave out
  // Then the little that -O0 does to make a program work is done, whatever is left out.
  bool makes_code = false;
  // Stops optimizing after this many runs of a step on a function, to find a culprit by halving.
  std::optional<uint64_t> bisection_limit;
  unsigned thread_count = 1;  // the most to use; a bisection limit or a hook on steps means one

  Statistics* statistics = nullptr;  // for the steps that work on the whole module

  // Called after each run of a step on a function, to verify or to dump it.
  std::function<void(std::string_view step, const ssa::Function& function)> after_step;
  // Called once, when the functions have been simplified and the small ones inlined, but nothing is
  // shaped for the machine yet. That is the IR that -flto keeps.
  std::function<void()> after_early_steps;
  // Called with the time that each run of a step took.
  std::function<void(std::string_view step, std::chrono::nanoseconds time)> report_time;
};

// Leaves each live function compacted, without unreachable blocks, and drops the local and
// inline-only definitions that nothing refers to. Throws FatalError for an unknown name in
// `options`.
void Optimize(ssa::Module& module, const Options& options);

// Every step's name, which starts with that of its pass and a dot.
std::vector<std::string_view> StepNames();

// Whether `name` is `step` itself or the pass that it belongs to.
inline bool Selects(std::string_view name, std::string_view step) {
  return name == step || name == step.substr(0, step.find('.'));
}

}  // namespace huecc::passes
