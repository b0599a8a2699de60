// Finds and opens the inputs, and tells their formats apart.
#pragma once

#include <optional>

#include "linker/context.h"

namespace huecc::linker {

// Loads the objects, opens the shared libraries, and notes what each archive member offers.
void LoadInputs(Context& context);

// Loads a member, unless that has been done.
void LoadMember(Context& context, MemberId member);

// The first file of this name in the -L folders.
std::optional<std::string> FindInLibraryPaths(const LinkOptions& options, std::string_view name);

}  // namespace huecc::linker
