// Reads the initial contents of objects that never change.
#pragma once

#include "passes/context.h"

namespace huecc::passes {

// The value that a load gives, or none if it is not known.
ValueId FoldConstantLoad(Context& context, ValueId address, int64_t offset, Type type);

// The bytes from `address` up to the end of what its initializer spells out, if they are known.
std::optional<std::string_view> ConstantBytesAt(const Context& context, ValueId address);
// The string there, without its terminator.
std::optional<std::string_view> ConstantStringAt(const Context& context, ValueId address);

}  // namespace huecc::passes
