#include "ssa/text/scanner.h"

#include <bit>
#include <charconv>

#include "ssa/text/parser.h"

namespace huecc::ssa::text {
namespace {

using Kind = Token::Kind;

std::optional<Uint128> ParseDigits(std::string_view digits, int base) {
  constexpr size_t kMostDigits = 32;  // which cannot overflow
  if (digits.empty() || digits.size() > kMostDigits) return std::nullopt;
  Uint128 value = 0;
  for (const char& c : digits) {
    unsigned digit = 0;
    if (std::from_chars(&c, &c + 1, digit, base).ec != std::errc()) return std::nullopt;
    value = value * base + digit;
  }
  return value;
}

template <typename Float>
Uint128 ParseFloat(const Token& token, Type type) {
  Float value = 0;
  const auto [end, error] = std::from_chars(token.text.begin(), token.text.end(), value);
  if (error != std::errc() || end != token.text.end()) {
    Fail(token, "this is not a value of type " + std::string(NameOf(type)));
  }
  Uint128 bits = 0;
  std::memcpy(&bits, &value, SizeOf(type));
  return bits;
}

std::string Unquote(const Token& token, std::string_view quoted) {
  std::string bytes;
  for (size_t index = 1; index + 1 < quoted.size(); ++index) {
    if (quoted[index] != '\\') {
      bytes += quoted[index];
    } else if (const char c = quoted[++index]; c == 'n' || c == '\\' || c == '"') {
      bytes += c == 'n' ? '\n' : c;
    } else if (const auto byte = ParseDigits(quoted.substr(index++, 2), 16)) {
      bytes += static_cast<char>(*byte);
    } else {
      Fail(token, R"(a backslash must be followed by n, ", \ or two hexadecimal digits)");
    }
  }
  return bytes;
}

}  // namespace

void Fail(const Token& token, const std::string& message) {
  throw ParseError(token.location, message);
}

Scanner::Scanner(std::string_view text) : text_(text) {
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  if (text.starts_with(kByteOrderMark)) position_ = kByteOrderMark.size();
  Advance();
}

// Blank lines make no tokens.
void Scanner::Advance() {
  const std::string_view blanks = At(Kind::kLineEnd) ? " \t\r\n" : " \t\r";
  while (true) {
    position_ = std::min(text_.find_first_not_of(blanks, position_), text_.size());
    if (position_ == text_.size() || text_[position_] != ';') break;
    position_ = std::min(text_.find('\n', position_), text_.size());
  }
  const size_t start = position_;
  token_.location = SourceLocation(start);
  token_.kind = ScanToken();
  token_.text = text_.substr(start, position_ - start);
}

Kind Scanner::ScanToken() {
  if (position_ == text_.size()) return Kind::kFileEnd;
  const std::string_view rest = text_.substr(position_);
  const char c = rest[0];
  if (c == '"') return ScanString(), Kind::kString;
  if (rest.starts_with("...") || rest.starts_with("->")) {
    position_ += c == '.' ? 3 : 2;
    return Kind::kPunctuation;
  }
  ++position_;
  if (c == '\n') return Kind::kLineEnd;
  if (IsDigit(c) || (c == '-' && rest.size() > 1 && IsDigit(rest[1]))) {
    return ScanWord(true), Kind::kNumber;
  }
  if (IsWordCharacter(c)) return ScanWord(false), Kind::kWord;
  if (c == '%' || c == '@' || c == '$') {
    rest.substr(1).starts_with('"') ? ScanString() : ScanWord(false);
    return c == '%' ? Kind::kValue : c == '@' ? Kind::kSymbol : Kind::kSlot;
  }
  if (!std::string_view("(){}[],:=+-").contains(c)) {
    Fail(token_, "this character has no meaning here");
  }
  return Kind::kPunctuation;
}

void Scanner::ScanWord(bool is_number) {
  for (; position_ < text_.size(); ++position_) {
    const char c = text_[position_];
    const bool signs_exponent = is_number && (c == '+' || c == '-') && text_[position_ - 1] == 'e';
    if (!IsWordCharacter(c) && !signs_exponent) return;
  }
}

void Scanner::ScanString() {
  for (++position_; position_ < text_.size() && text_[position_] != '\n'; ++position_) {
    if (text_[position_] == '\\') {
      ++position_;
    } else if (text_[position_] == '"') {
      ++position_;
      return;
    }
  }
  Fail(token_, "the string does not end on this line");
}

bool Scanner::NextIs(std::string_view text) const {
  Scanner ahead = *this;
  ahead.Advance();
  return ahead.At(text);
}

Token Scanner::Take() {
  const Token taken = token_;
  Advance();
  return taken;
}

bool Scanner::Accept(std::string_view text) {
  if (!At(text)) return false;
  Advance();
  return true;
}

void Scanner::Expect(std::string_view text) {
  if (!Accept(text)) FailExpecting("'" + std::string(text) + "'");
}

void Scanner::ExpectLineEnd() {
  if (!AtLineEnd()) FailExpecting("the end of the line");
  Advance();
}

void Scanner::SkipLine() {
  while (!AtLineEnd()) Advance();
  Advance();
}

void Scanner::FailExpecting(std::string_view wanted) const {
  const std::string found = At(Kind::kFileEnd)   ? "the end of the file"
                            : At(Kind::kLineEnd) ? "the end of the line"
                                                 : "'" + std::string(token_.text) + "'";
  Fail(token_, "expected " + std::string(wanted) + ", not " + found);
}

std::optional<Type> Scanner::AcceptType() {
  for (size_t index = 1; index < kTypes.size(); ++index) {
    if (Accept(kTypes[index].name)) return static_cast<Type>(index);
  }
  return std::nullopt;
}

Type Scanner::ExpectType() {
  if (const auto type = AcceptType()) return *type;
  FailExpecting("a type");
}

Int128 Scanner::ExpectInteger(Int128 lowest, Int128 highest) {
  std::string_view digits = token_.text;
  const bool is_negative = digits.starts_with('-');
  digits.remove_prefix(is_negative ? 1 : 0);
  const auto magnitude =
      digits.starts_with("0x") ? ParseDigits(digits.substr(2), 16) : ParseDigits(digits, 10);
  if (!At(Kind::kNumber) || !magnitude) FailExpecting("an integer");
  const auto value = static_cast<Int128>(is_negative ? -*magnitude : *magnitude);
  if (*magnitude > UINT64_MAX || value < lowest || value > highest) {
    Fail(token_, "this number is out of range");
  }
  Advance();
  return value;
}

uint32_t Scanner::ExpectAlignment() {
  constexpr uint32_t kLargestAlignment = 1 << 28;
  const Token token = token_;
  const uint32_t alignment = ExpectInteger(1, kLargestAlignment);
  if (!std::has_single_bit(alignment)) Fail(token, "an alignment must be a power of two");
  return alignment;
}

Uint128 Scanner::ExpectLiteral(Type type) {
  if (!At(Kind::kNumber)) FailExpecting("an operand");
  if (IsInteger(type)) {
    return ExpectInteger(-(Int128{1} << (BitsOf(type) - 1)), LowMask(BitsOf(type)));
  }
  const Token token = Take();
  if (token.text.starts_with("0x") || type == Type::kV128) {
    const bool fits = token.text.starts_with("0x") && token.text.size() <= 2 + 2 * SizeOf(type);
    if (const auto bits = fits ? ParseDigits(token.text.substr(2), 16) : std::nullopt) return *bits;
    Fail(token, "expected the bits of type " + std::string(NameOf(type)) + " in hexadecimal");
  }
  return type == Type::kF32   ? ParseFloat<float>(token, type)
         : type == Type::kF64 ? ParseFloat<double>(token, type)
                              : ParseFloat<long double>(token, type);
}

std::string Scanner::ExpectString() {
  if (!At(Kind::kString)) FailExpecting("a string");
  const Token token = Take();
  return Unquote(token, token.text);
}

std::string Scanner::ExpectName(Kind kind) {
  if (!At(kind) || token_.text.size() == 1) {
    FailExpecting(kind == Kind::kValue  ? "a %value"
                  : kind == Kind::kSlot ? "a $slot"
                                        : "a @symbol");
  }
  const Token token = Take();
  const std::string_view name = token.text.substr(1);
  return name.starts_with('"') ? Unquote(token, name) : std::string(name);
}

}  // namespace huecc::ssa::text
