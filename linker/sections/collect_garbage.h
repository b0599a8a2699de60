// --gc-sections: drops the sections that nothing reachable refers to.
#pragma once

#include "linker/context.h"

namespace huecc::linker {

// Clears `live` on them. Exports must have been chosen.
void CollectGarbage(Context& context);

}  // namespace huecc::linker
