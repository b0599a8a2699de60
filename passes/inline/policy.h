// What inlining a call may cost. The limits follow those of gcc -O2.
#pragma once

#include "passes/context.h"

namespace huecc::passes {

class InliningPolicy {
 public:
  explicit InliningPolicy(Context& context) : context_(context), function_(context.function) {}

  // Whether to inline `call`. A yes is charged to the caller's budget. `may_be_last` says that the
  // survey of symbols is exact, so that a callee with one call will go away with it.
  bool Accepts(ValueId call, bool may_be_last);

 private:
  bool IsAllowed(ValueId call, SymbolId callee, const Summary& summary) const;
  int64_t Growth(ValueId call, const Summary& summary) const;
  // How often the call was made, if a profile covers both ends of it.
  std::optional<double> MeasuredCount(ValueId call, const Symbol& callee);
  bool IsBetterApart(ValueId call, const Symbol& callee, int64_t growth);
  bool IsWorthGrowth(ValueId call, SymbolId callee, int64_t growth);
  bool WasJudged(SymbolId callee) const;  // by inline.calls
  bool Charge(const Summary& summary, int64_t growth);

  Context& context_;
  Function& function_;
  int64_t growth_ = 0;
  uint64_t frame_growth_ = 0;
};

// Inlines the calls that the policy accepts, and returns whether there were any. Adds what
// comes in to the caller's `summary`, if it has one yet.
bool InlineAccepted(Context& context, bool may_be_last, Summary* summary = nullptr);

}  // namespace huecc::passes
