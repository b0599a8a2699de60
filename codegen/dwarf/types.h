// The entries for types (DWARF 5, chapter 5).
#pragma once

#include <string_view>

#include "codegen/dwarf/debug_unit.h"

namespace huecc::codegen {

// `target` is the entry of the type's target. For an array of variable length, `length` is an
// expression that computes it, or empty if that is not possible.
void WriteType(DebugBytes& out, const DebugUnit& unit, const ssa::DebugType& type, Label target,
               std::string_view length);

}  // namespace huecc::codegen
