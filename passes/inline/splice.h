// Replaces a call with a copy of its callee's body. What to inline is decided elsewhere.
#pragma once

#include "passes/context.h"

namespace huecc::passes {

// Whether the call passes and expects what the callee takes and gives, which C does not ensure.
bool IsCompatibleCall(const Context& context, ValueId call, const Function& callee);

// Returns the copy of each of the callee's values.
// The time goes by the callee's size and by what follows the call in its block, so a block's calls
// are best inlined last to first. If the callee never returns, blocks become unreachable.
IdVector<ValueId, ValueId> Splice(Context& context, ValueId call, const Function& callee);

}  // namespace huecc::passes
