// Lowers register pressure before coloring, after Braun and Hack, "Register Spilling and Live-Range
// Splitting for SSA-Form Programs" (2009).
#pragma once

#include "regalloc/spilling/pressure.h"
#include "regalloc/spilling/prices.h"

namespace huecc::regalloc {

// Splits live ranges until no point has more values in registers than there are registers, counting
// only the callee-saved ones at a call. The function stays in SSA form.
//   %x = ...; call f; use %x   =>   %x = ...; spill $x, %x; call f; %x2 = copy $x; use %x2
void LowerPressure(Problem& problem, const Liveness& liveness, const Pressure& pressure,
                   const Prices& prices);

}  // namespace huecc::regalloc
