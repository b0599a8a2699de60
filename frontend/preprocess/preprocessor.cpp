#include "frontend/preprocess/preprocessor.h"

#include "frontend/preprocess/directives/directives.h"
#include "frontend/preprocess/macros/expander.h"
#include "frontend/preprocess/macros/predefined.h"
#include "frontend/preprocess/printer.h"

namespace huecc::frontend {
namespace {

// What a small program with a few standard headers needs.
constexpr uint32_t kTypicalNameCount = 2048;

constexpr Error<std::string_view> kStray{"stray '%s' in the program"};
constexpr Error<std::string_view> kUnterminatedLiteral{"missing the closing %s"};

}  // namespace

struct Preprocessor::Parts {
  Environment environment;
  IdVector<NameId, TokenKind> keywords = MakeKeywordTable(environment.language, environment.names);
  MacroTable macros{environment};
  HeaderSearch headers{environment};
  FileStack files{environment};
  Expander expander{environment, macros, files, directives};
  Directives directives{environment, macros, headers, files, expander};
  HeaderId main_file;
  std::vector<Token>* kept_tokens = nullptr;

  [[gnu::cold, gnu::noinline]] void Keep(const Token& token) const {
    kept_tokens->push_back(token);
  }

  // The predefined macros and those of the command line are read as if included by the main file.
  void Start() {
    directives.EnterFile({main_file}, {});
    const PreprocessorOptions& options = environment.options;
    if (options.is_preprocessed) return;
    const bool has_macro_includes = !options.macro_includes.empty();
    const std::string text = options.command_line_directives + options.macro_includes +
                             (has_macro_includes ? ";\n" : "") + options.forced_includes;
    if (!text.empty()) EnterText("<command-line>", text, false);
    EnterText("<built-in>", PredefinedMacros(environment.language, options), true);
    if (has_macro_includes) DropMacroIncludes();
  }

  // Reads up to the semicolon that follows them, which is the only token not from a header.
  void DropMacroIncludes() {
    const SourceManager& sources = environment.sources;
    Token token;
    do {
      expander.Next(token);
    } while (!token.Is(TokenKind::kEndOfFile) &&
             sources.SegmentOf(sources.InvocationOf(token.location)).included_from);
  }

  void EnterText(std::string_view name, std::string_view text, bool is_system) {
    directives.EnterFile({headers.Add(name, FileContents::Copy(text)), 0, is_system}, {});
  }

  void ReportStray(const Token& token) const {
    const std::string_view spelling = environment.Spelling(token);
    const size_t quote = spelling.find_first_of("\"'");
    if (quote == std::string_view::npos) {
      return environment.diagnostics.Report(token.location, kStray, spelling);
    }
    environment.diagnostics.Report(token.location, kUnterminatedLiteral, spelling.substr(quote, 1));
  }
};

Preprocessor::Preprocessor(const LanguageOptions& language, const PreprocessorOptions& options,
                           SourceManager& sources, Interner& names, Diagnostics& diagnostics) {
  names.Reserve(kTypicalNameCount);
  parts_.reset(new Parts{{language, options, sources, names, diagnostics}});
}

Preprocessor::~Preprocessor() = default;

void Preprocessor::EnterMainFile(std::string_view name, FileContents contents) {
  parts_->main_file = parts_->headers.Add(name, std::move(contents));
  parts_->headers.AddDependency(parts_->main_file, false);
}

void Preprocessor::Next(Token& token) {
  Parts& parts = *parts_;
  if (parts.files.depth() == 0) [[unlikely]]
    parts.Start();
  for (;;) {
    parts.expander.Next(token);
    if (!token.Is(TokenKind::kOther)) [[likely]]
      break;
    parts.ReportStray(token);
  }
  if (token.Is(TokenKind::kIdentifier)) {
    const TokenKind keyword = parts.keywords.GetOrDefault(token.name);
    if (keyword != TokenKind::kEndOfFile) token.kind = keyword;
  }
  token.pragmas = parts.directives.pragmas().state();
  if (parts.kept_tokens) parts.Keep(token);
}

void Preprocessor::KeepTokens(std::vector<Token>& tokens) { parts_->kept_tokens = &tokens; }

std::string Preprocessor::PrintAll() {
  Parts& parts = *parts_;
  const PreprocessorOptions& options = parts.environment.options;
  Printer printer(parts.environment);
  parts.environment.printer = &printer;
  parts.Start();
  parts.environment.keeps_comments = options.print_comments && options.print_tokens;
  for (Token token; parts.expander.Next(token), !token.Is(TokenKind::kEndOfFile);) {
    if (options.print_tokens) printer.Print(token);
  }
  parts.environment.printer = nullptr;
  parts.environment.keeps_comments = false;
  return options.print_final_macros ? parts.macros.PrintAll() : printer.Finish();
}

std::span<const SymbolPragma> Preprocessor::symbol_pragmas() const {
  return parts_->directives.pragmas().symbol_pragmas();
}

std::span<const Dependency> Preprocessor::dependencies() const {
  return parts_->headers.dependencies();
}

}  // namespace huecc::frontend
