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
  // Each reason is the end of a remark, and may quote the growth and the limit.
  struct Verdict {
    bool accepts;
    const char* reason;  // null if there is nothing new to say
    int64_t growth = 0;
    int64_t limit = 0;
  };

  Verdict Judge(ValueId call, SymbolId callee, bool may_be_last);
  const char* WhyNoSummary(SymbolId callee) const;
  // Null if inlining the call is allowed.
  const char* WhyForbidden(ValueId call, SymbolId callee, const Summary& summary) const;
  int64_t Growth(ValueId call, const Summary& summary) const;
  // How often the call was made, if a profile covers both ends of it.
  std::optional<double> MeasuredCount(ValueId call, const Symbol& callee);
  bool IsBetterApart(ValueId call, const Symbol& callee, int64_t growth);
  Verdict WeighGrowth(ValueId call, SymbolId callee, int64_t growth);
  bool WasJudged(SymbolId callee) const;  // by inline.calls
  Verdict Charge(const Summary& summary, Verdict verdict);
  void Explain(ValueId call, SymbolId callee, Verdict verdict) const;

  Context& context_;
  Function& function_;
  int64_t growth_ = 0;
  uint64_t frame_growth_ = 0;
};

// The calls that the policy accepts, each block's from last to first.
std::vector<ValueId> AcceptedCalls(Context& context, bool may_be_last);

}  // namespace huecc::passes
