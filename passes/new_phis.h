// Says why a step has made a phi. SSA construction gives its own reasons, which name the
// assignments.
#pragma once

#include "passes/context.h"

namespace huecc::passes {

// Adds a remark to the trace for each phi among the values from index `first_new` on.
[[gnu::cold]] void ExplainNewPhis(const Context& context, std::string_view step,
                                  uint32_t first_new);

}  // namespace huecc::passes
