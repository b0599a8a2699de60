// The front end between tokens and lowering: parses, resolves names and checks types.
#pragma once

#include "frontend/ast/translation_unit.h"
#include "frontend/language_options.h"
#include "frontend/preprocess/preprocessor.h"
#include "support/diagnostics.h"

namespace huecc::frontend {

// Reads all of the preprocessor's tokens into `unit`, which shares its interner. The unit may be
// lowered if `diagnostics` has no errors afterwards.
void Analyze(Preprocessor& preprocessor, const LanguageOptions& language, Diagnostics& diagnostics,
             TranslationUnit& unit);

}  // namespace huecc::frontend
