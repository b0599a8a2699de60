// Reports on the file that a program built with --count has written. Both throw FatalError.
#pragma once

#include <string>

namespace huecc::driver {

// The totals, the busiest functions, and the lines with the most spill code.
std::string CountsAsText(const std::string& path);
// Every function and line that ran.
std::string CountsAsJson(const std::string& path);

}  // namespace huecc::driver
