// The macros that describe the compiler, the target and the options.
#pragma once

#include <string>

#include "frontend/language_options.h"
#include "frontend/preprocess/preprocessor_options.h"

namespace huecc::frontend {

// As #define lines. They are scanned only when used, so the many unused ones cost little.
std::string PredefinedMacros(const LanguageOptions& language, const PreprocessorOptions& options);

}  // namespace huecc::frontend
