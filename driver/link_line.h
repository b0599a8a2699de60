// Turns the command line into the linker's input, with the start files and the C library.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "driver/options.h"
#include "linker/linker.h"

namespace huecc::driver {

// `objects` holds what each source among the inputs was compiled to, in their order.
// `runtime_library` is an archive, and may be empty.
linker::LinkOptions MakeLinkOptions(const Options& options,
                                    std::span<const std::string_view> objects,
                                    std::string_view runtime_library);

// The `ld` command that would do the same, for -v. CMake and libtool read it.
std::string DescribeLink(const linker::LinkOptions& link);

}  // namespace huecc::driver
