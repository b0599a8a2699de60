// Reads and replaces some of the bytes of a value of up to eight, as memory would.
#pragma once

#include "ssa/builder.h"

namespace huecc::passes {

inline bool FitsRegister(ssa::Type type) { return SizeOf(type) <= sizeof(uint64_t); }

// The bytes of `whole` from `offset` on, as a `type`.
ssa::ValueId ExtractBytes(ssa::Builder& builder, ssa::ValueId whole, unsigned offset,
                          ssa::Type type);
// The integer `whole`, with `part` in place of the bytes from `offset` on.
ssa::ValueId InsertBytes(ssa::Builder& builder, ssa::ValueId whole, unsigned offset,
                         ssa::ValueId part);

}  // namespace huecc::passes
