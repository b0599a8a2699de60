// -r: combines objects into one object. Relocations are carried over instead of being applied.
#pragma once

#include "linker/context.h"

namespace huecc::linker {

Image WriteRelocatable(Context& context);

}  // namespace huecc::linker
