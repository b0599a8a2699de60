// Cuts one text into preprocessing tokens (translation phases 2 and 3).
//
// The text is read where it lies, 16 bytes at a time where that pays. Line splices are not removed
// beforehand: between tokens they are passed over, and the rare token that is cut by one is scanned
// again from a copy.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/preprocess/environment.h"
#include "frontend/preprocess/token.h"

namespace huecc::frontend {

class Scanner {
 public:
  Scanner() = default;
  // `text` is followed by FileContents::kPadding readable bytes, of which the first is zero or
  // ends a line. Its first byte is at `start`.
  Scanner(const Environment& environment, std::string_view text, SourceLocation start);

  // For text that the preprocessor made itself. Every token is put at `location`.
  static void ScanAll(const Environment& environment, std::string text, SourceLocation location,
                      std::vector<Token>& tokens);

  void Scan(Token& token);
  // The first byte of the next token, or what ends the line or the text.
  char Peek();
  void AddFlags(uint8_t flags) { flags_ |= flags; }  // to the next token
  // Reads <name>, if that comes next, and gives what is between the brackets.
  std::optional<std::string_view> ScanBracketedName();

  // Within a directive, a line break gives kEndOfLine, again and again.
  void BeginDirective() { in_directive_ = true; }
  // Passes over the rest of the line without making tokens, and returns it.
  std::string_view SkipRestOfLine();
  // Moves to the start of the next line.
  void EndDirective();
  // From the start of a line, passes over lines until one starts with '#' or the text ends.
  void SkipToDirective();

  bool in_directive() const { return in_directive_; }
  bool at_end() const { return cursor_ == end_; }
  uint32_t offset() const { return cursor_ - begin_; }
  uint32_t remaining() const { return end_ - cursor_; }
  SourceLocation location() const { return LocationOf(cursor_); }
  // Renumbers the text so that the next byte is at `location`.
  void Relocate(SourceLocation location) { base_ = location.index() - offset(); }

 private:
  SourceLocation LocationOf(const char* position) const {
    return SourceLocation(base_ + static_cast<uint32_t>(position - begin_));
  }

  SourceLocation PlaceToReport(const char* position) const {
    return only_location_ ? only_location_ : LocationOf(position);
  }

  const char* SkipBlanks(const char* position);
  const char* SkipComment(const char* slash);
  const char* EndOfComment(const char* slash);
  const char* SkipBlockComment(const char* slash, const char* body);
  const char* SkipLineComment(const char* body) const;
  const char* SkipQuoted(const char* from, const char* quote) const;
  const char* EndOfLine(const char* position);

  // These set the token's kind and return its end.
  const char* Classify(const char* start, const char* limit, Token& token) const;
  const char* ClassifyWord(const char* start, const char* limit, Token& token) const;
  const char* ClassifyQuoted(const char* quote, const char* limit, Token& token) const;
  const char* EndOfNumber(const char* start) const;
  bool IsLiteralPrefix(std::string_view word, char quote) const;
  void ScanAnything(Token& token);
  void ScanFromCopy(const char* start, Token& token);

  const Environment* environment_ = nullptr;
  const char* begin_ = nullptr;
  const char* cursor_ = nullptr;
  const char* end_ = nullptr;
  uint32_t base_ = 0;                   // the location of begin_
  uint8_t flags_ = Token::kStartsLine;  // of the next token
  SourceLocation only_location_;        // for text that is not in a file
  bool in_directive_ = false;
  bool is_skipping_ = false;  // a false group
  bool is_assembly_ = false;
};

}  // namespace huecc::frontend
