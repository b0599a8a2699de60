// Constant folding and algebraic rules, shared by the builder and the passes.
#pragma once

#include "ssa/builder.h"

namespace huecc::ssa {

// Returns a simpler value that equals `operation`, building what it needs with `builder`. Otherwise
// returns none, perhaps after rewriting `operation` into its canonical form.
ValueId Simplify(Builder& builder, Operation& operation);

// The constant that an operation which Fold covers gives, or none.
ValueId FoldConstants(Function& function, const Operation& operation);

}  // namespace huecc::ssa
