// Turns a checked translation unit into IR. Local variables become stack slots, read and written by
// plain loads and stores; ssa::PromoteSlots makes SSA values of them. No block is unreachable.
#pragma once

#include "frontend/ast/translation_unit.h"
#include "ssa/module.h"
#include "support/diagnostics.h"

namespace huecc::frontend {

// Fills in an empty module with what `unit` exports, and with all that this refers to. The unit
// must be free of errors. What huecc cannot compile is reported, and then the module is incomplete.
// If the module has debug_info, that is filled in too.
void Lower(const TranslationUnit& unit, const LanguageOptions& options, Diagnostics& diagnostics,
           ssa::Module& module);

}  // namespace huecc::frontend
