// Weighs the growth that inlining a call brings against how often the call is made.
#include "passes/inline/policy.h"

#include "passes/inline/splice.h"
#include "passes/pipeline.h"

namespace huecc::passes {
namespace {

// Growth is in the units of Summary::size.
constexpr int64_t kUsualGrowth = 20;
constexpr int64_t kHintedGrowth = 70;
constexpr int64_t kHotGrowth = 60;  // for a call that a profile shows to be just hot
constexpr int64_t kHottestGrowth = 600;
constexpr int64_t kLoopFactor = 2;
constexpr int64_t kGrowthOverAllCalls = 1200;  // outside loops, for a callee without a hint
constexpr int64_t kCallerGrowth = 4000;
constexpr uint64_t kFrameGrowth = 1024;
constexpr float kColdFrequency = 0.01F;

}  // namespace

bool InliningPolicy::IsAllowed(ValueId call, SymbolId callee, const Summary& summary) const {
  const Module& module = context_.module;
  const Symbol& symbol = module.symbols[callee];
  if (callee == function_.symbol || summary.inlinability == Inlinability::kNever ||
      !IsCompatibleCall(context_, call, module.functions[symbol.function])) {
    return false;
  }
  if (symbol.inlining == Inlining::kAlways) return true;
  const Options& options = context_.options;
  if (!options.may_inline || (options.level == 0 && !options.sequence)) return false;
  // Whatever overrides a function that is declared inline is meant to do the same.
  const bool is_known = module.HasFinalDefinition(callee) || symbol.is_inline_only() ||
                        (symbol.inlining == Inlining::kHinted && symbol.linkage != Linkage::kWeak);
  return is_known && symbol.inlining != Inlining::kNever && !function_.calls_returns_twice &&
         summary.inlinability == Inlinability::kFree &&
         symbol.section == module.symbols[function_.symbol].section;
}

int64_t InliningPolicy::Growth(ValueId call, const Summary& summary) const {
  int64_t saved = 0;
  const auto arguments = function_.operands(call).subspan(1);
  for (size_t index = 0; index < std::min(arguments.size(), summary.savings.size()); ++index) {
    const ValueId argument = arguments[index];
    // The address of a local may be all that keeps it in memory.
    if (function_.Is(argument, kSlot)) saved += 4;
    if (function_.IsFloating(argument)) saved += summary.savings[index];
  }
  const int64_t size = summary.size;
  return size - std::min(saved, size * 3 / 4) - SizeOfInstruction(function_, call) - 1;
}

std::optional<double> InliningPolicy::MeasuredCount(ValueId call, const Symbol& callee) {
  const double entries = context_.module.symbols[function_.symbol].count;
  if (entries < 0 || callee.count < 0 || context_.module.hot_count == 0) return std::nullopt;
  const float frequency = context_.analyses.frequencies()[function_.block_of(call)];
  return std::min<double>(entries * frequency, callee.count);
}

bool InliningPolicy::IsWorthGrowth(ValueId call, SymbolId callee, int64_t growth) {
  if (growth <= 0) return true;
  const Symbol& symbol = context_.module.symbols[callee];
  if (const std::optional<double> count = MeasuredCount(call, symbol)) {
    const double heat = *count / context_.module.hot_count;
    return heat >= 1 && !context_.options.prefers_size &&
           growth <= std::min<double>(kHotGrowth * heat, kHottestGrowth);
  }
  const bool is_hinted = symbol.inlining == Inlining::kHinted;
  const int64_t limit =
      (is_hinted ? kHintedGrowth : kUsualGrowth) * (context_.options.level > 2 ? 2 : 1);
  if (growth > limit * kLoopFactor || context_.options.prefers_size || symbol.is_cold ||
      symbol.is_noreturn || context_.module.symbols[function_.symbol].is_cold) {
    return false;
  }
  const BlockId block = function_.block_of(call);
  const float frequency = context_.analyses.frequencies()[block];
  if (frequency < kColdFrequency) return false;
  if (context_.analyses.loops().loop_of(block) && frequency >= 1) return true;
  const int64_t call_count = context_.program.uses.GetOrDefault(callee).call_count;
  return growth <= limit && (is_hinted || growth * call_count <= kGrowthOverAllCalls);
}

// A large function that is seldom called saves nothing in its caller, and competes for registers.
bool InliningPolicy::IsBetterApart(ValueId call, const Symbol& callee, int64_t growth) {
  if (callee.is_cold) return !context_.module.symbols[function_.symbol].is_cold;
  const std::optional<double> count =
      growth > kHottestGrowth ? MeasuredCount(call, callee) : std::nullopt;
  return count && *count < context_.module.hot_count;
}

bool InliningPolicy::WasJudged(SymbolId callee) const {
  const auto turn_of = [&](SymbolId symbol) {
    return context_.program.turns.GetOrDefault(context_.module.symbols[symbol].function);
  };
  return turn_of(callee) < turn_of(function_.symbol);
}

bool InliningPolicy::Charge(const Summary& summary, int64_t growth) {
  if (growth > 0 && growth_ + growth > kCallerGrowth + function_.value_count()) return false;
  if (frame_growth_ + summary.frame_size > kFrameGrowth) return false;
  growth_ += growth;
  frame_growth_ += summary.frame_size;
  return true;
}

bool InliningPolicy::Accepts(ValueId call, bool may_be_last) {
  const SymbolId callee = context_.CalleeOf(call);
  const Summary* summary = context_.SummaryOf(callee);
  if (!summary || !IsAllowed(call, callee, *summary)) return false;
  if (context_.module.symbols[callee].inlining == Inlining::kAlways) return true;
  const int64_t growth = Growth(call, *summary);
  const SymbolUse use = context_.program.uses.GetOrDefault(callee);
  const bool is_last = may_be_last && use.is_confined && use.call_count == 1 &&
                       !IsBetterApart(call, context_.module.symbols[callee], growth);
  if (!is_last && may_be_last && WasJudged(callee)) return false;
  return (is_last || IsWorthGrowth(call, callee, growth)) && Charge(*summary, growth);
}

bool InlineAccepted(Context& context, bool may_be_last, Summary* summary) {
  Function& function = context.function;
  InliningPolicy policy(context);
  std::vector<ValueId> accepted;
  for (const BlockId block : function.block_ids()) {
    for (const ValueId value : function.instructions_reversed(block)) {
      if (function.Is(value, kCall) && policy.Accepts(value, may_be_last))
        accepted.push_back(value);
    }
  }
  for (const ValueId call : accepted) {
    const Symbol& callee = context.module.symbols[context.CalleeOf(call)];
    if (summary) {
      const Summary& added = *context.program.summaries[callee.function];
      summary->size += added.size;
      summary->frame_size += added.frame_size;
      summary->inlinability = std::min(summary->inlinability, added.inlinability);
    }
    Splice(context, call, context.module.functions[callee.function]);
  }
  if (accepted.empty()) return false;
  function.RemoveUnreachableBlocks();
  return true;
}

}  // namespace huecc::passes
