// The headers and helper routines that are built into huecc. cmake/Runtime.cmake makes the
// definitions.
#pragma once

#include <span>
#include <string_view>

#include "frontend/preprocess/preprocessor_options.h"

namespace huecc::runtime {

// The files of runtime/include.
std::span<const frontend::EmbeddedHeader> Headers();

// An archive of runtime/*.c. It is empty in the first-stage compiler, whose job is to compile them.
std::string_view Library();

}  // namespace huecc::runtime
