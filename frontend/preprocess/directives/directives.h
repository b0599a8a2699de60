// Carries out the lines that start with '#' (C23 6.10).
#pragma once

#include <optional>
#include <vector>

#include "frontend/preprocess/directives/file_stack.h"
#include "frontend/preprocess/directives/header_search.h"
#include "frontend/preprocess/directives/pragmas.h"
#include "frontend/preprocess/environment.h"
#include "frontend/preprocess/macros/macro_table.h"

namespace huecc::frontend {

class Expander;

// X(kind, name)
// clang-format off
#define HUECC_DIRECTIVES(X)                                                                     \
  X(If, "if") X(Ifdef, "ifdef") X(Ifndef, "ifndef") X(Elif, "elif") X(Elifdef, "elifdef")       \
  X(Elifndef, "elifndef") X(Else, "else") X(Endif, "endif") X(Define, "define")                 \
  X(Undef, "undef") X(Include, "include") X(IncludeNext, "include_next") X(Embed, "embed")      \
  X(Line, "line") X(Error, "error") X(Warning, "warning") X(Pragma, "pragma") X(Ident, "ident") \
  X(Sccs, "sccs")
// clang-format on

enum class Directive : uint8_t {
  kUnknown,
#define HUECC_DIRECTIVE_KIND(kind, name) k##kind,
  HUECC_DIRECTIVES(HUECC_DIRECTIVE_KIND)
#undef HUECC_DIRECTIVE_KIND
};

class Directives {
 public:
  // The values of __has_embed.
  enum class EmbedStatus : uint8_t { kNotFound = 0, kFound = 1, kEmpty = 2 };

  Directives(const Environment& environment, MacroTable& macros, HeaderSearch& headers,
             FileStack& files, Expander& expander);

  // Reads the directive that `hash` starts. Returns false, having read nothing, if the line is a
  // comment of assembly language.
  bool Run(const Token& hash);
  void EnterFile(const FoundHeader& header, SourceLocation included_from);
  // Call at the end of each file. Returns false if there is none to go back to.
  bool FinishFile();

  // For #if, once the opening parenthesis has been read. HasEmbed reads the closing one too.
  bool HasInclude(bool is_include_next);
  EmbedStatus HasEmbed();

  Pragmas& pragmas() { return pragmas_; }

 private:
  struct Conditional {
    SourceLocation location;
    NameId guard;  // if it may be an include guard
    bool was_taken = false;
    bool has_else = false;
  };

  struct EmbedRequest {
    HeaderName name;
    uint64_t limit = UINT64_MAX;
    std::vector<Token> prefix;
    std::vector<Token> suffix;
    std::vector<Token> if_empty;
    std::optional<Token> unknown_parameter;
  };

  Scanner& scanner() { return files_.scanner(); }
  Diagnostics& diagnostics() { return environment_.diagnostics; }
  Directive KindOf(const Token& name) const {
    return name.Is(TokenKind::kIdentifier) ? kinds_.GetOrDefault(name.name) : Directive::kUnknown;
  }

  // directives.cpp
  std::optional<Token> ReadMacroName();
  std::vector<Token> ReadRestOfLine();
  void EndLine();
  void ExpectEndOfLine(const Token& directive, WarningId warning = WarningId::kConstraint);
  void Define();
  void Undefine(const Token& directive);
  void Include(const Token& directive);
  void SetLine(const Token& directive);
  void ReportMessage(const Token& directive);
  void RunPragma(const Token& directive);

  // conditionals.cpp
  void OpenConditional(const Token& hash, const Token& directive);
  bool ContinueConditional(const Token& directive);
  void CloseConditional(const Token& directive);
  bool Test(const Token& directive, NameId& tested_macro);
  void SkipGroups();
  Conditional* InnermostConditional(const Token& directive);

  // embed.cpp
  void Embed();
  std::optional<EmbedRequest> ReadEmbedRequest(TokenKind terminator);
  bool ReadEmbedParameter(Token& token, EmbedRequest& request);

  const Environment& environment_;
  MacroTable& macros_;
  HeaderSearch& headers_;
  FileStack& files_;
  Expander& expander_;
  Pragmas pragmas_;
  IdVector<NameId, Directive> kinds_;
  NameId defined_;
  std::vector<Conditional> conditionals_;
  bool is_reading_embed_ = false;
};

}  // namespace huecc::frontend
