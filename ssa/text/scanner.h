// Splits the text form into tokens, and reads the small things that both parsers need.
// Line ends are tokens. Every failure throws ParseError.
#pragma once

#include <optional>
#include <string>

#include "ssa/text/syntax.h"

namespace huecc::ssa::text {

struct Token {
  enum class Kind : uint8_t {
    kWord,
    kNumber,
    kString,
    kValue,
    kSymbol,
    kSlot,
    kPunctuation,
    kLineEnd,
    kFileEnd
  };
  Kind kind = Kind::kFileEnd;
  std::string_view text;  // as written
  SourceLocation location;
};

[[noreturn]] void Fail(const Token& token, const std::string& message);

class Scanner {
 public:
  explicit Scanner(std::string_view text);

  const Token& peek() const { return token_; }
  bool At(Token::Kind kind) const { return token_.kind == kind; }
  bool At(std::string_view text) const { return token_.text == text; }
  bool AtLineEnd() const { return At(Token::Kind::kLineEnd) || At(Token::Kind::kFileEnd); }
  bool NextIs(std::string_view text) const;
  Token Take();
  bool Accept(std::string_view text);
  void Expect(std::string_view text);
  void ExpectLineEnd();
  void SkipLine();
  [[noreturn]] void FailExpecting(std::string_view wanted) const;

  // The enumerator whose word comes next, if one does.
  template <typename Enum>
  bool AcceptWord(Words words, Enum& result) {
    for (size_t index = 0; index < words.size(); ++index) {
      if (words[index].empty() || !Accept(words[index])) continue;
      result = static_cast<Enum>(index);
      return true;
    }
    return false;
  }
  template <typename Record, size_t kCount>
  bool AcceptFlag(const Attribute<Record, bool> (&flags)[kCount], Record& record) {
    for (const auto& [word, member] : flags) {
      if (Accept(word)) return record.*member = true;
    }
    return false;
  }

  std::optional<Type> AcceptType();
  Type ExpectType();
  Int128 ExpectInteger(Int128 lowest, Int128 highest);
  uint32_t ExpectAlignment();
  // The bytes in memory of a literal of `type`.
  Uint128 ExpectLiteral(Type type);
  std::string ExpectString();
  // The name after the sigil of a value, symbol or slot.
  std::string ExpectName(Token::Kind kind);

 private:
  void Advance();
  Token::Kind ScanToken();
  void ScanWord(bool is_number);
  void ScanString();

  std::string_view text_;
  size_t position_ = 0;
  Token token_{Token::Kind::kLineEnd};
};

}  // namespace huecc::ssa::text
