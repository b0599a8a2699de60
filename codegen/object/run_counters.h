// --count: makes the finished machine code count how often each of its *runs* is executed. A run is
// a stretch of instructions that control can only enter at the top and leave at the bottom, so it
// ends at each label, branch and call. The counters use no register and no stack, and the code
// between them is what it would be without them.
//   L: mov ...; call f; add ...   =>   L: inc [c1]; mov ...; call f; inc [c2]; add ...
#pragma once

#include "codegen/assembler/stream.h"
#include "codegen/object/output_options.h"
#include "ssa/module.h"
#include "ssa/profile/counts.h"

namespace huecc::codegen {

using ssa::profile::Event;
using ssa::profile::Tally;

struct CountingOptions {
  std::string path;  // where the program writes its counts; empty if it is not to count
  bool is_atomic = false;
  const SourceManager* sources = nullptr;
};

// One for a module, whose functions must be written one after another.
class RunCounters {
 public:
  // Adds what the runtime needs to the module.
  RunCounters(ssa::Module& module, const CountingOptions& options);

  bool Counts(const ssa::Function& function) const { return function.symbol != constructor_; }
  void BeginFunction(const ssa::Function& function);
  // The work that follows comes from here.
  void SetLocation(SourceLocation location);
  // Gives the run what has been added to the function's tally since the last time.
  void Charge(const Tally& tally) { charged_ = tally; }

  bool is_in_run() const { return is_in_run_; }
  void BeginRun();
  // Adds one to the current run's counter, and changes the flags.
  Instruction Increment() const;
  void EndRun();

  // Once all functions have been written.
  Fragment WriteImage(const OutputOptions& output) const;

 private:
  void ListWork();

  const ssa::Module& module_;
  const CountingOptions& options_;
  ssa::SymbolId image_;
  ssa::SymbolId counters_;  // within the image, after a legend whose length is not yet known
  ssa::SymbolId constructor_;
  ssa::profile::Legend legend_;
  uint32_t counter_count_ = ssa::profile::Legend::kFirstCounter;
  bool is_in_run_ = false;
  SourcePosition position_;
  Tally charged_;
  Tally listed_;  // as much of that as the legend has
};

}  // namespace huecc::codegen
