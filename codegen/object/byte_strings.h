// Appends numbers to a string of bytes, in the encodings of ELF and DWARF.
#pragma once

#include <cstdint>
#include <string>

namespace huecc::codegen {

// The host is little-endian, like the target.
inline void AppendInteger(std::string& bytes, uint64_t value, unsigned size) {
  bytes.append(reinterpret_cast<const char*>(&value), size);
}

inline void AppendUnsignedLeb128(std::string& bytes, uint64_t value) {
  for (; value >= 0x80; value >>= 7) bytes.push_back(static_cast<char>(value | 0x80));
  bytes.push_back(static_cast<char>(value));
}

inline void AppendSignedLeb128(std::string& bytes, int64_t value) {
  for (; value < -0x40 || value >= 0x40; value >>= 7)
    bytes.push_back(static_cast<char>(value | 0x80));
  bytes.push_back(static_cast<char>(value & 0x7f));
}

inline void AppendLeb128(std::string& bytes, int64_t value, bool is_signed) {
  is_signed ? AppendSignedLeb128(bytes, value) : AppendUnsignedLeb128(bytes, value);
}

}  // namespace huecc::codegen
