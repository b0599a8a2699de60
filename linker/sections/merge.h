// Keeps one copy of each string and constant in the sections that are marked mergeable.
#pragma once

#include "linker/context.h"

namespace huecc::linker {

// Cuts each such section into pieces, and puts the distinct pieces of like sections in one pool.
void MergeSections(Context& context);

}  // namespace huecc::linker
