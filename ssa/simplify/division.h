// Division by a constant as multiplication (Granlund and Montgomery, 1994). This is no rule of
// Simplify, because a division is easier to analyze, and smaller, than what it expands to.
#pragma once

#include "ssa/builder.h"

namespace huecc::ssa {

// Returns the value of a division or remainder by a constant other than zero, computed without
// dividing. For any other operation, returns none.
ValueId ExpandDivision(Builder& builder, const Operation& operation);

}  // namespace huecc::ssa
