// Evaluates the expressions of #if, #elif and #embed's limit (C23 6.10.2).
#pragma once

#include <cstdint>

#include "frontend/preprocess/environment.h"
#include "frontend/preprocess/macros/macro_table.h"

namespace huecc::frontend {

class Directives;
class Expander;

// Reads up to and including `terminator`. After an error the value is 0.
int64_t EvaluateCondition(const Environment& environment, MacroTable& macros, Expander& expander,
                          Directives& directives, TokenKind terminator);

}  // namespace huecc::frontend
