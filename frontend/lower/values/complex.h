// Complex arithmetic (C17 G.5), on floating parts and on integer ones.
#pragma once

#include "frontend/lower/values/emitter.h"

namespace huecc::frontend::lower {

// For + - * and /. One of the operands may be real.
Value ApplyToComplex(Emitter& out, BinaryOperator op, Value left, Value right, TypeId result);

}  // namespace huecc::frontend::lower
