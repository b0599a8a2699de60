// Describes an allocation problem, and its parts, to the trace and the statistics.
#pragma once

#include "regalloc/problem.h"

namespace huecc::regalloc {

// The pressure and the live ranges, before anything is spilled.
void ReportPressure(const Problem& problem);

Datum NamesOf(RegisterSet registers, const Machine& machine);
Datum NameOf(Location location, const Machine& machine);

}  // namespace huecc::regalloc
