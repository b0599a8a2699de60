// Integers of 128 bits, computed as pairs of i64s.
#pragma once

#include "frontend/lower/values/emitter.h"

namespace huecc::frontend::lower {

Value ApplyToWide(Emitter& out, BinaryOperator op, Value left, Value right);
ValueId TestWide(Emitter& out, BinaryOperator comparison, Value left, Value right);

}  // namespace huecc::frontend::lower
