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

constexpr const char* kCallsItself = "it is calling itself";
constexpr const char* kInliningIsOff = "inlining is off";

}  // namespace

const char* InliningPolicy::WhyNoSummary(SymbolId callee) const {
  if (!callee) return "the function to call is not known until it runs";
  if (!context_.module.symbols[callee].function) return "its body is not in this file";
  if (callee == function_.symbol) return kCallsItself;
  if (context_.options.level == 0 && !context_.options.sequence) return kInliningIsOff;
  return "it is in a cycle of calls, and has not been optimized yet";
}

const char* InliningPolicy::WhyForbidden(ValueId call, SymbolId callee,
                                         const Summary& summary) const {
  const Module& module = context_.module;
  const Symbol& symbol = module.symbols[callee];
  if (callee == function_.symbol) return kCallsItself;
  if (summary.inlinability == Inlinability::kNever)
    return "it uses va_start, setjmp or the address of a label";
  if (!IsCompatibleCall(context_, call, module.functions[symbol.function]))
    return "the call does not match its definition";
  if (symbol.inlining == Inlining::kAlways) return nullptr;
  const Options& options = context_.options;
  if (!options.may_inline || (options.level == 0 && !options.sequence)) return kInliningIsOff;
  if (symbol.inlining == Inlining::kNever) return "it is marked noinline";
  // Whatever overrides a function that is declared inline is meant to do the same.
  const bool is_known = module.HasFinalDefinition(callee) || symbol.is_inline_only() ||
                        (symbol.inlining == Inlining::kHinted && symbol.linkage != Linkage::kWeak);
  if (!is_known) return "the linker or the loader may choose another definition";
  if (function_.calls_returns_twice) return "the caller uses setjmp";
  if (summary.inlinability != Inlinability::kFree)
    return "it allocates on the stack, or asks for its frame's address";
  if (symbol.section != module.symbols[function_.symbol].section)
    return "it belongs in another section";
  return nullptr;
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

InliningPolicy::Verdict InliningPolicy::WeighGrowth(ValueId call, SymbolId callee, int64_t growth) {
  const auto refuse = [&](const char* reason) { return Verdict{false, reason, growth}; };
  const auto within = [&](int64_t limit, const char* reason) {
    return Verdict{growth <= limit, reason, growth, limit};
  };
  if (growth <= 0) return {true, "its body is no larger than the call", growth};
  if (context_.options.prefers_size)
    return refuse("it would add {growth} to code that is kept small");
  const Symbol& symbol = context_.module.symbols[callee];
  if (const std::optional<double> count = MeasuredCount(call, symbol)) {
    const double heat = *count / context_.module.hot_count;
    if (heat < 1) return refuse("the profile shows that the call is not hot");
    return within(std::min<double>(kHotGrowth * heat, kHottestGrowth),
                  "the growth is {growth}, and the limit for a call this hot is {limit}");
  }
  if (symbol.is_cold || symbol.is_noreturn) return refuse("it is cold, or never returns");
  const bool is_hinted = symbol.inlining == Inlining::kHinted;
  const int64_t limit =
      (is_hinted ? kHintedGrowth : kUsualGrowth) * (context_.options.level > 2 ? 2 : 1);
  if (growth > limit * kLoopFactor)
    return within(limit * kLoopFactor,
                  "the growth is {growth}, and the limit even in a loop is {limit}");
  const BlockId block = function_.block_of(call);
  const float frequency = context_.analyses.frequencies()[block];
  if (frequency < kColdFrequency) return refuse("the call is on a path that seldom runs");
  if (context_.analyses.loops().loop_of(block) && frequency >= 1)
    return within(limit * kLoopFactor,
                  "the growth is {growth}, and the limit in a loop is {limit}");
  const int64_t call_count = context_.program.uses.GetOrDefault(callee).call_count;
  if (growth <= limit && !is_hinted && growth * call_count > kGrowthOverAllCalls)
    return refuse("it has too many calls to add {growth} at each");
  return within(limit, "the growth is {growth}, and the limit outside a hot loop is {limit}");
}

// A large function that is seldom called saves nothing in its caller, and competes for registers.
bool InliningPolicy::IsBetterApart(ValueId call, const Symbol& callee, int64_t growth) {
  if (callee.is_cold) return !context_.module.symbols[function_.symbol].is_cold;
  const std::optional<double> count =
      growth > kHottestGrowth ? MeasuredCount(call, callee) : std::nullopt;
  return count && *count < context_.module.hot_count;
}

bool InliningPolicy::WasJudged(SymbolId callee) const {
  if (!context_.program.has_inlined) return true;  // inline.calls is left out
  const auto turn_of = [&](SymbolId symbol) {
    return context_.program.turns.GetOrDefault(context_.module.symbols[symbol].function);
  };
  return turn_of(callee) < turn_of(function_.symbol);
}

InliningPolicy::Verdict InliningPolicy::Charge(const Summary& summary, Verdict verdict) {
  if (verdict.growth > 0 && growth_ + verdict.growth > kCallerGrowth + function_.value_count())
    return {false, "the caller has grown too much already"};
  if (frame_growth_ + summary.frame_size > kFrameGrowth)
    return {false, "its variables would make the caller's frame too large"};
  growth_ += verdict.growth;
  frame_growth_ += summary.frame_size;
  return verdict;
}

InliningPolicy::Verdict InliningPolicy::Judge(ValueId call, SymbolId callee, bool may_be_last) {
  const Summary* summary = context_.SummaryOf(callee);
  const char* const obstacle =
      summary ? WhyForbidden(call, callee, *summary) : WhyNoSummary(callee);
  if (obstacle) return {false, may_be_last ? nullptr : obstacle};
  if (context_.module.symbols[callee].inlining == Inlining::kAlways)
    return {true, "it is marked always_inline"};
  const int64_t growth = Growth(call, *summary);
  const SymbolUse use = context_.program.uses.GetOrDefault(callee);
  const bool is_last = may_be_last && use.is_confined && use.call_count == 1 &&
                       !IsBetterApart(call, context_.module.symbols[callee], growth);
  if (is_last)
    return Charge(*summary,
                  {true, "this is its only call, so the function itself goes away", growth});
  if (may_be_last && WasJudged(callee)) return {false, nullptr};
  const Verdict verdict = WeighGrowth(call, callee, growth);
  return verdict.accepts ? Charge(*summary, verdict) : verdict;
}

bool InliningPolicy::Accepts(ValueId call, bool may_be_last) {
  const SymbolId callee = context_.CalleeOf(call);
  const Verdict verdict = Judge(call, callee, may_be_last);
  if (context_.trace && verdict.reason) Explain(call, callee, verdict);
  return verdict.accepts;
}

void InliningPolicy::Explain(ValueId call, SymbolId callee, Verdict verdict) const {
  std::string remark = callee ? "'{callee}'" : "this call";
  remark += !verdict.accepts               ? " is not inlined: "
            : context_.program.has_inlined ? " is inlined after all: "
                                           : " is inlined: ";
  context_.trace->Add(verdict.accepts ? "inline.done" : "inline.refused",
                      {{"value", call},
                       {"callee", callee ? context_.module.NameOf(callee) : ""},
                       {"growth", std::to_string(verdict.growth) +
                                      (verdict.growth == 1 ? " instruction" : " instructions")},
                       {"limit", verdict.limit},
                       {"remark", remark + verdict.reason}});
}

std::vector<ValueId> AcceptedCalls(Context& context, bool may_be_last) {
  const Function& function = context.function;
  InliningPolicy policy(context);
  std::vector<ValueId> accepted;
  for (const BlockId block : function.block_ids()) {
    for (const ValueId value : function.instructions_reversed(block)) {
      if (function.Is(value, kCall) && policy.Accepts(value, may_be_last))
        accepted.push_back(value);
    }
  }
  return accepted;
}

}  // namespace huecc::passes
