// Sixteen bytes of text that are tested at once. Each test gives a mask with a bit for each byte,
// the first byte's lowest.
#pragma once

#include <emmintrin.h>

#include <cstdint>

namespace huecc {

class ByteBlock {
 public:
  static constexpr int kSize = 16;
  static constexpr uint32_t kAll = 0xffff;

  explicit ByteBlock(const char* bytes)
      : bytes_(_mm_loadu_si128(reinterpret_cast<const __m128i*>(bytes))) {}

  template <char... kWanted>
  uint32_t AnyOf() const {
    return _mm_movemask_epi8((_mm_cmpeq_epi8(bytes_, _mm_set1_epi8(kWanted)) | ...));
  }
  uint32_t Letters() const { return Between(bytes_ | _mm_set1_epi8('a' ^ 'A'), 'a', 'z'); }
  uint32_t Digits() const { return Between(bytes_, '0', '9'); }
  uint32_t NonAscii() const { return _mm_movemask_epi8(bytes_); }

 private:
  // Moves the range to the bottom of the signed bytes, where one comparison tests it.
  static uint32_t Between(__m128i bytes, char low, char high) {
    const __m128i moved = _mm_add_epi8(bytes, _mm_set1_epi8(static_cast<char>(-128 - low)));
    return _mm_movemask_epi8(
        _mm_cmplt_epi8(moved, _mm_set1_epi8(static_cast<char>(-127 + high - low))));
  }

  __m128i bytes_;
};

}  // namespace huecc
