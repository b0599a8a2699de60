// The parser's access to tokens, and its recovery from errors.
#include "frontend/parse/parser.h"

#include "support/errors.h"

namespace huecc::frontend {

Parser::Parser(Preprocessor& preprocessor, const LanguageOptions& language,
               Diagnostics& diagnostics, Reporter& report, Resolver& resolver,
               TranslationUnit& unit)
    : preprocessor_(preprocessor),
      language_(language),
      report_(report),
      resolver_(resolver),
      unit_(unit),
      ast_(unit.ast),
      literals_(language, unit.names, diagnostics) {
  NoteSpecialNames();
  preprocessor_.Next(token_);
}

NodeId Parser::ParseNextDeclaration() {
  if (const auto resumed = std::exchange(interrupting_, {})) {
    depth_ = {};
    return Item([&] { return ParseFunctionDefinition(resumed->specifiers, resumed->declarator); });
  }
  if (At(kRightBrace)) {
    if (report_.error_count() == 0) report_.Error(token_.location, "'}' closes nothing");
    Advance();
    return {};
  }
  return Item([&] { return ParseExternalDeclaration(); });
}

const Token& Parser::Peek() {
  if (!next_) preprocessor_.Next(next_.emplace());
  return *next_;
}

SourceLocation Parser::Advance() {
  if (token_.kind <= kRightBrace) {
    depth_.braces += int{At(kLeftBrace)} - int{At(kRightBrace)};
    depth_.parentheses += int{At(kLeftParen)} - int{At(kRightParen)};
  }
  previous_ = token_.location;
  if (next_) {
    token_ = *next_;
    next_.reset();
  } else {
    preprocessor_.Next(token_);
  }
  return previous_;
}

Identifier Parser::ExpectIdentifier() {
  if (!At(kIdentifier)) Fail("an identifier");
  const NameId name = token_.name;
  return {name, Advance()};
}

bool Parser::StartsLine() const {
  const SourceManager& sources = report_.sources();
  return AtEnd() || !previous_ ||
         sources.PositionOf(previous_).line != sources.PositionOf(token_.location).line;
}

// A syntax error after another error in the same statement is most likely its consequence.
bool Parser::ReportExpected(SourceLocation location, std::string_view expected) {
  if (report_.error_count() != errors_before_item_) return false;
  if (AtEnd()) {
    report_.Error(previous_, "expected %s at the end of the input", expected);
  } else {
    report_.Error(location, "expected %s before '%s'", expected, SpellingOf(token_, unit_.names));
  }
  return true;
}

void Parser::Fail(std::string_view expected) {
  ReportExpected(token_.location, expected);
  throw SyntaxError();
}

void Parser::FailExpecting(TokenKind kind) { Fail("'" + std::string(NameOf(kind)) + "'"); }

void Parser::ExpectClosing(TokenKind kind, SourceLocation opening) {
  if (Accept(kind)) return;
  if (ReportExpected(StartsLine() ? previous_ : token_.location,
                     "'" + std::string(NameOf(kind)) + "'")) {
    report_.Note(opening, "to match this");
  }
  throw SyntaxError();
}

// One that is missing from the end of a line belongs there, and parsing can simply go on.
void Parser::ExpectSemicolon() {
  if (Accept(kSemicolon)) return;
  if (!StartsLine() && !At(kRightBrace)) FailExpecting(kSemicolon);
  ReportExpected(previous_, "';'");
}

void Parser::FailTooDeep() {
  report_.Error(token_.location, "nesting is deeper than the limit of %s levels", kMaxNesting);
  throw FatalError("compilation stopped");
}

// Skips to the end of the statement or declaration that began at `depth`.
void Parser::SkipItem(Depth depth) {
  while (!AtEnd() && !(At(kRightBrace) && depth_.braces <= depth.braces)) {
    const bool may_end_item = At(kSemicolon) || At(kRightBrace);
    const bool is_brace = At(kRightBrace);
    Advance();
    if (!may_end_item || depth_.braces > depth.braces || At(kElse)) continue;
    if (!is_brace || Accept(kSemicolon) || StartsLine()) break;
  }
  depth_.parentheses = depth.parentheses;
}

// Skips to one of `stops` at `depth`, but never out of the current statement.
void Parser::SkipUntil(TokenSet stops, Depth depth) {
  for (; !AtEnd(); Advance()) {
    if (depth_.braces > depth.braces) continue;
    if (At(kSemicolon) || At(kRightBrace)) break;
    const bool is_level = depth_.parentheses <= depth.parentheses || At(kLeftBrace);
    if (is_level && stops.contains(token_.kind)) break;
  }
  depth_.parentheses = depth.parentheses;
}

void Parser::SkipParenthesized() {
  const int outside = depth_.parentheses;
  const SourceLocation open = Expect(kLeftParen);
  while (depth_.parentheses > outside) {
    if (AtEnd()) ExpectClosing(kRightParen, open);
    Advance();
  }
}

}  // namespace huecc::frontend
