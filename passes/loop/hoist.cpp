// loop.hoist: moves what is the same in every iteration to the preheader.
//   loop { t = a * b; use(t); }  =>  t = a * b; loop { use(t); }
// What may trap moves only if the first iteration would have run it, or if it is a load from a
// known object.
#include "passes/edit/speculate.h"
#include "passes/loop/accesses.h"
#include "passes/steps.h"

namespace huecc::passes {
namespace {

// Each hoisted value takes a register all through the loop, which a rare use does not pay for.
constexpr float kMinShareOfIterations = 0.2F;

class Hoister {
 public:
  Hoister(Context& context, AliasAnalysis& aliases, const LoopView& loop)
      : context_(context),
        function_(context.function),
        aliases_(aliases),
        loop_(loop),
        accesses_(context, loop) {}

  bool Run() {
    const Frequencies& frequencies = context_.analyses.frequencies();
    const float threshold = std::max(frequencies[loop_.preheader()],
                                     kMinShareOfIterations * frequencies[loop_.header()]);
    bool changed = false;
    bool is_past_obstacle = false;
    for (const BlockId block : loop_.blocks()) {
      const bool is_certain = accesses_.IsCertain(block);
      const bool is_hot = is_certain || frequencies[block] >= threshold;
      for (const ValueId value : function_.instructions(block)) {
        is_past_obstacle |= value == accesses_.first_obstacle;
        if (!is_hot || !CanHoist(value, is_certain && !is_past_obstacle)) continue;
        function_.Unlink(value);
        function_.InsertBefore(value, function_.terminator(loop_.preheader()));
        changed = true;
      }
    }
    return changed;
  }

 private:
  bool CanHoist(ValueId value, bool is_certain) {
    const Opcode opcode = function_.opcode(value);
    if (opcode != kCall && HasTrait(opcode, kPinned | kWritesMemory | kTerminator)) return false;
    const auto is_invariant = [&](ValueId operand) { return loop_.IsInvariant(operand); };
    if (!std::ranges::all_of(function_.operands(value), is_invariant)) return false;
    if (opcode == kCall) return is_certain && context_.IsPureCall(value);
    if (opcode != kLoad) return is_certain || IsSafeToSpeculate(function_, value);
    if (!function_[value].flags.is_plain() || accesses_.others.size() > LoopAccesses::kLimit)
      return false;
    const Location location = aliases_.LocationOf(value);
    return (is_certain || aliases_.IsAlwaysReadable(location)) &&
           std::ranges::none_of(accesses_.others,
                                [&](ValueId other) { return aliases_.MayWrite(other, location); });
  }

  Context& context_;
  Function& function_;
  AliasAnalysis& aliases_;
  const LoopView& loop_;
  const LoopAccesses accesses_;
};

}  // namespace

bool HoistInvariants(Context& context) {
  const std::vector<LoopView> loops = PrepareLoops(context);
  if (loops.empty()) return false;
  AliasAnalysis aliases(context);
  bool changed = false;
  for (const LoopView& loop : loops) changed |= Hoister(context, aliases, loop).Run();
  return changed;
}

}  // namespace huecc::passes
