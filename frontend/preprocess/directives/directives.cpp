#include "frontend/preprocess/directives/directives.h"

#include <charconv>

#include "frontend/preprocess/literals.h"
#include "frontend/preprocess/macros/expander.h"

namespace huecc::frontend {
namespace {

using enum TokenKind;

constexpr Error<std::string_view> kUnknownDirective{"unknown directive '#%s'"};
constexpr Error<> kExpectedMacroName{"expected the name of a macro"};
constexpr Error<> kDefinedAsName{"'defined' cannot be the name of a macro"};
constexpr Error<std::string_view> kHeaderNotFound{"cannot find the header '%s'"};
constexpr Error<> kBadLineNumber{"expected a line number from 0 to 2147483647"};
constexpr Error<> kBadFileName{"expected a file name in double quotes"};
constexpr Error<std::string_view> kUserError{"#error %s"};
constexpr Warning<std::string_view> kUserWarning{WarningId::kCpp, "#warning %s"};
constexpr Error<> kUnterminatedConditional{"this conditional has no #endif"};
constexpr const char* kExtraTokens = "extra tokens at the end of #%s";

std::optional<uint32_t> ParseLineNumber(std::string digits) {
  std::erase(digits, '\'');
  int32_t line = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), line);
  if (error != std::errc() || *end != '\0') return std::nullopt;
  return line;
}

}  // namespace

Directives::Directives(const Environment& environment, MacroTable& macros, HeaderSearch& headers,
                       FileStack& files, Expander& expander)
    : environment_(environment),
      macros_(macros),
      headers_(headers),
      files_(files),
      expander_(expander),
      pragmas_(environment, macros, headers, files),
      defined_(environment.names.Intern("defined")) {
#define HUECC_ADD_DIRECTIVE(kind, name) \
  kinds_.Grow(environment.names.Intern(name)) = Directive::k##kind;
  HUECC_DIRECTIVES(HUECC_ADD_DIRECTIVE)
#undef HUECC_ADD_DIRECTIVE
}

// Each case reads to the end of its line.
bool Directives::Run(const Token& hash) {
  const Scanner after_hash = scanner();
  scanner().BeginDirective();
  Token directive;
  scanner().Scan(directive);
  switch (KindOf(directive)) {
    case Directive::kIf:
    case Directive::kIfdef:
    case Directive::kIfndef: OpenConditional(hash, directive); break;
    case Directive::kElif:
    case Directive::kElifdef:
    case Directive::kElifndef:
    case Directive::kElse:
      if (!ContinueConditional(directive)) SkipGroups();
      break;
    case Directive::kEndif: CloseConditional(directive); break;
    case Directive::kDefine: Define(); break;
    case Directive::kUndef: Undefine(directive); break;
    case Directive::kInclude:
    case Directive::kIncludeNext: Include(directive); break;
    case Directive::kEmbed: Embed(); break;
    case Directive::kLine: SetLine(directive); break;
    case Directive::kError:
    case Directive::kWarning: ReportMessage(directive); break;
    case Directive::kPragma: RunPragma(directive); break;
    case Directive::kIdent:
    case Directive::kSccs: EndLine(); break;
    case Directive::kUnknown:
      if (environment_.options.is_assembly && !directive.Is(kEndOfLine)) {
        scanner() = after_hash;
        return false;
      }
      if (directive.Is(kNumber)) {
        SetLine(directive);
        break;
      }
      if (!directive.Is(kEndOfLine)) {
        diagnostics().Report(directive.location, kUnknownDirective,
                             environment_.Spelling(directive));
      }
      EndLine();
  }
  return true;
}

void Directives::EnterFile(const FoundHeader& header, SourceLocation included_from) {
  files_.Enter(header, headers_[header.id], included_from, conditionals_.size());
}

bool Directives::FinishFile() {
  for (; conditionals_.size() > files_.current().outer_conditionals; conditionals_.pop_back()) {
    diagnostics().Report(conditionals_.back().location, kUnterminatedConditional);
  }
  if (files_.depth() == 1) return false;
  files_.Leave();
  return true;
}

std::optional<Token> Directives::ReadMacroName() {
  Token name;
  scanner().Scan(name);
  if (name.Is(kIdentifier) && name.name != defined_) return name;
  diagnostics().Report(name.location, name.Is(kIdentifier) ? kDefinedAsName : kExpectedMacroName);
  return std::nullopt;
}

std::vector<Token> Directives::ReadRestOfLine() {
  std::vector<Token> tokens;
  for (Token token; scanner().Scan(token), !token.Is(kEndOfLine);) tokens.push_back(token);
  EndLine();
  return tokens;
}

void Directives::EndLine() {
  expander_.DropContexts();
  scanner().EndDirective();
}

void Directives::ExpectEndOfLine(const Token& directive, WarningId warning) {
  Token extra;
  expander_.NextUnexpanded(extra);
  if (!extra.Is(kEndOfLine) && !environment_.options.is_assembly) {
    diagnostics().Report(extra.location, Warning<NameId>{warning, kExtraTokens}, directive.name);
  }
  EndLine();
}

void Directives::Define() {
  if (const std::optional<Token> name = ReadMacroName()) {
    macros_.Define(*name, scanner(), files_.current().header.is_system);
    if (environment_.options.print_definitions && environment_.printer != nullptr) {
      environment_.printer->PrintDirective(name->location, macros_.Print(name->name));
    }
  }
  EndLine();
}

void Directives::Undefine(const Token& directive) {
  const std::optional<Token> name = ReadMacroName();
  if (!name) return EndLine();
  macros_.Undefine(*name);
  if (environment_.options.print_definitions && environment_.printer != nullptr) {
    environment_.printer->PrintDirective(name->location,
                                         "#undef " + std::string(environment_.Spelling(*name)));
  }
  ExpectEndOfLine(directive);
}

void Directives::Include(const Token& directive) {
  const std::optional<HeaderName> name = expander_.ReadHeaderName();
  if (!name) return EndLine();
  ExpectEndOfLine(directive);
  const FoundHeader includer = files_.current().header;
  const std::optional<FoundHeader> found =
      headers_.Find(*name, includer, KindOf(directive) == Directive::kIncludeNext);
  if (!found) {
    if (environment_.options.allow_missing_headers) {
      return headers_.AddDependency(name->text, name->is_bracketed || includer.is_system);
    }
    diagnostics().Report(name->location, kHeaderNotFound, name->text);
    environment_.Stop();
  }
  headers_.AddDependency(found->id, found->is_system);
  const NameId guard = headers_[found->id].guard;
  if ((guard && macros_.Find(guard)) || headers_.IsOnceOnly(found->id)) return;
  EnterFile(*found, directive.location);
  scanner().Peek();
  files_.current().first_token = scanner().location();
}

bool Directives::HasInclude(bool is_include_next) {
  const std::optional<HeaderName> name = expander_.ReadHeaderName();
  return name && headers_.Find(*name, files_.current().header, is_include_next);
}

// '#' 'line' number [file]  |  '#' number [file {flag}]
void Directives::SetLine(const Token& directive) {
  const bool is_marker = directive.Is(kNumber);
  Token token = directive;
  if (!is_marker) expander_.Next(token);
  const std::optional<uint32_t> line = ParseLineNumber(std::string(environment_.Spelling(token)));
  if (!line) {
    diagnostics().Report(token.location, kBadLineNumber);
    return EndLine();
  }
  std::string name(files_.current().segment.name);
  bool is_system = files_.current().segment.is_system;
  expander_.Next(token);
  if (token.Is(kString) && environment_.Spelling(token).starts_with('"')) {
    const LiteralReader literals(environment_.language, environment_.names, diagnostics());
    name = literals.ReadString({&token, 1}).bytes;
    is_system = is_system && !is_marker;
  } else if (!token.Is(kEndOfLine)) {
    diagnostics().Report(token.location, kBadFileName);
    return EndLine();
  }
  FileChange change = FileChange::kNone;
  if (is_marker) {
    for (const Token& flag : ReadRestOfLine()) {
      const std::string_view digit = environment_.Spelling(flag);
      if (digit == "1") change = FileChange::kEnter;
      if (digit == "2") change = FileChange::kReturn;
      if (digit == "3") is_system = true;
    }
  } else {
    ExpectEndOfLine(directive);
  }
  files_.Rename(name, *line, is_system, change, directive.location);
}

void Directives::ReportMessage(const Token& directive) {
  const std::string message = environment_.Join(ReadRestOfLine());
  if (KindOf(directive) == Directive::kError) {
    diagnostics().Report(directive.location, kUserError, message);
  } else {
    diagnostics().Report(directive.location, kUserWarning, message);
  }
}

void Directives::RunPragma(const Token& directive) {
  pragmas_.Run(directive.location, ReadRestOfLine());
}

}  // namespace huecc::frontend
