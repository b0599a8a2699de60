#include "frontend/preprocess/spelling.h"

#include <bit>

namespace huecc::frontend {
namespace {

constexpr uint32_t kLastCodePoint = 0x10ffff;

bool IsSurrogate(uint32_t value) { return value >= 0xd800 && value <= 0xdfff; }

uint32_t Utf8Length(uint32_t value) {
  return value < 0x80 ? 1 : value < 0x800 ? 2 : value < 0x10000 ? 3 : 4;
}

}  // namespace

std::optional<CodePoint> ReadUniversalCharacter(std::string_view text) {
  if (!text.starts_with("\\u") && !text.starts_with("\\U")) return std::nullopt;
  CodePoint character{0, text[1] == 'u' ? 6U : 10U};
  if (text.size() < character.length) return std::nullopt;
  for (const char digit : text.substr(2, character.length - 2)) {
    if (DigitValue(digit) == 16) return std::nullopt;
    character.value = character.value * 16 + DigitValue(digit);
  }
  return character;
}

bool IsValidUniversalCharacter(uint32_t value) {
  if (value < 0xa0) return value == '$' || value == '@' || value == '`';
  return value <= kLastCodePoint && !IsSurrogate(value);
}

std::optional<CodePoint> ReadUtf8(std::string_view text) {
  const auto lead = static_cast<uint8_t>(text.front());
  const uint32_t length = std::countl_one(lead);
  if (length == 0) return CodePoint{lead, 1};
  if (length == 1 || length > 4 || text.size() < length) return std::nullopt;
  uint32_t value = lead & (0x7f >> length);
  for (const char byte : text.substr(1, length - 1)) {
    if ((byte & 0xc0) != 0x80) return std::nullopt;
    value = value << 6 | (byte & 0x3f);
  }
  if (Utf8Length(value) != length || value > kLastCodePoint || IsSurrogate(value)) {
    return std::nullopt;
  }
  return CodePoint{value, length};
}

void AppendUtf8(std::string& text, uint32_t value) {
  const uint32_t length = Utf8Length(value);
  const uint32_t lead = length == 1 ? 0 : 0xff00 >> length;
  text += static_cast<char>(lead | value >> 6 * (length - 1));
  for (uint32_t left = length - 1; left-- > 0;) {
    text += static_cast<char>(0x80 | (value >> 6 * left & 0x3f));
  }
}

std::string Quote(std::string_view text) {
  std::string literal = "\"";
  for (const char byte : text) {
    if (byte == '"' || byte == '\\' || byte == '\n') literal += '\\';
    literal += byte == '\n' ? 'n' : byte;
  }
  return literal += '"';
}

std::string Destringize(std::string_view literal) {
  std::string text;
  for (size_t index = literal.find('"') + 1; index + 1 < literal.size(); ++index) {
    if (literal[index] == '\\' && (literal[index + 1] == '"' || literal[index + 1] == '\\'))
      ++index;
    text += literal[index];
  }
  return text;
}

std::optional<std::string> ReplaceTrigraphs(std::string_view text) {
  constexpr std::string_view kLastCharacters = "=(/)'<!>-";
  constexpr std::string_view kMeanings = "#[\\]^{|}~";
  std::string replaced;
  size_t copied = 0;
  for (size_t at = text.find("??"); at != std::string_view::npos && at + 2 < text.size();
       at = text.find("??", at + 1)) {
    const size_t which = kLastCharacters.find(text[at + 2]);
    if (which == std::string_view::npos) continue;
    replaced.append(text.substr(copied, at - copied)) += kMeanings[which];
    copied = at + 3;
  }
  if (copied == 0) return std::nullopt;
  return replaced.append(text.substr(copied));
}

}  // namespace huecc::frontend
