// Decides which symbols other modules can see, under which version, and which they can override.
#pragma once

#include "linker/context.h"

namespace huecc::linker {

// Sets `version`, `exported` and `preemptible` of every global symbol.
void ChooseExports(Context& context);

}  // namespace huecc::linker
