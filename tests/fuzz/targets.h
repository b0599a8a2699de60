// The fuzz targets. Each gives arbitrary bytes to one reader, which may refuse them with
// diagnostics or a FatalError. Any other exception, a crash or a hang is a fault.
#pragma once

#include <string_view>

namespace huecc::fuzz {

void Preprocess(std::string_view input);
void Compile(std::string_view input);
void Ssa(std::string_view input);
void Link(std::string_view input);
void Assemble(std::string_view input);
void Color(std::string_view input);

}  // namespace huecc::fuzz
