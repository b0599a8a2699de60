// Builds a macro's replacement from its body: arguments, #, ## and __VA_OPT__ (C23 6.10.5.1-3).
#include <algorithm>

#include "frontend/preprocess/macros/expander.h"
#include "frontend/preprocess/spelling.h"

namespace huecc::frontend {
namespace {

using enum TokenKind;

constexpr Error<std::string_view, std::string_view> kInvalidPaste{
    "pasting '%s' and '%s' does not give one token"};
constexpr Warning<> kStringEndsInBackslash{WarningId::kGeneral,
                                           "'#' gives an invalid string; ignoring the last '\\'"};

void CopySpacing(const Token& from, Token& to) {
  to.flags = (to.flags & ~Token::kAfterSpace) | (from.flags & Token::kAfterSpace);
}

}  // namespace

// Returns the spacing of any parameters at the end that were replaced by nothing.
uint8_t Expander::Substitute(Invocation& invocation, std::span<const Token> body, Buffer& result) {
  const MacroDefinition& macro = invocation.macro;
  bool follows_paste = false;
  uint8_t unused_space = 0;  // of a parameter that was replaced by nothing
  for (const Token* item = body.data(); item != body.data() + body.size(); ++item) {
    const size_t start = result.size();
    Token& placed = result.emplace_back(*item);
    placed.location = SourceLocation(item->location.index() + invocation.location_shift);
    placed.flags = (item->flags & ~Token::kPasteNext) | std::exchange(unused_space, 0);
    if (!item->Is(kParameter) && !item->Is(kOptionalStart)) {
      if (follows_paste) Paste(result, start);
      follows_paste = item->Has(Token::kPasteNext);
      continue;
    }

    const Token token{item->kind, placed.flags, {}, placed.location, item->name};
    result.pop_back();
    if (token.Is(kParameter)) {
      // GNU C: in `, ## __VA_ARGS__` nothing is pasted, but the comma goes if the argument does.
      const bool after_comma = follows_paste && item[-1].Is(kComma) && macro.is_variadic &&
                               token.name.index() + 1 == macro.parameters.size();
      AppendArgument(invocation, token, follows_paste || item->Has(Token::kPasteNext), result);
      if (after_comma && !token.Has(Token::kStringize)) {
        if (invocation.omits_variadic) result[start - 1].kind = kPlacemarker;
        if (result.size() != start) {
          follows_paste = item->Has(Token::kPasteNext);
          continue;
        }
      }
    } else {
      item = AppendOptional(invocation, item, result);
      if (token.Has(Token::kStringize)) {
        const Token string = Stringize(std::span(result).subspan(start), token.location);
        result.resize(start);
        result.push_back(string);
      }
    }

    if (result.size() == start && (follows_paste || item->Has(Token::kPasteNext))) {
      result.push_back({.kind = kPlacemarker});
      invocation.has_placemarkers = true;
    }
    if (result.size() == start) {
      unused_space = token.flags & Token::kAfterSpace;
    } else {
      CopySpacing(token, result[start]);
    }
    if (follows_paste) Paste(result, start);
    follows_paste = item->Has(Token::kPasteNext);
  }
  return unused_space;
}

void Expander::AppendArgument(Invocation& invocation, const Token& parameter, bool is_pasted,
                              Buffer& result) {
  const size_t index = parameter.name.index();
  if (parameter.Has(Token::kStringize)) {
    return result.push_back(Stringize(invocation.Written(index), parameter.location));
  }
  const std::span<const Token> tokens =
      is_pasted ? invocation.Written(index) : ExpandedArgument(invocation, index);
  Spend(tokens.size(), parameter.location);
  for (const Token& token : tokens) result.push_back(token);
}

// Returns the token that ends the __VA_OPT__.
const Token* Expander::AppendOptional(Invocation& invocation, const Token* start, Buffer& result) {
  const Token* end = start;
  while (!end->Is(kOptionalEnd)) ++end;
  if (!ExpandedArgument(invocation, invocation.arguments.size() - 1).empty()) {
    Substitute(invocation, {start + 1, end}, result);
  }
  return end;
}

Token Expander::Stringize(std::span<const Token> tokens, SourceLocation location) {
  std::string text = "\"";
  for (const Token& token : tokens) {
    if (token.Is(kPlacemarker)) continue;
    if (token.Has(Token::kAfterSpace) && text.size() > 1) text += ' ';
    const std::string_view spelling = environment_.Spelling(token);
    if (token.Is(kString) || token.Is(kCharacter)) {
      const std::string quoted = Quote(spelling);
      text.append(quoted, 1, quoted.size() - 2);
    } else {
      text += spelling;
    }
    Spend(spelling.size(), location);
  }
  if ((text.size() - 1 - text.find_last_not_of('\\')) % 2 != 0) {
    environment_.diagnostics.Report(location, kStringEndsInBackslash);
    text.pop_back();
  }
  return {.kind = kString, .location = location, .name = environment_.names.Intern(text += '"')};
}

// Joins the token at `right` to the one before it.
void Expander::Paste(Buffer& tokens, size_t right) {
  Token& first = tokens[right - 1];
  Token second = tokens[right];
  if (!first.Is(kPlacemarker) && !second.Is(kPlacemarker)) {
    const std::string_view left_text = environment_.Spelling(first);
    const std::string_view right_text = environment_.Spelling(second);
    Spend(left_text.size() + right_text.size(), first.location);
    Buffer pasted = TakeBuffer();
    if (!first.Is(kSlash) || second.Is(kEqual)) {  // or else it might start a comment
      Scanner::ScanAll(environment_, std::string(left_text).append(right_text), first.location,
                       pasted);
    }
    const bool is_valid = pasted.size() == 1;
    if (is_valid) second = pasted.front();
    Recycle(pasted);
    if (!is_valid) {
      tokens[right].flags &= ~Token::kAfterSpace;
      if (environment_.options.is_assembly) return;
      return environment_.diagnostics.Report(first.location, kInvalidPaste, left_text, right_text);
    }
  }
  if (!second.Is(kPlacemarker)) {
    CopySpacing(first, second);
    first = second;
  }
  tokens.erase(tokens.begin() + right);
}

}  // namespace huecc::frontend
