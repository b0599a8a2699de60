#include "frontend/preprocess/directives/pragmas.h"

#include <algorithm>
#include <bit>

#include "frontend/preprocess/literals.h"
#include "frontend/preprocess/spelling.h"

namespace huecc::frontend {
namespace {

using enum TokenKind;

constexpr Warning<std::string_view> kUnknownPragma{WarningId::kUnknownPragmas,
                                                   "ignoring '#pragma %s'"};
constexpr Warning<std::string_view> kMalformedPragma{WarningId::kPragmas,
                                                     "ignoring malformed '#pragma %s'"};
constexpr Warning<std::string_view> kUnknownWarning{WarningId::kPragmas, "unknown warning '%s'"};
constexpr Error<std::string_view> kUnsupportedPragma{"'#pragma %s' is not supported"};
constexpr Error<std::string_view, std::string_view> kNeedsFlag{
    "'#pragma %s' is supported only together with -f%s"};
constexpr Warning<> kNeedsRoundingMath{WarningId::kPragmas,
                                       "'#pragma STDC FENV_ACCESS ON' needs -frounding-math"};
constexpr Warning<std::string_view> kPragmaWarning{WarningId::kGeneral, "%s"};
constexpr Error<std::string_view> kPragmaError{"%s"};

}  // namespace

// A cursor over the tokens of one pragma.
class Pragmas::Reader {
 public:
  Reader(const Environment& environment, SourceLocation location, std::span<const Token> tokens)
      : environment_(environment), location_(location), tokens_(tokens), rest_(tokens) {}

  SourceLocation location() const { return location_; }
  std::string text() const { return environment_.Join(tokens_); }
  bool at_end() const { return rest_.empty(); }

  bool Take(std::string_view spelling) {
    return !at_end() && environment_.Spelling(rest_.front()) == spelling &&
           Take(rest_.front().kind);
  }
  const Token* Take(TokenKind kind) {
    if (at_end() || !rest_.front().Is(kind)) return nullptr;
    return std::exchange(rest_, rest_.subspan(1)).data();
  }
  NameId TakeName() {
    const Token* const name = Take(kIdentifier);
    return name != nullptr ? name->name : NameId();
  }
  // Adjacent strings, which may be in parentheses.
  std::optional<std::string> TakeString() {
    const bool is_parenthesized = Take("(");
    std::optional<std::string> text;
    while (const Token* const string = Take(kString)) {
      text = text.value_or("") + Destringize(environment_.Spelling(*string));
    }
    return !is_parenthesized || Take(")") ? text : std::nullopt;
  }

 private:
  const Environment& environment_;
  SourceLocation location_;
  std::span<const Token> tokens_;
  std::span<const Token> rest_;
};

struct Pragmas::Handler {
  // Under -E, a pragma is carried out, or printed, or both.
  enum Stage : uint8_t { kPreprocessor, kCompiler, kBoth };

  std::string_view space;
  std::string_view name;
  Stage stage;
  bool (Pragmas::*run)(Reader&);
};

const Pragmas::Handler* Pragmas::FindHandler(Reader& reader) {
  static constexpr Handler kHandlers[] = {
      {"", "once", Handler::kPreprocessor, &Pragmas::Once},
      {"", "push_macro", Handler::kPreprocessor, &Pragmas::PushMacro},
      {"", "pop_macro", Handler::kPreprocessor, &Pragmas::PopMacro},
      {"", "message", Handler::kCompiler, &Pragmas::Message},
      {"", "pack", Handler::kCompiler, &Pragmas::Pack},
      {"", "weak", Handler::kCompiler, &Pragmas::Weak},
      {"", "redefine_extname", Handler::kCompiler, &Pragmas::Rename},
      {"", "scalar_storage_order", Handler::kCompiler, &Pragmas::RefuseUnlessDefault},
      {"", "ms_struct", Handler::kCompiler, &Pragmas::RefuseUnlessDefault},
      {"GCC", "system_header", Handler::kPreprocessor, &Pragmas::SystemHeader},
      {"GCC", "warning", Handler::kPreprocessor, &Pragmas::UserWarning},
      {"GCC", "error", Handler::kPreprocessor, &Pragmas::UserError},
      {"GCC", "diagnostic", Handler::kBoth, &Pragmas::Diagnostic},
      {"GCC", "visibility", Handler::kCompiler, &Pragmas::SetVisibility},
      {"GCC", "optimize", Handler::kCompiler, &Pragmas::Optimize},
      {"STDC", "FENV_ACCESS", Handler::kCompiler, &Pragmas::AccessEnvironment},
      // These ask for speed or for checks, and leave the meaning of a valid program alone.
      {"GCC", "poison", Handler::kPreprocessor, &Pragmas::Ignore},
      {"GCC", "unroll", Handler::kCompiler, &Pragmas::Ignore},
      {"GCC", "ivdep", Handler::kCompiler, &Pragmas::Ignore},
      {"GCC", "push_options", Handler::kCompiler, &Pragmas::Ignore},
      {"GCC", "pop_options", Handler::kCompiler, &Pragmas::Ignore},
      {"STDC", "FP_CONTRACT", Handler::kCompiler, &Pragmas::Ignore},
      {"STDC", "CX_LIMITED_RANGE", Handler::kCompiler, &Pragmas::Ignore},
  };
  const std::string_view space = reader.Take("GCC") ? "GCC" : reader.Take("STDC") ? "STDC" : "";
  for (const Handler& handler : kHandlers) {
    if (handler.space == space && reader.Take(handler.name)) return &handler;
  }
  return nullptr;
}

void Pragmas::Run(SourceLocation location, std::span<const Token> tokens) {
  Reader reader(environment_, location, tokens);
  const Handler* const handler = FindHandler(reader);
  const Handler::Stage stage = handler != nullptr ? handler->stage : Handler::kCompiler;
  if (environment_.printer != nullptr && stage != Handler::kPreprocessor) {
    environment_.printer->PrintDirective(location, "#pragma " + reader.text());
    if (stage == Handler::kCompiler) return;
  }
  if (handler == nullptr) {
    environment_.diagnostics.Report(location, kUnknownPragma, reader.text());
  } else if (!(this->*handler->run)(reader)) {
    environment_.diagnostics.Report(location, kMalformedPragma, reader.text());
  }
}

bool Pragmas::Once(Reader& reader) {
  headers_.MarkOnceOnly(files_.current().header.id);
  return reader.at_end();
}

bool Pragmas::SystemHeader(Reader& reader) {
  if (files_.depth() == 1) return false;
  const SourcePosition here = environment_.sources.PositionOf(files_.scanner().location());
  files_.Rename(here.file, here.line, true, FileChange::kNone, reader.location());
  return true;
}

bool Pragmas::PushMacro(Reader& reader) {
  const std::optional<std::string> text = reader.TakeString();
  if (!text) return false;
  const NameId name = environment_.names.Intern(*text);
  saved_macros_.push_back({name, macros_.Find(name)});
  return true;
}

bool Pragmas::PopMacro(Reader& reader) {
  const std::optional<std::string> text = reader.TakeString();
  if (!text) return false;
  const auto saved = std::ranges::find(saved_macros_.rbegin(), saved_macros_.rend(),
                                       environment_.names.Intern(*text), &SavedMacro::name);
  if (saved == saved_macros_.rend()) return true;
  macros_.Restore(saved->name, saved->macro);
  saved_macros_.erase(std::next(saved).base());
  return true;
}

bool Pragmas::UserWarning(Reader& reader) {
  const std::optional<std::string> text = reader.TakeString();
  // glibc deprecates macros this way, so it is the use that counts and not the system header.
  const SourceLocation use = environment_.sources.InvocationOf(reader.location());
  if (text) environment_.diagnostics.Report(use, kPragmaWarning, *text);
  return text.has_value();
}

bool Pragmas::UserError(Reader& reader) {
  environment_.diagnostics.Report(reader.location(), kPragmaError,
                                  reader.TakeString().value_or(reader.text()));
  return true;
}

bool Pragmas::Message(Reader& reader) {
  environment_.diagnostics.Inform(reader.location(), "#pragma " + reader.text());
  return true;
}

// 'push' | 'pop' | ('ignored' | 'warning' | 'error') "-Wname"
bool Pragmas::Diagnostic(Reader& reader) {
  Diagnostics& diagnostics = environment_.diagnostics;
  WarningSettings settings = diagnostics.latest_settings();
  if (reader.Take("push")) {
    saved_warnings_.push_back(settings);
    return true;
  }
  if (reader.Take("pop")) {
    settings = saved_warnings_.empty() ? diagnostics.first_settings() : saved_warnings_.back();
    if (!saved_warnings_.empty()) saved_warnings_.pop_back();
  } else {
    const Severity severity = reader.Take("ignored")   ? Severity::kIgnored
                              : reader.Take("warning") ? Severity::kWarning
                              : reader.Take("error")   ? Severity::kError
                                                       : Severity::kNote;
    const std::optional<std::string> option = reader.TakeString();
    if (severity == Severity::kNote || !option || !option->starts_with("-W")) return false;
    if (!settings.Override(std::string_view(*option).substr(2), severity)) {
      diagnostics.Report(reader.location(), kUnknownWarning, *option);
    }
  }
  diagnostics.ChangeSettings(reader.location(), settings);
  return true;
}

// '(' [n] ')' | '(' 'push' [',' label] [',' n] ')' | '(' 'pop' [',' label] ')'
bool Pragmas::Pack(Reader& reader) {
  if (!reader.Take("(")) return false;
  const bool is_push = reader.Take("push");
  const bool is_pop = !is_push && reader.Take("pop");
  const NameId label = reader.Take(",") ? reader.TakeName() : NameId();
  reader.Take(",");
  Uint128 alignment = is_push ? state_.pack : 0;
  if (const Token* const number = reader.Take(kNumber)) {
    const LiteralReader literals(environment_.language, environment_.names,
                                 environment_.diagnostics);
    alignment = literals.ReadNumber(*number).integer;
  }
  if (!reader.Take(")") || alignment > 16 || std::popcount(static_cast<uint8_t>(alignment)) > 1) {
    return false;
  }
  if (is_push) saved_packings_.push_back({label, state_.pack});
  if (is_pop) {
    if (saved_packings_.empty()) return false;
    const auto saved = std::ranges::find(saved_packings_.rbegin(), saved_packings_.rend(), label,
                                         &SavedPacking::label);
    if (label && saved != saved_packings_.rend()) {
      saved_packings_.erase(saved.base(), saved_packings_.end());
    }
    alignment = saved_packings_.back().alignment;
    saved_packings_.pop_back();
  }
  state_.pack = static_cast<uint8_t>(alignment);
  return true;
}

// 'push' '(' visibility ')' | 'pop'
bool Pragmas::SetVisibility(Reader& reader) {
  if (!saved_visibilities_.empty() && reader.Take("pop")) {
    state_.visibility = saved_visibilities_.back();
    saved_visibilities_.pop_back();
    return true;
  }
  const NameId name = reader.Take("push") && reader.Take("(") ? reader.TakeName() : NameId();
  const Visibility visibility =
      name ? VisibilityNamed(environment_.names[name]) : Visibility::kUnspecified;
  if (visibility == Visibility::kUnspecified) return false;
  saved_visibilities_.push_back(std::exchange(state_.visibility, visibility));
  return true;
}

// name ['=' target]
bool Pragmas::Weak(Reader& reader) {
  const NameId name = reader.TakeName();
  const NameId target = reader.Take("=") ? reader.TakeName() : NameId();
  if (!name || !reader.at_end()) return false;
  symbol_pragmas_.push_back({SymbolPragma::Kind::kWeak, reader.location(), name, target});
  return true;
}

bool Pragmas::Rename(Reader& reader) {
  const NameId name = reader.TakeName();
  const NameId target = reader.TakeName();
  if (!target) return false;
  symbol_pragmas_.push_back({SymbolPragma::Kind::kRename, reader.location(), name, target});
  return true;
}

// Most of its options only tune. One that changes meaning must be on the command line as well.
bool Pragmas::Optimize(Reader& reader) {
  const LanguageOptions& language = environment_.language;
  const std::pair<std::string_view, bool> is_in_force[] = {
      {"wrapv", language.wrapv},
      {"no-strict-overflow", language.wrapv},
      {"no-strict-aliasing", !language.strict_aliasing},
      {"rounding-math", language.rounding_math}};
  const std::string text = reader.text();
  for (const auto& [option, holds] : is_in_force) {
    if (holds || !text.contains(option)) continue;
    if (text.contains("no-" + std::string(option))) continue;
    environment_.diagnostics.Report(reader.location(), kNeedsFlag, text, option);
  }
  return true;
}

bool Pragmas::AccessEnvironment(Reader& reader) {
  if (!reader.Take("ON")) return reader.Take("OFF") || reader.Take("DEFAULT");
  if (!environment_.language.rounding_math) {
    environment_.diagnostics.Report(reader.location(), kNeedsRoundingMath);
  }
  return true;
}

bool Pragmas::Ignore(Reader&) { return true; }

// Ignoring one of these would lay out data wrongly.
bool Pragmas::RefuseUnlessDefault(Reader& reader) {
  if (!reader.Take("default") && !reader.Take("off") && !reader.Take("reset") &&
      !reader.Take("little")) {
    environment_.diagnostics.Report(reader.location(), kUnsupportedPragma, reader.text());
  }
  return true;
}

}  // namespace huecc::frontend
