// -fprofile-generate and -fprofile-use. Both work on a module fresh from lowering, so the profile
// does not depend on what the passes do. docs/whole-program.md describes the file.
#pragma once

#include <string_view>
#include <vector>

#include "ssa/module.h"

namespace huecc::ssa {

// Makes the program count its calls and branches, and add them to the file `path` when it exits.
void AddCounters(Module& module, std::string_view path, bool is_atomic);

// Turns the counts in `file` into odds, entry counts and likely callees. Returns the functions that
// the file does not describe as they are now, which are left alone. Throws FatalError, with nothing
// changed, if it is no sound profile.
std::vector<SymbolId> ApplyProfile(Module& module, std::string_view file);

}  // namespace huecc::ssa
