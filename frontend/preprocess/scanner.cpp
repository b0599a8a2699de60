#include "frontend/preprocess/scanner.h"

#include <algorithm>
#include <array>
#include <bit>

#include "frontend/preprocess/printer.h"
#include "frontend/preprocess/spelling.h"
#include "support/byte_block.h"

namespace huecc::frontend {
namespace {

using enum TokenKind;

constexpr Error<> kUnterminatedComment{"unterminated comment"};
constexpr Warning<> kLineComment{WarningId::kPedantic, "'//' comments are not allowed in C89"};

struct Punctuator {
  TokenKind kind;
  std::string_view spelling;
};

constexpr Punctuator kPunctuators[] = {
#define HUECC_PUNCTUATOR_ROW(kind, spelling) {k##kind, spelling},
    HUECC_PUNCTUATORS(HUECC_PUNCTUATOR_ROW)
#undef HUECC_PUNCTUATOR_ROW
};

// The kind of token that each byte begins.
constexpr auto kFirstByteKinds = [] {
  std::array<TokenKind, 256> kinds{};
  for (int byte = 0; byte < 256; ++byte) {
    const bool is_letter = (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z';
    const bool is_word = is_letter || byte == '_' || byte == '$' || byte >= 0x80;
    kinds[byte] = is_word ? kIdentifier : byte >= '0' && byte <= '9' ? kNumber : kOther;
  }
  kinds['"'] = kinds['\''] = kString;
  for (const auto [kind, spelling] : kPunctuators) {
    if (spelling.size() == 1) kinds[spelling[0]] = kind;
  }
  return kinds;
}();

constexpr TokenKind KindOfByte(char byte) { return kFirstByteKinds[static_cast<uint8_t>(byte)]; }

// An automaton for the longest match: the punctuator that one more character makes, or kEndOfFile.
// "..." is missing, because ".." is no token.
constexpr size_t kPunctuatorLimit = static_cast<size_t>(kHashHash) + 1;
constexpr auto kLongerPunctuators = [] {
  std::array<std::array<TokenKind, kPunctuatorLimit>, kPunctuatorLimit> table{};
  for (const Punctuator& shorter : kPunctuators) {
    for (const auto [kind, spelling] : kPunctuators) {
      if (spelling.substr(0, spelling.size() - 1) != shorter.spelling) continue;
      table[static_cast<size_t>(shorter.kind)][static_cast<size_t>(KindOfByte(spelling.back()))] =
          kind;
    }
  }
  return table;
}();

// The forms that the automaton lacks.
constexpr Punctuator kIrregularPunctuators[] = {
    {kEllipsis, "..."},    {kHashHash, "%:%:"}, {kHash, "%:"},       {kLeftBracket, "<:"},
    {kRightBracket, ":>"}, {kLeftBrace, "<%"},  {kRightBrace, "%>"},
};

// What a pair of bytes needs a second look for. It shares the automaton's layout.
constexpr auto kIsIrregularPair = [] {
  std::array<uint64_t, kPunctuatorLimit> seconds{};
  const auto add = [&](TokenKind first, TokenKind second) {
    seconds[static_cast<size_t>(first)] |= uint64_t{1} << static_cast<int>(second);
  };
  for (const auto [kind, spelling] : kIrregularPunctuators) {
    add(KindOfByte(spelling[0]), KindOfByte(spelling[1]));
  }
  add(kDot, kNumber);
  return seconds;
}();

// Clamped so that it can index the tables above.
size_t ColumnOf(char byte) {
  const TokenKind kind = KindOfByte(byte);
  return kind == kOther ? 0 : static_cast<size_t>(kind);
}

constexpr std::array<bool, 256> SetOfBytes(std::initializer_list<char> members) {
  std::array<bool, 256> set{};
  for (const char byte : members) set[byte] = true;
  return set;
}

constexpr auto kMayBeBlank = SetOfBytes({' ', '\t', '\r', '\f', '\v', '\n', '/', '\\', '\0'});
// A quote may follow a prefix such as L; for the backslash, see ScanAnything.
constexpr auto kMayContinueWord = SetOfBytes({'"', '\'', '\\'});
constexpr auto kStandsAlone = SetOfBytes({'(', ')', '[', ']', '{', '}', ',', ';', '?', '~'});

bool IsHorizontalSpace(char byte) {
  return byte == ' ' || byte == '\t' || byte == '\r' || byte == '\f' || byte == '\v';
}

bool IsWordByte(char byte) {
  return KindOfByte(byte) == kIdentifier || KindOfByte(byte) == kNumber;
}

// Like gcc, this allows space between the backslash and the line break.
const char* SkipSplices(const char* position) {
  while (*position == '\\') {
    const char* next = position + 1;
    while (IsHorizontalSpace(*next)) ++next;
    if (*next != '\n') break;
    position = next + 1;
  }
  return position;
}

// The first of the wanted bytes or of a zero, so it stops at the end of the text.
template <char... kWanted>
const char* Find(const char* position) {
  for (;; position += ByteBlock::kSize) {
    const uint32_t found = ByteBlock(position).AnyOf<'\0', kWanted...>();
    if (found != 0) return position + std::countr_zero(found);
  }
}

const char* SkipIndentation(const char* position) {
  for (;; position += ByteBlock::kSize) {
    const uint32_t others = ByteBlock(position).AnyOf<' ', '\t'>() ^ ByteBlock::kAll;
    if (others != 0) return position + std::countr_zero(others);
  }
}

inline const char* EndOfWord(const char* position) {
  for (;; position += ByteBlock::kSize) {
    const ByteBlock block(position);
    const uint32_t word =
        block.Letters() | block.Digits() | block.AnyOf<'_', '$'>() | block.NonAscii();
    if (word != ByteBlock::kAll) return position + std::countr_one(word);
  }
}

// The closing quote, or else the end of the logical line.
const char* FindClosingQuote(const char* quote, const char* limit) {
  for (const char* position = quote + 1;; ++position) {
    position = Find<'"', '\'', '\\', '\n'>(position);
    if (*position == '\\') position = SkipSplices(position);
    const bool is_escape = *position == '\\';
    if (is_escape) position = SkipSplices(position + 1);
    if (position >= limit || *position == '\n' || (*position == *quote && !is_escape)) {
      return position;
    }
  }
}

inline const char* ClassifyPunctuator(const char* start, Token& token) {
  const char* end = start + 1;
  for (;; ++end) {
    const TokenKind longer = kLongerPunctuators[static_cast<size_t>(token.kind)][ColumnOf(*end)];
    if (longer == kEndOfFile) return end;
    token.kind = longer;
  }
}

const char* ClassifyIrregularPunctuator(const char* start, Token& token) {
  for (const auto [kind, spelling] : kIrregularPunctuators) {
    if (!std::equal(spelling.begin(), spelling.end(), start)) continue;
    token.kind = kind;
    if (kind != kEllipsis) token.flags |= Token::kDigraph;
    return start + spelling.size();
  }
  return start + 1;
}

// A stretch of source without its splices. Where each byte came from is kept, and where it ended.
struct SplicedCopy {
  std::string text;
  std::vector<const char*> ends;

  // Universal character names become UTF-8 if asked, so that a name has one spelling.
  SplicedCopy(const char* position, const char* limit, size_t size, bool decode) {
    while (text.size() < size && (position = SkipSplices(position)) < limit && *position != '\n') {
      const auto character = ReadUniversalCharacter({position, limit});
      if (decode && character && IsValidUniversalCharacter(character->value)) {
        AppendUtf8(text, character->value);
        position += character->length;
      } else {
        text += *position++;
      }
      ends.resize(text.size(), position);
    }
    text.append(FileContents::kPadding, '\0');
  }
};

}  // namespace

Scanner::Scanner(const Environment& environment, std::string_view text, SourceLocation start)
    : environment_(&environment),
      begin_(text.data()),
      cursor_(begin_),
      end_(begin_ + text.size()),
      base_(start.index()),
      is_assembly_(environment.options.is_assembly) {}

void Scanner::ScanAll(const Environment& environment, std::string text, SourceLocation location,
                      std::vector<Token>& tokens) {
  const size_t size = text.size();
  text.append(FileContents::kPadding, '\0');
  Scanner scanner(environment, {text.data(), size}, SourceLocation(0));
  scanner.flags_ = 0;
  scanner.only_location_ = location;
  for (Token token; scanner.Scan(token), !token.Is(kEndOfFile);) {
    token.location = location;
    tokens.push_back(token);
  }
}

[[gnu::always_inline]] inline const char* Scanner::SkipBlanks(const char* position) {
  while (kMayBeBlank[static_cast<uint8_t>(*position)]) {
    const char* next = position + 1;
    if (*position == ' ') {
      flags_ |= Token::kAfterSpace;
    } else if (*position == '\n') {
      if (in_directive_) break;
      flags_ |= Token::kStartsLine | Token::kAfterSpace;
      next = SkipIndentation(next);
    } else if (*position == '\\') {
      next = SkipSplices(position);
    } else {
      if (*position == '/') next = SkipComment(position);
      if (position == end_ || next == position) break;
      flags_ |= Token::kAfterSpace;
    }
    if (next == position) break;
    position = next;
  }
  return position;
}

[[gnu::always_inline]] inline const char* Scanner::ClassifyWord(const char* start,
                                                                const char* limit,
                                                                Token& token) const {
  const char* end = EndOfWord(start);
  if (is_assembly_) [[unlikely]] {  // where '$' marks an immediate operand
    if (*start == '$') token.kind = kOther;
    return *start == '$' ? start + 1 : std::find(start, end, '$');
  }
  if (KindOfByte(*end) == kString && IsLiteralPrefix({start, end}, *end)) [[unlikely]] {
    return ClassifyQuoted(end, limit, token);
  }
  return end;
}

[[gnu::always_inline]] inline const char* Scanner::Classify(const char* start, const char* limit,
                                                            Token& token) const {
  token.kind = KindOfByte(*start);
  if (token.Is(kIdentifier)) return ClassifyWord(start, limit, token);
  if (IsPunctuator(token.kind)) {
    if ((kIsIrregularPair[static_cast<size_t>(token.kind)] >> ColumnOf(start[1]) & 1) == 0) {
      return ClassifyPunctuator(start, token);
    }
    if (KindOfByte(start[1]) != kNumber) return ClassifyIrregularPunctuator(start, token);
    token.kind = kNumber;
  }
  if (token.Is(kNumber)) return EndOfNumber(start);
  return token.Is(kString) ? ClassifyQuoted(start, limit, token) : start + 1;
}

// Most tokens are a plain word or one character, after at most a space. Those take few steps here.
void Scanner::Scan(Token& token) {
  const char* start = cursor_;
  uint8_t flags = flags_;
  const bool has_space = *start == ' ';
  start += has_space ? 1 : 0;
  flags |= has_space ? Token::kAfterSpace : 0;
  const TokenKind kind = KindOfByte(*start);
  const char* end = start + 1;
  if (kind == kIdentifier) {
    end = EndOfWord(start);
    if (kMayContinueWord[static_cast<uint8_t>(*end)] || is_assembly_) return ScanAnything(token);
  } else if (!kStandsAlone[static_cast<uint8_t>(*start)]) {
    return ScanAnything(token);
  }
  token = {.kind = kind, .flags = flags, .location = LocationOf(start)};
  cursor_ = end;
  flags_ = 0;
  if (kind == kIdentifier) token.name = environment_->names.InternPadded({start, end});
}

[[gnu::noinline]] void Scanner::ScanAnything(Token& token) {
  const char* const start = SkipBlanks(cursor_);
  token = {.flags = std::exchange(flags_, 0), .location = LocationOf(start)};
  if (*start == '\n' || start == end_) {
    token.kind = in_directive_ ? kEndOfLine : kEndOfFile;
    cursor_ = start;
    return;
  }
  const char* const end = Classify(start, end_, token);
  cursor_ = end;
  // A backslash may be a splice or a universal character name, and so continue the token.
  if (*end == '\\' || (token.Is(kDot) && end[1] == '\\')) [[unlikely]] {
    return ScanFromCopy(start, token);
  }
  if (IsPunctuator(token.kind)) return;
  const std::string_view spelling(start, end);
  if (token.kind > kNumber && (*start == '\\' || spelling.contains('\n'))) {
    return ScanFromCopy(start, token);
  }
  Interner& names = environment_->names;
  token.name = token.Is(kString) ? names.AddUnshared(spelling) : names.InternPadded(spelling);
}

// The token's length is not known beforehand, so the copy doubles until it is long enough.
void Scanner::ScanFromCopy(const char* start, Token& token) {
  constexpr size_t kLookAhead = 4;
  bool is_word = token.Is(kIdentifier) || *start == '\\';
  for (size_t size = 16;; size *= 2) {
    const SplicedCopy copy(start, end_, size, is_word);
    const char* const text = copy.text.data();
    const size_t length = Classify(text, text + copy.ends.size(), token) - text;
    if (is_word && (token.Is(kString) || token.Is(kCharacter))) {
      is_word = false;
    } else if (copy.ends.size() < size || length + kLookAhead <= copy.ends.size()) {
      cursor_ = copy.ends[length - 1];
      if (!IsPunctuator(token.kind)) token.name = environment_->names.InternPadded({text, length});
      return;
    }
  }
}

bool Scanner::IsLiteralPrefix(std::string_view word, char quote) const {
  const LanguageOptions& language = environment_->language;
  if (word == "L") return true;
  if (!language.AtLeast(language.gnu ? Standard::kC99 : Standard::kC11)) return false;
  if (word == "u8") return quote == '"' || language.AtLeast(Standard::kC23);
  return word == "u" || word == "U";
}

// A lone quote takes the rest of its line with it. That is an error only if the parser gets it.
const char* Scanner::ClassifyQuoted(const char* quote, const char* limit, Token& token) const {
  const char* const last = FindClosingQuote(quote, limit);
  if (last < limit && *last == *quote) {
    token.kind = *quote == '"' ? kString : kCharacter;
    return last + 1;
  }
  token.kind = kOther;
  return is_assembly_ ? quote + 1 : last;
}

// pp-number, C23 6.4.8
const char* Scanner::EndOfNumber(const char* start) const {
  for (const char* end = start + 1;; ++end) {
    if ((IsWordByte(*end) && (*end != '$' || !is_assembly_)) || *end == '.') continue;
    if (*end == '+' || *end == '-') {
      const char exponent = static_cast<char>(end[-1] | 0x20);
      if (exponent == 'e' || exponent == 'p') continue;
    }
    if (*end != '\'' || !IsWordByte(end[1]) || !environment_->language.AtLeast(Standard::kC23)) {
      return end;
    }
  }
}

// Returns `slash` if no comment starts there.
const char* Scanner::SkipComment(const char* slash) {
  const char* const end = EndOfComment(slash);
  if (environment_->keeps_comments && end != slash && !in_directive_ && !is_skipping_ &&
      !only_location_)
    environment_->printer->AddComment(LocationOf(slash), {slash, end});
  return end;
}

const char* Scanner::EndOfComment(const char* slash) {
  const char* const second = SkipSplices(slash + 1);
  if (*second == '*') return SkipBlockComment(slash, second + 1);
  if (*second != '/') return slash;
  const LanguageOptions& language = environment_->language;
  if (!language.AtLeast(Standard::kC99)) {
    if (!language.gnu && second[1] == '*') return slash;  // a division, and then a comment
    environment_->diagnostics.Report(PlaceToReport(slash), kLineComment);
  }
  return SkipLineComment(second + 1);
}

const char* Scanner::SkipBlockComment(const char* slash, const char* body) {
  for (; body < end_; body += ByteBlock::kSize) {
    uint32_t stars = ByteBlock(body).AnyOf<'*'>() & ByteBlock(body + 1).AnyOf<'/', '\\'>();
    for (; stars != 0; stars &= stars - 1) {
      const char* const after = SkipSplices(body + std::countr_zero(stars) + 1);
      if (*after == '/') return after + 1;
    }
  }
  environment_->diagnostics.Report(PlaceToReport(slash), kUnterminatedComment);
  return end_;
}

const char* Scanner::SkipLineComment(const char* body) const {
  for (;; ++body) {
    body = SkipSplices(Find<'\n', '\\'>(body));
    if (*body == '\n' || body == end_) return body;
  }
}

// The quote may instead separate the digits of a number, which starts no earlier than `from`.
const char* Scanner::SkipQuoted(const char* from, const char* quote) const {
  const char* word = quote;
  while (word != from && (IsWordByte(word[-1]) || word[-1] == '.')) --word;
  if (*word == '.') ++word;
  const char* const number_end = KindOfByte(*word) == kNumber ? EndOfNumber(word) : quote;
  Token ignored;
  return number_end > quote ? number_end : ClassifyQuoted(quote, end_, ignored);
}

const char* Scanner::EndOfLine(const char* position) {
  for (;;) {
    const char* const from = position;
    position = SkipSplices(Find<'\n', '\\', '/', '"', '\''>(position));
    if (*position == '\n' || position == end_) return position;
    if (*position == '/') {
      position = std::max(SkipComment(position), position + 1);
    } else if (KindOfByte(*position) == kString) {
      position = SkipQuoted(from, position);
    } else {
      ++position;
    }
  }
}

char Scanner::Peek() {
  cursor_ = SkipBlanks(cursor_);
  return *cursor_;
}

std::optional<std::string_view> Scanner::ScanBracketedName() {
  if (Peek() != '<') return std::nullopt;
  const char* const close = Find<'>', '\n'>(cursor_);
  if (*close != '>') return std::nullopt;
  const std::string_view name(cursor_ + 1, close);
  cursor_ = close + 1;
  flags_ = 0;
  return name;
}

std::string_view Scanner::SkipRestOfLine() {
  const char* const start = cursor_;
  if (*start != '\n') cursor_ = EndOfLine(start);
  return {start, cursor_};
}

void Scanner::EndDirective() {
  SkipRestOfLine();
  if (!at_end()) ++cursor_;
  in_directive_ = false;
  flags_ = Token::kStartsLine | Token::kAfterSpace;
}

void Scanner::SkipToDirective() {
  is_skipping_ = true;
  while (Peek() != '#' && !at_end() && (cursor_[0] != '%' || cursor_[1] != ':')) SkipRestOfLine();
  is_skipping_ = false;
}

}  // namespace huecc::frontend
