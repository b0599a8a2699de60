#include "passes/new_phis.h"

namespace huecc::passes {
namespace {

// The first row that names the step, or its pass, gives the reason.
constexpr std::pair<std::string_view, std::string_view> kReasons[]{
    {"inline.scalars", ""},
    {"inline.recursion", "a call of the function itself has become a jump back"},
    {"inline", "it joins the returns of an inlined function, or came with its body"},
    {"gvn.loads", "it stands for a load whose value is known on each way in"},
    {"loop.rotate", "the loop's test was copied to before the loop, and both lead here"},
    {"loop.promote", "it holds in a register what the loop kept in memory"},
    {"loop.widen", "it is the loop's counter, made as wide as an address"},
    {"loop.reduce", "an address now advances by addition, in place of a multiplication"},
    {"cfg.thread", "a block was copied for a path that decides its branch, and both lead here"},
};

std::string_view ReasonForPhis(std::string_view step) {
  for (const auto& [name, reason] : kReasons) {
    if (Selects(name, step)) return reason;
  }
  return "after its changes, several values meet here";
}

}  // namespace

void ExplainNewPhis(const Context& context, std::string_view step, uint32_t first_new) {
  const Function& function = context.function;
  const std::string_view reason = ReasonForPhis(step);
  if (reason.empty()) return;
  for (uint32_t index = first_new; index < function.value_count(); ++index) {
    const ValueId phi(index);
    if (!function.Is(phi, kPhi) || !function.block_of(phi)) continue;
    context.trace->Add("rewrite.phi",
                       {{"value", phi},
                        {"step", step},
                        {"reason", reason},
                        {"remark", function.name(phi) ? "{step} adds a phi for {%value}: {reason}"
                                                      : "{step} adds a phi: {reason}"}});
  }
}

}  // namespace huecc::passes
