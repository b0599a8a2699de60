// FNV-1a, on whole words. What it is stored in outlives the compiler, so it never changes.
#pragma once

#include <cstdint>
#include <string_view>

namespace huecc {

class StableHash {
 public:
  StableHash& Add(uint64_t word) {
    value_ = (value_ ^ word) * 0x100000001b3;
    return *this;
  }
  StableHash& Add(std::string_view text) {
    for (const unsigned char byte : text) Add(byte);
    return *this;
  }
  uint64_t value() const { return value_; }

 private:
  uint64_t value_ = 0xcbf29ce484222325;
};

}  // namespace huecc
