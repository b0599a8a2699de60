// The textbook's spill: a store after each definition, and a reload before each use.
#pragma once

#include "regalloc/spilling/spill_code.h"

namespace huecc::regalloc {

// Returns the values that now live only briefly, so that spilling them again would gain nothing.
std::vector<ValueId> SpillEverywhere(Problem& problem, SpillCode& spill_code,
                                     std::span<const ValueId> values);

}  // namespace huecc::regalloc
