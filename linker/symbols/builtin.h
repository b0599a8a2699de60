// The symbols that the linker defines when a program refers to them.
#pragma once

#include "linker/context.h"
#include "linker/output/layout.h"

namespace huecc::linker {

// Defines `__dso_handle`, which ties atexit handlers to their module, if no start file has. A
// shared library that uses it also gets the destructor that runs those handlers when it is closed.
// Runs after ResolveSymbols.
void DefineDsoHandle(Context& context);

// Symbols such as `_end`, `__init_array_start` and `__start_SECTION` are declared before
// relocations are scanned, and get their addresses after layout.
void DeclareBoundaries(Context& context);
void PlaceBoundaries(Context& context, const Layout& layout);

}  // namespace huecc::linker
