// Gathers input sections into the sections of the output, and puts those in order.
#pragma once

#include "linker/context.h"

namespace huecc::linker {

// ".text.startup" => ".text"
std::string_view OutputNameOf(std::string_view name);

// Fills `context.outputs`, and gives each live section its offset in one of them. Sections that
// the linker made come after those of the objects, and are left out if they are empty.
void BuildOutputSections(Context& context);

// Adds a section that is not loaded, such as the symbol table, after all others.
OutputId AppendOutput(Context& context, Section section, std::string contents);

}  // namespace huecc::linker
