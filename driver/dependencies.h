// Says which files a source needs: in the make rules of the -M family of flags, and for -H.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "driver/options.h"
#include "frontend/preprocess/preprocessor.h"

namespace huecc::driver {

std::string QuoteForMake(std::string_view path);

// The first of `files` is the source itself.
std::string MakeRule(const DependencyOptions& options, std::string_view default_target,
                     std::span<const frontend::Dependency> files);

// Each header that the source has included, after a dot for each level of nesting.
std::string ListHeaders(const SourceManager& sources);

}  // namespace huecc::driver
