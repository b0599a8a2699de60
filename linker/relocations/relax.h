// Rewrites instructions when the linker knows more than the compiler did (psABI, "Linker
// Optimization" and "Thread-Local Storage").
#pragma once

#include "linker/relocations/kinds.h"

namespace huecc::linker {

// Whether the code around the relocated field at `offset` is what the rewrite expects.
bool CanRewrite(Action action, std::string_view code, uint64_t offset);

// Rewrites the code around `field`. Returns the new place of the field, or null if there is none.
char* Rewrite(Action action, char* field);

}  // namespace huecc::linker
