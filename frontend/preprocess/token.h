// Tokens, and the one table of punctuators and keywords.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "frontend/language_options.h"
#include "support/bits.h"
#include "support/interner.h"
#include "support/source_location.h"

namespace huecc::frontend {

// clang-format off
// X(kind, description)
#define HUECC_VARIABLE_TOKENS(X)                                                                   \
  X(EndOfFile, "end of file") X(Identifier, "identifier") X(Number, "number")                      \
  X(Character, "character constant") X(String, "string literal")

// X(kind, spelling)
#define HUECC_PUNCTUATORS(X)                                                                       \
  X(LeftParen, "(") X(RightParen, ")") X(LeftBracket, "[") X(RightBracket, "]")                    \
  X(LeftBrace, "{") X(RightBrace, "}") X(Dot, ".") X(Arrow, "->") X(Ellipsis, "...")               \
  X(Comma, ",") X(Semicolon, ";") X(Colon, ":") X(Question, "?")                                   \
  X(PlusPlus, "++") X(MinusMinus, "--") X(Tilde, "~") X(Bang, "!")                                 \
  X(Star, "*") X(Slash, "/") X(Percent, "%") X(Plus, "+") X(Minus, "-")                            \
  X(LessLess, "<<") X(GreaterGreater, ">>") X(Amp, "&") X(Caret, "^") X(Pipe, "|")                 \
  X(Less, "<") X(Greater, ">") X(LessEqual, "<=") X(GreaterEqual, ">=")                            \
  X(EqualEqual, "==") X(BangEqual, "!=") X(AmpAmp, "&&") X(PipePipe, "||") X(Equal, "=")           \
  X(StarEqual, "*=") X(SlashEqual, "/=") X(PercentEqual, "%=") X(PlusEqual, "+=")                  \
  X(MinusEqual, "-=") X(LessLessEqual, "<<=") X(GreaterGreaterEqual, ">>=")                        \
  X(AmpEqual, "&=") X(CaretEqual, "^=") X(PipeEqual, "|=") X(Hash, "#") X(HashHash, "##")

// X(kind, spelling, when it is a keyword). Elsewhere the spelling is an ordinary identifier.
#define HUECC_KEYWORDS(X)                                                                          \
  X(Void, "void", Always) X(Char, "char", Always) X(Short, "short", Always)                        \
  X(Int, "int", Always) X(Long, "long", Always) X(Float, "float", Always)                          \
  X(Double, "double", Always) X(Signed, "signed", Always) X(Unsigned, "unsigned", Always)          \
  X(Bool, "_Bool", Always) X(Complex, "_Complex", Always) X(BitInt, "_BitInt", Always)             \
  X(Int128, "__int128", Always) X(Float128, "__float128", Always)                                  \
  X(Struct, "struct", Always) X(Union, "union", Always) X(Enum, "enum", Always)                    \
  X(Typeof, "typeof", C23OrGnu) X(TypeofUnqual, "typeof_unqual", C23)                              \
  X(AutoType, "__auto_type", Always)                                                               \
  X(Const, "const", Always) X(Volatile, "volatile", Always) X(Restrict, "restrict", C99)           \
  X(Atomic, "_Atomic", Always)                                                                     \
  X(Typedef, "typedef", Always) X(Extern, "extern", Always) X(Static, "static", Always)            \
  X(Auto, "auto", Always) X(Register, "register", Always)                                          \
  X(ThreadLocal, "_Thread_local", Always) X(Constexpr, "constexpr", C23)                           \
  X(Inline, "inline", C99OrGnu) X(Noreturn, "_Noreturn", Always) X(Alignas, "_Alignas", Always)    \
  X(If, "if", Always) X(Else, "else", Always) X(Switch, "switch", Always)                          \
  X(Case, "case", Always) X(Default, "default", Always) X(While, "while", Always)                  \
  X(Do, "do", Always) X(For, "for", Always) X(Goto, "goto", Always)                                \
  X(Continue, "continue", Always) X(Break, "break", Always) X(Return, "return", Always)            \
  X(Sizeof, "sizeof", Always) X(Alignof, "_Alignof", Always) X(Generic, "_Generic", Always)        \
  X(StaticAssert, "_Static_assert", Always)                                                        \
  X(True, "true", C23) X(False, "false", C23) X(Nullptr, "nullptr", C23)                           \
  X(Asm, "asm", Gnu) X(Attribute, "__attribute__", Always) X(Extension, "__extension__", Always)   \
  X(Label, "__label__", Always) X(Real, "__real__", Always) X(Imag, "__imag__", Always)            \
  X(UnsupportedType, "_Imaginary", Always)

// Other spellings of the same keywords.
#define HUECC_KEYWORD_SYNONYMS(X)                                                                  \
  X(Signed, "__signed", Always) X(Signed, "__signed__", Always) X(Bool, "bool", C23)               \
  X(Complex, "__complex", Always) X(Complex, "__complex__", Always)                                \
  X(Int128, "__int128__", Always)                                                                  \
  X(Typeof, "__typeof", Always) X(Typeof, "__typeof__", Always)                                    \
  X(TypeofUnqual, "__typeof_unqual", Always) X(TypeofUnqual, "__typeof_unqual__", Always)          \
  X(Const, "__const", Always) X(Const, "__const__", Always)                                        \
  X(Volatile, "__volatile", Always) X(Volatile, "__volatile__", Always)                            \
  X(Restrict, "__restrict", Always) X(Restrict, "__restrict__", Always)                            \
  X(ThreadLocal, "__thread", Always) X(ThreadLocal, "thread_local", C23)                           \
  X(Inline, "__inline", Always) X(Inline, "__inline__", Always) X(Alignas, "alignas", C23)         \
  X(Alignof, "__alignof", Always) X(Alignof, "__alignof__", Always) X(Alignof, "alignof", C23)     \
  X(StaticAssert, "static_assert", C23) X(Asm, "__asm", Always) X(Asm, "__asm__", Always)          \
  X(Attribute, "__attribute", Always) X(Real, "__real", Always) X(Imag, "__imag", Always)          \
  X(UnsupportedType, "_Decimal32", Always) X(UnsupportedType, "_Decimal64", Always)                \
  X(UnsupportedType, "_Decimal128", Always)

// These never leave the preprocessor, except that -E passes on the first.
#define HUECC_INTERNAL_TOKENS(X)                                                                   \
  X(Other, "stray character") X(EndOfLine, "end of line")                                          \
  X(Parameter, "macro parameter") X(Placemarker, "placemarker")                                    \
  X(OptionalStart, "__VA_OPT__") X(OptionalEnd, "end of __VA_OPT__")

enum class TokenKind : uint8_t {
#define HUECC_TOKEN_KIND(kind, ...) k##kind,
  HUECC_VARIABLE_TOKENS(HUECC_TOKEN_KIND) HUECC_PUNCTUATORS(HUECC_TOKEN_KIND)
  HUECC_KEYWORDS(HUECC_TOKEN_KIND) HUECC_INTERNAL_TOKENS(HUECC_TOKEN_KIND)
#undef HUECC_TOKEN_KIND
  kCount
};
// clang-format on

// The spelling of a punctuator or keyword, or a description such as "identifier".
std::string_view NameOf(TokenKind kind);

constexpr bool IsPunctuator(TokenKind kind) {
  return kind >= TokenKind::kLeftParen && kind <= TokenKind::kHashHash;
}
constexpr bool IsKeyword(TokenKind kind) {
  return kind >= TokenKind::kVoid && kind <= TokenKind::kUnsupportedType;
}

// "keyword", "punctuator", or else the kind's own name.
inline std::string_view CategoryOf(TokenKind kind) {
  return IsKeyword(kind) ? "keyword" : IsPunctuator(kind) ? "punctuator" : NameOf(kind);
}

// A set of kinds as a bit mask, such as the first set of a grammar rule.
class TokenSet {
 public:
  constexpr TokenSet(std::initializer_list<TokenKind> kinds) {
    for (const TokenKind kind : kinds) bits_ |= Uint128{1} << static_cast<int>(kind);
  }
  constexpr bool contains(TokenKind kind) const {
    return (bits_ >> static_cast<int>(kind) & 1) != 0;
  }
  friend constexpr TokenSet operator|(TokenSet left, TokenSet right) {
    left.bits_ |= right.bits_;
    return left;
  }

 private:
  static_assert(static_cast<int>(TokenKind::kCount) <= 128);
  Uint128 bits_ = 0;
};

// The pragmas in force at a token. Carrying them there makes them immune to look-ahead.
struct PragmaState {
  uint8_t pack = 0;  // #pragma pack: the largest alignment of a member, or 0 for any
  Visibility visibility = Visibility::kUnspecified;  // #pragma GCC visibility
};

// Tokens are read straight into the place where they stay, and are changed there: copying one whose
// fields have just been written makes the processor wait for those writes.
struct Token {
  // For the preprocessor's own use.
  enum Flag : uint8_t {
    kStartsLine = 1,
    kAfterSpace = 2,
    kNeverExpand = 4,  // a macro's name that was met inside its own expansion
    kDigraph = 8,
    kStringize = 16,  // in a macro's body: follows #
    kPasteNext = 32,  // in a macro's body: precedes ##
  };

  TokenKind kind = TokenKind::kEndOfFile;
  uint8_t flags = 0;
  PragmaState pragmas;
  SourceLocation location;
  // The spelling of an identifier, keyword or literal (with prefix and quotes). None for a
  // punctuator. Equal strings may have different IDs.
  NameId name;

  bool Is(TokenKind wanted) const { return kind == wanted; }
  bool Has(Flag flag) const { return (flags & flag) != 0; }
};

// The token as it was written.
std::string_view SpellingOf(const Token& token, const Interner& names);

// Interns the keywords that `language` has. Other names map to kEndOfFile, or lie past the end.
IdVector<NameId, TokenKind> MakeKeywordTable(const LanguageOptions& language, Interner& names);

}  // namespace huecc::frontend
