// Small conversions of source text that the scanner, the literals and the macros share.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace huecc::frontend {

// The value of a digit in any base up to 16, or 16 if it is none.
constexpr unsigned DigitValue(char byte) {
  if (byte >= '0' && byte <= '9') return byte - '0';
  const char lower = static_cast<char>(byte | 0x20);
  return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : 16;
}

struct CodePoint {
  uint32_t value;
  uint32_t length;  // in bytes of source
};

// Reads a whole \uXXXX or \UXXXXXXXX from the start of `text`.
std::optional<CodePoint> ReadUniversalCharacter(std::string_view text);
// Whether C11 6.4.3 lets a universal character name stand for `value`.
bool IsValidUniversalCharacter(uint32_t value);
std::optional<CodePoint> ReadUtf8(std::string_view text);
void AppendUtf8(std::string& text, uint32_t value);

// A string literal whose value is `text`.
std::string Quote(std::string_view text);
// Removes the prefix and quotes of a string literal, and undoes \" and \\ (C11 6.10.9).
std::string Destringize(std::string_view literal);

// Gives nothing if there are none.
std::optional<std::string> ReplaceTrigraphs(std::string_view text);

}  // namespace huecc::frontend
