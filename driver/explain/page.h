// Puts a recording into the explorer's page.
#pragma once

#include <string>
#include <string_view>

namespace huecc::driver::explain {

// The bundle of explorer/, as cmake/Explorer.cmake embeds it. Empty in a build without Node.
std::string_view PageTemplate();

// Throws FatalError if this build cannot write what `path` asks for.
void CheckPageIsAvailable(std::string_view path);
// For a path that ends in ".json", the recording alone.
std::string MakePage(std::string_view path, std::string recording);

}  // namespace huecc::driver::explain
