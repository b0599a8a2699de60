// Records what the front end made of a function: its tokens, its nodes, and their names and types.
#pragma once

#include <span>

#include "driver/explain/source_table.h"
#include "frontend/ast/translation_unit.h"
#include "frontend/preprocess/token.h"

namespace huecc::driver::explain {

// The fields of a RecordedFunction that come from the front end, for the function whose name is at
// `location`. `tokens` are those of the whole unit. For a .ssa file there is no `unit`.
Json RecordSyntax(const frontend::TranslationUnit* unit, std::span<const frontend::Token> tokens,
                  SourceLocation location, SourceTable& sources);

}  // namespace huecc::driver::explain
