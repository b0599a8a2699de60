// The driver's part in -fprofile-generate and -fprofile-use: where a file's profile lies, and what
// to say if it does not fit.
#pragma once

#include "driver/options.h"
#include "ssa/module.h"
#include "support/diagnostics.h"

namespace huecc::driver {

// Does what the options ask for, if anything, to a module that no pass has seen yet.
void UseAndGenerateProfile(const Options& options, const Input& source, ssa::Module& module,
                           Diagnostics& diagnostics);

}  // namespace huecc::driver
