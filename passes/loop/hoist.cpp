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
        if (!is_hot && !context_.trace) continue;
        const Obstacle obstacle = FindObstacle(value, is_certain && !is_past_obstacle, is_hot);
        if (context_.trace) Explain(value, obstacle);
        if (obstacle.reason) continue;
        if (!is_certain) PrepareToSpeculate(function_, value);
        function_.Unlink(value);
        function_.InsertBefore(value, function_.terminator(loop_.preheader()));
        changed = true;
      }
    }
    return changed;
  }

 private:
  // What keeps an instruction in the loop, if anything does.
  struct Obstacle {
    const char* reason = nullptr;
    ValueId culprit;
  };

  Obstacle FindObstacle(ValueId value, bool is_certain, bool is_hot) {
    const Opcode opcode = function_.opcode(value);
    if (opcode != kCall && HasTrait(opcode, kPinned | kWritesMemory | kTerminator))
      return {"it has effects"};
    const auto is_invariant = [&](ValueId operand) { return loop_.IsInvariant(operand); };
    if (!std::ranges::all_of(function_.operands(value), is_invariant))
      return {"its address is computed in the loop"};
    if (!is_hot) return {"it runs too seldom to be worth a register all through the loop"};
    if (opcode == kLoad) return FindObstacleToLoad(value, is_certain);
    const bool is_safe = opcode == kCall ? is_certain && context_.IsPureCall(value)
                                         : is_certain || IsSafeToSpeculate(function_, value);
    return {is_safe ? nullptr : "it may trap or have effects"};
  }

  Obstacle FindObstacleToLoad(ValueId load, bool is_certain) {
    if (!function_[load].flags.is_plain()) return {"it is volatile or atomic"};
    if (accesses_.others.size() > LoopAccesses::kLimit)
      return {"the loop has too many stores and calls to compare it with each"};
    const Location location = aliases_.LocationOf(load);
    if (!is_certain && !aliases_.IsAlwaysReadable(location))
      return {"the loop might never reach it, and then its address need not be valid"};
    for (const ValueId other : accesses_.others) {
      if (aliases_.MayWrite(other, location))
        return {"the {!culprit} on {@culprit} may change what it reads", other};
    }
    return {};
  }

  // Of what stays, only loads are worth a remark, and only in their innermost loop.
  [[gnu::cold]] void Explain(ValueId value, Obstacle obstacle) const {
    const bool is_load = function_.Is(value, kLoad);
    if (!obstacle.reason) {
      context_.trace->Add(
          "hoist.done",
          {{"value", value},
           {"remark",
            is_load
                ? "this load is hoisted out of its loop: its address is fixed, and nothing in the "
                  "loop can write there"
                : "this '{!value}' is hoisted out of its loop: its operands do not change there"}});
    } else if (is_load && loop_.Owns(function_.block_of(value))) {
      context_.trace->Add(
          "hoist.refused",
          {{"value", value},
           {"culprit", obstacle.culprit},
           {"remark", std::string("this load stays in its loop: ") + obstacle.reason}});
    }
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
