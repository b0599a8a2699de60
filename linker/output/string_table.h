// Builds an ELF string table.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace huecc::linker {

struct StringTable {
  // Returns the offset of the copy.
  uint32_t Add(std::string_view text) {
    if (text.empty()) return 0;
    const uint32_t offset = bytes.size();
    bytes += text;
    bytes += '\0';
    return offset;
  }

  std::string bytes = std::string(1, '\0');
};

}  // namespace huecc::linker
