#include "frontend/preprocess/literals.h"

#include <algorithm>
#include <bit>
#include <cfenv>
#include <charconv>
#include <cmath>
#include <cstdlib>

#include "frontend/preprocess/spelling.h"

namespace huecc::frontend {
namespace {

constexpr Error<std::string_view> kInvalidSuffix{"invalid suffix '%s' on a number"};
constexpr Error<std::string_view, int64_t> kInvalidDigit{"invalid digit '%s' in a base-%s number"};
constexpr Error<> kMissingExponent{"the number's exponent is missing or has no digits"};
constexpr Error<> kDecimalFloat{"decimal floating types are not supported"};
constexpr Error<> kInexactFloat128{
    "a __float128 constant is supported only if a long double holds it exactly"};
constexpr Error<> kTooLargeForBitInt{"the number does not fit the widest _BitInt, of 128 bits"};
constexpr Warning<> kTooLarge{WarningId::kConstraint,
                              "the number is too large for any integer type"};
constexpr Warning<> kBecomesUnsigned{WarningId::kConstraint,
                                     "the number is so large that it is unsigned"};
constexpr Warning<> kFloatOverflow{WarningId::kOverflow,
                                   "the number exceeds the range of its type"};
constexpr Warning<std::string_view> kLiteralExtension{WarningId::kPedantic,
                                                      "%s are an extension to this version of C"};
constexpr Warning<std::string_view> kUnknownEscape{WarningId::kConstraint, "unknown escape '%s'"};
constexpr Warning<> kEscapeTooLarge{WarningId::kConstraint, "the escape sequence is out of range"};
constexpr Error<> kEmptyHexEscape{"'\\x' is not followed by hexadecimal digits"};
constexpr Error<> kBadUniversalCharacter{"invalid universal character name"};
constexpr Error<> kInvalidUtf8{"a wide or Unicode literal must be written in UTF-8"};
constexpr Error<> kMixedEncodings{"strings with different prefixes cannot be joined"};
constexpr Error<> kEmptyCharacter{"empty character constant"};
constexpr Error<> kUnicodeCharacterTooLong{"the character does not fit its type"};
constexpr Warning<> kCharacterTooLong{WarningId::kGeneral,
                                      "the character constant is too long for its type"};
constexpr Warning<> kMultipleCharacters{WarningId::kMultichar, "multi-character constant"};

bool IsExactInLongDouble(const std::string& number) {
  std::fesetround(FE_UPWARD);
  const long double above = std::strtold(number.c_str(), nullptr);
  std::fesetround(FE_DOWNWARD);
  const long double below = std::strtold(number.c_str(), nullptr);
  std::fesetround(FE_TONEAREST);
  return above == below;
}

// C23 6.4.4.2 and 6.4.4.3, with GNU C's imaginary and __float128 suffixes.
class NumberParser {
 public:
  NumberParser(std::string_view text, SourceLocation location, const LanguageOptions& language,
               Diagnostics& diagnostics)
      : text_(text),
        rest_(text),
        location_(location),
        language_(language),
        diagnostics_(diagnostics) {}

  NumberLiteral Parse() {
    ReadBase();
    const std::string_view digits = TakeDigits(std::max(base_, 10U));
    const bool has_point = base_ != 2 && Take(".");
    if (has_point) TakeDigits(std::max(base_, 10U));
    const bool has_exponent = base_ != 2 && TakeEitherCase(base_ == 16 ? "p" : "e");
    if (has_point || has_exponent) {
      ParseFloating(has_exponent);
    } else {
      ParseInteger(digits);
    }
    return result_;
  }

 private:
  bool Take(std::string_view prefix) {
    if (!rest_.starts_with(prefix)) return false;
    rest_.remove_prefix(prefix.size());
    return true;
  }

  // All in lower case or all in upper: "lL" is no suffix.
  bool TakeEitherCase(std::string_view lower) {
    return !rest_.empty() && (rest_[0] | 0x20) == lower[0] && (Take(lower) || TakeUpperCase(lower));
  }

  bool TakeUpperCase(std::string_view lower) {
    std::string upper(lower);
    for (char& letter : upper) letter = static_cast<char>(letter >= 'a' ? letter - 0x20 : letter);
    return Take(upper);
  }

  std::string_view TakeDigits(unsigned base) {
    size_t count = 0;
    const auto is_digit = [&](size_t at) {
      return at < rest_.size() && DigitValue(rest_[at]) < base;
    };
    while (is_digit(count) || (count > 0 && is_digit(count + 1) && rest_[count] == '\'')) ++count;
    const std::string_view digits = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return digits;
  }

  void TakeImaginary() {
    if (rest_.empty() || result_.is_imaginary) return;
    result_.is_imaginary = TakeEitherCase("i") || TakeEitherCase("j");
    if (result_.is_imaginary)
      diagnostics_.Report(location_, kLiteralExtension, "imaginary constants");
  }

  void ReadBase() {
    if (text_[0] != '0') return;
    base_ = 8;
    if (text_.size() < 3) return;
    const char letter = static_cast<char>(text_[1] | 0x20);
    const char digit = text_[2] == '.' && text_.size() > 3 ? text_[3] : text_[2];
    if (letter == 'x' && DigitValue(digit) < 16) base_ = 16;
    if (letter == 'b' && DigitValue(text_[2]) < 2) base_ = 2;
    if (base_ != 8) rest_.remove_prefix(2);
    if (base_ == 2 && !language_.AtLeast(Standard::kC23)) {
      diagnostics_.Report(location_, kLiteralExtension, "binary constants");
    }
  }

  void ParseInteger(std::string_view digits) {
    bool overflows = false;
    for (const char& digit : digits) {
      if (digit == '\'') continue;
      if (DigitValue(digit) >= base_) {
        return diagnostics_.Report(location_, kInvalidDigit, std::string_view(&digit, 1), base_);
      }
      overflows |= __builtin_mul_overflow(result_.integer, base_, &result_.integer);
      overflows |= __builtin_add_overflow(result_.integer, DigitValue(digit), &result_.integer);
    }
    const std::string_view suffix = rest_;
    TakeImaginary();
    bool is_unsigned = TakeEitherCase("u");
    TakeImaginary();
    const bool is_bit_precise = TakeEitherCase("wb");
    const int longs = is_bit_precise ? 0 : TakeEitherCase("ll") ? 2 : TakeEitherCase("l") ? 1 : 0;
    TakeImaginary();
    is_unsigned = is_unsigned || TakeEitherCase("u");
    TakeImaginary();
    if (!rest_.empty()) return diagnostics_.Report(location_, kInvalidSuffix, suffix);
    if (is_bit_precise) return ChooseBitWidth(is_unsigned, overflows);
    if (overflows || result_.integer > UINT64_MAX) diagnostics_.Report(location_, kTooLarge);
    result_.integer = static_cast<uint64_t>(result_.integer);
    ChooseIntegerType(is_unsigned, longs);
  }

  // The first type of the standard's list that holds the value.
  void ChooseIntegerType(bool is_unsigned, int longs) {
    const bool may_be_unsigned = is_unsigned || base_ != 10;
    if (result_.integer > (may_be_unsigned ? UINT32_MAX : INT32_MAX)) longs = std::max(longs, 1);
    const bool exceeds_signed =
        result_.integer > static_cast<Uint128>(longs == 0 ? INT32_MAX : INT64_MAX);
    if (exceeds_signed && !may_be_unsigned) diagnostics_.Report(location_, kBecomesUnsigned);
    result_.type = static_cast<NumberType>(2 * longs + (is_unsigned || exceeds_signed ? 1 : 0));
  }

  void ChooseBitWidth(bool is_unsigned, bool overflows) {
    const int width = std::max<int>(std::bit_width(result_.integer), 1) + (is_unsigned ? 0 : 1);
    if (overflows || width > 128) diagnostics_.Report(location_, kTooLargeForBitInt);
    result_.type = is_unsigned ? NumberType::kUnsignedBitInt : NumberType::kBitInt;
    result_.bit_width = std::min(width, 128);
  }

  void ParseFloating(bool has_exponent) {
    result_.type = NumberType::kDouble;
    if (has_exponent && !Take("+")) Take("-");
    if (has_exponent ? TakeDigits(10).empty() : base_ == 16) {
      return diagnostics_.Report(location_, kMissingExponent);
    }
    std::string number(text_.substr(0, text_.size() - rest_.size()));
    std::erase(number, '\'');
    if (!ReadFloatingSuffix()) return;
    if (result_.type == NumberType::kFloat128 && !IsExactInLongDouble(number)) {
      return diagnostics_.Report(location_, kInexactFloat128);
    }
    // Reading it in a wider type first would round twice.
    switch (result_.type) {
      case NumberType::kFloat: result_.floating = std::strtof(number.c_str(), nullptr); break;
      case NumberType::kDouble: result_.floating = std::strtod(number.c_str(), nullptr); break;
      default: result_.floating = std::strtold(number.c_str(), nullptr);
    }
    if (std::isinf(result_.floating)) diagnostics_.Report(location_, kFloatOverflow);
  }

  bool ReadFloatingSuffix() {
    constexpr std::pair<std::string_view, NumberType> kSuffixes[] = {
        {"f128", NumberType::kFloat128}, {"f64x", NumberType::kLongDouble},
        {"f32x", NumberType::kDouble},   {"f64", NumberType::kDouble},
        {"f32", NumberType::kFloat},     {"f", NumberType::kFloat},
        {"l", NumberType::kLongDouble},  {"w", NumberType::kLongDouble},
        {"q", NumberType::kFloat128}};
    const std::string_view suffix = rest_;
    if (TakeEitherCase("df") || TakeEitherCase("dd") || TakeEitherCase("dl")) {
      diagnostics_.Report(location_, kDecimalFloat);
      return false;
    }
    TakeImaginary();
    for (const auto& [spelling, type] : kSuffixes) {
      if (!TakeEitherCase(spelling)) continue;
      result_.type = type;
      break;
    }
    TakeImaginary();
    if (!rest_.empty()) diagnostics_.Report(location_, kInvalidSuffix, suffix);
    return rest_.empty();
  }

  std::string_view text_;
  std::string_view rest_;
  SourceLocation location_;
  const LanguageOptions& language_;
  Diagnostics& diagnostics_;
  unsigned base_ = 10;
  NumberLiteral result_;
};

Encoding EncodingOf(std::string_view literal) {
  switch (literal[0]) {
    case 'L': return Encoding::kWide;
    case 'U': return Encoding::kUtf32;
    case 'u': return literal[1] == '8' ? Encoding::kUtf8 : Encoding::kUtf16;
    default: return Encoding::kPlain;
  }
}

// Turns what is between a literal's quotes into code units (C23 6.4.4.5).
class TextEncoder {
 public:
  TextEncoder(Encoding encoding, Diagnostics& diagnostics, std::string& bytes)
      : unit_size_(CodeUnitSize(encoding)), diagnostics_(diagnostics), bytes_(bytes) {}

  void Append(std::string_view literal, SourceLocation location) {
    location_ = location;
    rest_ = literal.substr(literal.find(literal.back()) + 1);
    rest_.remove_suffix(1);
    while (!rest_.empty()) {
      if (rest_[0] == '\\') {
        AppendEscape();
      } else if (unit_size_ == 1) {
        bytes_ += Take(rest_.find('\\'));
      } else if (const std::optional<CodePoint> character = ReadUtf8(rest_)) {
        AppendCodePoint(*character);
      } else {
        return diagnostics_.Report(location_, kInvalidUtf8);
      }
    }
  }

 private:
  std::string_view Take(size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  void AppendUnit(uint32_t unit) {
    for (unsigned byte = 0; byte < unit_size_; ++byte)
      bytes_ += static_cast<char>(unit >> 8 * byte);
  }

  void AppendCodePoint(CodePoint character) {
    Take(character.length);
    if (unit_size_ == 1) return AppendUtf8(bytes_, character.value);
    if (unit_size_ == 4 || character.value < 0x10000) return AppendUnit(character.value);
    AppendUnit(0xd800 + ((character.value - 0x10000) >> 10));
    AppendUnit(0xdc00 + (character.value & 0x3ff));
  }

  void AppendEscape() {
    constexpr std::string_view kLetters = "abfnrtveE'\"?\\";
    constexpr std::string_view kValues = "\a\b\f\n\r\t\v\33\33'\"?\\";
    const char letter = rest_.size() > 1 ? rest_[1] : '\\';
    if (letter == 'u' || letter == 'U') {
      const std::optional<CodePoint> character = ReadUniversalCharacter(rest_);
      if (character && IsValidUniversalCharacter(character->value))
        return AppendCodePoint(*character);
      Take(2);
      return diagnostics_.Report(location_, kBadUniversalCharacter);
    }
    if (DigitValue(letter) < 8) return AppendNumericEscape(1, 8, 3);
    if (letter == 'x') return AppendNumericEscape(2, 16, SIZE_MAX);
    const size_t index = kLetters.find(letter);
    const std::string_view escape = Take(2);
    if (index == std::string_view::npos) diagnostics_.Report(location_, kUnknownEscape, escape);
    AppendUnit(index == std::string_view::npos ? letter : kValues[index]);
  }

  void AppendNumericEscape(size_t prefix, unsigned base, size_t most_digits) {
    Take(prefix);
    uint64_t value = 0;
    size_t count = 0;
    bool overflows = false;
    for (; count < most_digits && !rest_.empty() && DigitValue(rest_[0]) < base; ++count) {
      value = value * base + DigitValue(Take(1)[0]);
      overflows |= value > LowMask(8 * unit_size_);
    }
    if (count == 0) diagnostics_.Report(location_, kEmptyHexEscape);
    if (overflows) diagnostics_.Report(location_, kEscapeTooLarge);
    AppendUnit(value);
  }

  unsigned unit_size_;
  Diagnostics& diagnostics_;
  std::string& bytes_;
  std::string_view rest_;
  SourceLocation location_;
};

}  // namespace

NumberLiteral LiteralReader::ReadNumber(const Token& token) const {
  const std::string_view text = names_[token.name];
  // Most numbers are plain decimal ints.
  int value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (end == text.end() && error == std::errc() && (text[0] != '0' || text.size() == 1)) {
    return {.integer = static_cast<Uint128>(value)};
  }
  return NumberParser(text, token.location, language_, diagnostics_).Parse();
}

CharacterLiteral LiteralReader::ReadCharacter(const Token& token) const {
  const auto [encoding, bytes] = ReadString({&token, 1});
  const size_t unit_size = CodeUnitSize(encoding);
  if (names_[token.name].ends_with("''") && bytes.empty()) {
    diagnostics_.Report(token.location, kEmptyCharacter);
  }
  if (bytes.empty()) return {encoding};
  uint32_t value = 0;
  if (encoding == Encoding::kPlain) {
    for (const uint8_t byte : bytes) value = value << 8 | byte;
    if (bytes.size() == 1)
      return {encoding, language_.unsigned_char ? value : SignExtend(value, 8)};
    diagnostics_.Report(token.location, bytes.size() > 4 ? kCharacterTooLong : kMultipleCharacters);
    return {encoding, SignExtend(value, 32)};
  }
  if (bytes.size() > unit_size && encoding == Encoding::kWide) {
    diagnostics_.Report(token.location, kCharacterTooLong);
  } else if (bytes.size() > unit_size) {
    diagnostics_.Report(token.location, kUnicodeCharacterTooLong);
  }
  bytes.copy(reinterpret_cast<char*>(&value), unit_size, bytes.size() - unit_size);
  return {encoding, encoding == Encoding::kWide ? SignExtend(value, 32) : value};
}

StringLiteral LiteralReader::ReadString(std::span<const Token> tokens) const {
  StringLiteral string;
  for (const Token& token : tokens) {
    const Encoding encoding = EncodingOf(names_[token.name]);
    if (encoding == Encoding::kPlain || encoding == string.encoding) continue;
    if (string.encoding != Encoding::kPlain) diagnostics_.Report(token.location, kMixedEncodings);
    string.encoding = encoding;
  }
  TextEncoder encoder(string.encoding, diagnostics_, string.bytes);
  for (const Token& token : tokens) encoder.Append(names_[token.name], token.location);
  return string;
}

}  // namespace huecc::frontend
