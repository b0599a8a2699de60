#include "frontend/preprocess/token.h"

#include <utility>

namespace huecc::frontend {
namespace {

constexpr std::string_view kNames[] = {
#define HUECC_TOKEN_NAME(kind, name, ...) name,
    HUECC_VARIABLE_TOKENS(HUECC_TOKEN_NAME) HUECC_PUNCTUATORS(HUECC_TOKEN_NAME)
        HUECC_KEYWORDS(HUECC_TOKEN_NAME) HUECC_INTERNAL_TOKENS(HUECC_TOKEN_NAME)
#undef HUECC_TOKEN_NAME
};

enum class Availability : uint8_t { kAlways, kGnu, kC99, kC99OrGnu, kC23, kC23OrGnu };

struct Keyword {
  TokenKind kind;
  Availability availability;
  std::string_view spelling;
};

constexpr Keyword kKeywords[] = {
#define HUECC_KEYWORD_ROW(kind, spelling, when) \
  {TokenKind::k##kind, Availability::k##when, spelling},
    HUECC_KEYWORDS(HUECC_KEYWORD_ROW) HUECC_KEYWORD_SYNONYMS(HUECC_KEYWORD_ROW)
#undef HUECC_KEYWORD_ROW
};

bool IsAvailable(Availability availability, const LanguageOptions& language) {
  switch (availability) {
    case Availability::kAlways: return true;
    case Availability::kGnu: return language.gnu;
    case Availability::kC99: return language.AtLeast(Standard::kC99);
    case Availability::kC99OrGnu: return language.gnu || language.AtLeast(Standard::kC99);
    case Availability::kC23: return language.AtLeast(Standard::kC23);
    case Availability::kC23OrGnu: return language.gnu || language.AtLeast(Standard::kC23);
  }
  return false;
}

std::string_view DigraphFor(TokenKind kind) {
  switch (kind) {
    case TokenKind::kLeftBracket: return "<:";
    case TokenKind::kRightBracket: return ":>";
    case TokenKind::kLeftBrace: return "<%";
    case TokenKind::kRightBrace: return "%>";
    case TokenKind::kHash: return "%:";
    default: return "%:%:";
  }
}

}  // namespace

std::string_view NameOf(TokenKind kind) { return kNames[std::to_underlying(kind)]; }

std::string_view SpellingOf(const Token& token, const Interner& names) {
  if (token.name) return names[token.name];
  return token.Has(Token::kDigraph) ? DigraphFor(token.kind) : NameOf(token.kind);
}

IdVector<NameId, TokenKind> MakeKeywordTable(const LanguageOptions& language, Interner& names) {
  IdVector<NameId, TokenKind> table;
  for (const Keyword& keyword : kKeywords) {
    if (IsAvailable(keyword.availability, language)) {
      table.Grow(names.Intern(keyword.spelling)) = keyword.kind;
    }
  }
  return table;
}

}  // namespace huecc::frontend
