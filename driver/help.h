// The table of flags as text for people: --help, the man page and the shell's completion.
#pragma once

#include <string>

namespace huecc::driver {

std::string HelpText();
// For --help=TOPIC. Throws FatalError for an unknown one.
std::string HelpTopic(const std::string& topic);

}  // namespace huecc::driver
