// Reads a relocatable object into the link.
#pragma once

#include <functional>

#include "linker/context.h"

namespace huecc::linker {

// Adds the object's sections and symbols. `object` holds its name and position.
void LoadObject(Context& context, Object object, const ElfReader& reader);

// Calls `visit` with the name of each global symbol that an object defines, without loading it.
void ForEachDefinition(const ElfReader& reader, const std::function<void(std::string_view)>& visit);

}  // namespace huecc::linker
