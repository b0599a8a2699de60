// Conditional inclusion (C23 6.10.2), and the recognition of include guards.
#include "frontend/preprocess/directives/condition.h"
#include "frontend/preprocess/directives/directives.h"

namespace huecc::frontend {
namespace {

constexpr Error<NameId> kWithoutIf{"#%s without #if"};
constexpr Error<NameId> kAfterElse{"#%s after #else"};
constexpr Note<> kBeganHere{"the conditional began here"};

bool OpensConditional(Directive directive) {
  return directive >= Directive::kIf && directive <= Directive::kIfndef;
}

bool ContinuesConditional(Directive directive) {
  return directive >= Directive::kElif && directive <= Directive::kElse;
}

}  // namespace

void Directives::OpenConditional(const Token& hash, const Token& directive) {
  NameId macro;
  const bool is_taken = Test(directive, macro);
  const bool may_be_guard =
      KindOf(directive) == Directive::kIfndef && hash.location == files_.current().first_token;
  conditionals_.push_back({directive.location, may_be_guard ? macro : NameId(), is_taken});
  if (!is_taken) SkipGroups();
}

// Returns whether the group that follows is to be read.
bool Directives::ContinueConditional(const Token& directive) {
  Conditional* const conditional = InnermostConditional(directive);
  if (conditional == nullptr) return true;
  if (conditional->has_else) {
    diagnostics().Report(directive.location, kAfterElse, directive.name);
    diagnostics().Report(conditional->location, kBeganHere);
  }
  conditional->guard = {};
  if (KindOf(directive) == Directive::kElse) {
    conditional->has_else = true;
    ExpectEndOfLine(directive, WarningId::kEndifLabels);
    return !std::exchange(conditional->was_taken, true);
  }
  if (conditional->was_taken) {
    EndLine();
    return false;
  }
  NameId macro;
  return conditional->was_taken = Test(directive, macro);
}

void Directives::CloseConditional(const Token& directive) {
  const Conditional* const conditional = InnermostConditional(directive);
  if (conditional == nullptr) return;
  ExpectEndOfLine(directive, WarningId::kEndifLabels);
  if (conditional->guard) {
    scanner().Peek();
    if (scanner().at_end()) headers_[files_.current().header.id].guard = conditional->guard;
  }
  conditionals_.pop_back();
}

bool Directives::Test(const Token& directive, NameId& tested_macro) {
  const Directive kind = KindOf(directive);
  if (kind == Directive::kIf || kind == Directive::kElif) {
    const int64_t value =
        EvaluateCondition(environment_, macros_, expander_, *this, TokenKind::kEndOfLine);
    EndLine();
    return value != 0;
  }
  const std::optional<Token> name = ReadMacroName();
  if (!name) {
    EndLine();
    return false;
  }
  ExpectEndOfLine(directive);
  tested_macro = name->name;
  const bool wants_defined = kind == Directive::kIfdef || kind == Directive::kElifdef;
  return static_cast<bool>(macros_.Find(tested_macro)) == wants_defined;
}

// Passes over text until a group of the innermost conditional is taken, or that conditional ends.
// Only the names of directives are made into tokens.
void Directives::SkipGroups() {
  for (size_t depth = 0;;) {
    scanner().SkipToDirective();
    if (scanner().at_end()) return;
    scanner().BeginDirective();
    Token directive;
    scanner().Scan(directive);
    if (directive.Is(TokenKind::kHash)) scanner().Scan(directive);
    const Directive kind = KindOf(directive);
    if (kind == Directive::kEndif && depth == 0) return CloseConditional(directive);
    if (ContinuesConditional(kind) && depth == 0) {
      if (ContinueConditional(directive)) return;
      continue;
    }
    if (OpensConditional(kind)) ++depth;
    if (kind == Directive::kEndif) --depth;
    scanner().EndDirective();
  }
}

// If the current file has none open, reports that and ends the line.
Directives::Conditional* Directives::InnermostConditional(const Token& directive) {
  if (conditionals_.size() > files_.current().outer_conditionals) return &conditionals_.back();
  diagnostics().Report(directive.location, kWithoutIf, directive.name);
  EndLine();
  return nullptr;
}

}  // namespace huecc::frontend
