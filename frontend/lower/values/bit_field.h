// Reads and writes bit-fields, touching no byte of any other kind of member (C17 3.14).
#pragma once

#include "frontend/lower/values/place.h"

namespace huecc::frontend::lower {

// A field that spans 3, 5, 6 or 7 bytes gets the aligned word around it, if that is safe to write.
Place WidenUnit(const Types& types, Place field, TypeId record, const Member& member);

Value LoadBitField(Emitter& out, const Place& field);
// Returns the value as the field holds it.
Value StoreBitField(Emitter& out, const Place& field, Value value);

}  // namespace huecc::frontend::lower
