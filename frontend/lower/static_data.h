// Turns constant initializers into bytes and relocations.
#pragma once

#include <optional>

#include "frontend/lower/symbols.h"

namespace huecc::frontend::lower {

// The bytes in memory of a number of a real or pointer type.
Uint128 BitsOf(const Type& type, Number number);

// Gives nothing if some item is not a constant, which only that of an automatic object can be.
std::optional<ssa::Data> BuildData(Symbols& symbols, const Initializer& initializer);

}  // namespace huecc::frontend::lower
