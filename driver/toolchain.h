// Where the system keeps its headers and libraries, and how build systems ask about that.
#pragma once

#include <string>
#include <vector>

#include "driver/options.h"

namespace huecc::driver {

std::vector<frontend::IncludeDirectory> IncludeDirectories(const Options& options);

// Without those of -L.
std::vector<std::string> LibraryDirectories(const Options& options);
// The path of a start file or library, or just `name` if there is none.
std::string FindSystemFile(const Options& options, const std::string& name);

// The answer to one of Options::queries.
std::string Answer(const Options& options, const std::string& query);
// What -v prints before compiling. CMake reads it, so it has gcc's format.
std::string DescribeSetup(const Options& options);

}  // namespace huecc::driver
