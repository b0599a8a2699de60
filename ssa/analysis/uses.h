// Who uses each value. The IR keeps no such lists, so a pass that wants them takes a snapshot.
#pragma once

#include "ssa/function.h"
#include "support/grouped.h"

namespace huecc::ssa {

IdVector<ValueId, uint32_t> CountUses(const Function& function);

// For each value that is not floating, the instructions that use it, once for each use.
using Users = Grouped<ValueId, ValueId>;
Users FindUsers(const Function& function);

}  // namespace huecc::ssa
