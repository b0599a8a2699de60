#include "frontend/preprocess/macros/expander.h"

#include <algorithm>

#include "frontend/preprocess/directives/directives.h"

namespace huecc::frontend {
namespace {

using enum TokenKind;

constexpr uint32_t kMaxArgumentDepth = 4000;
constexpr uint64_t kMaxWork = 1 << 26;
constexpr uint8_t kSpacing = Token::kStartsLine | Token::kAfterSpace;

constexpr Error<NameId> kUnterminatedArguments{"the arguments of macro '%s' are not closed"};
constexpr Error<NameId, int64_t, int64_t> kWrongArgumentCount{
    "macro '%s' takes %s argument(s), but is given %s"};
constexpr Note<NameId> kDefinedHere{"macro '%s' is defined here"};
constexpr Warning<> kNoVariadicArgument{WarningId::kPedantic,
                                        "before C23, a macro's '...' needs at least one argument"};
constexpr Error<int64_t> kArgumentsTooDeep{"macro invocations are nested more than %s deep"};
constexpr Error<> kTooMuchExpansion{
    "macro expansion is too large: the limit is 64 million tokens and 16 million invocations"};
constexpr Error<> kExpectedHeaderName{"expected \"FILENAME\" or <FILENAME>"};

}  // namespace

// Goes on until `token` is neither a macro to replace nor the end of an included file.
void Expander::Resolve(Token& token) {
  for (;;) {
    const uint8_t spacing = token.flags & kSpacing;
    if (const MacroId macro = MacroNamedBy(token)) {
      if (!Expand(token, macros_.DefinitionOf(macro))) return;
    } else if (!IsEndOfFile(token) || !directives_.FinishFile()) {
      return;
    }
    NextUnexpanded(token);
    token.flags |= spacing;
  }
}

bool Expander::NextFromContext(Token& token) {
  uint8_t space = 0;
  for (; !contexts_.empty(); PopContext()) {
    Context& context = contexts_.back();
    if (context.next != context.end) {
      token = *context.next++;
      token.flags |= space;
      token.location = SourceLocation(token.location.index() + context.location_shift);
      const MacroId macro = MacroNamedBy(token);
      if (macro && macros_.IsBeingExpanded(macro)) token.flags |= Token::kNeverExpand;
      return true;
    }
    if (context.is_argument) {
      token = {};
      return true;
    }
    space |= context.final_space;
  }
  files_.scanner().AddFlags(space);
  return false;
}

void Expander::NextAfterDirectives(Token& token) {
  while (token.Is(kHash) && token.Has(Token::kStartsLine) && directives_.Run(token)) {
    if (NextFromContext(token)) return;
    files_.scanner().Scan(token);
  }
}

void Expander::PopContext() {
  Context& context = contexts_.back();
  if (context.macro != nullptr) context.macro->is_being_expanded = false;
  Recycle(context.storage);
  contexts_.pop_back();
}

void Expander::DropContexts() {
  while (!contexts_.empty()) PopContext();
}

void Expander::Insert(std::vector<Token> tokens) {
  Context& context = contexts_.emplace_back(tokens);
  context.storage = std::move(tokens);
}

// Returns false if `name` is to be passed on: as it is, or as a built-in macro has changed it.
bool Expander::Expand(Token& name, MacroDefinition& macro) {
  if (environment_.options.is_preprocessed) return false;
  if (macro.builtin != BuiltinMacro::kNone) return ExpandBuiltin(name, macro.builtin);
  Invocation invocation(macro);
  if (macro.is_function_like) {
    if (!ConsumeLeftParen()) return false;
    if (!CollectArguments(name, invocation) || !CheckArgumentCount(name, invocation)) return true;
  }
  std::span<const Token> replacement = macro.body;
  Buffer storage;
  uint8_t final_space = 0;
  if (!replacement.empty()) {
    const SourceLocation body = replacement.front().location;
    const uint32_t size = replacement.back().location.index() - body.index() + 1;
    const SourceLocation start =
        environment_.sources.AddExpansion(name.name, name.location, body, size);
    if (!start) StopAtLimit(name.location);
    Spend(replacement.size(), name.location);
    invocation.location_shift = start.index() - body.index();
  }
  if (macro.needs_substitution) {
    storage = TakeBuffer();
    final_space = Substitute(invocation, macro.body, storage);
    if (invocation.has_placemarkers) {
      std::erase_if(storage, [](const Token& token) { return token.Is(kPlacemarker); });
    }
    replacement = storage;
    invocation.location_shift = 0;
  }
  Recycle(invocation.written);
  Recycle(invocation.expanded);
  macro.is_being_expanded = true;
  Context& context = contexts_.emplace_back(replacement);
  context.location_shift = invocation.location_shift;
  context.final_space = final_space;
  context.macro = &macro;
  context.storage = std::move(storage);
  return true;
}

bool Expander::ConsumeLeftParen() {
  for (; !contexts_.empty(); PopContext()) {
    Context& context = contexts_.back();
    if (context.next != context.end) {
      if (!context.next->Is(kLeftParen)) return false;
      ++context.next;
      return true;
    }
    if (context.is_argument) return false;
  }
  if (files_.scanner().Peek() != '(') return false;
  Token parenthesis;
  files_.scanner().Scan(parenthesis);
  return true;
}

bool Expander::CollectArguments(const Token& name, Invocation& invocation) {
  const MacroDefinition& macro = invocation.macro;
  Buffer& written = invocation.written = TakeBuffer();
  uint32_t begin = 0;
  for (uint32_t depth = 0;;) {
    Token& token = written.emplace_back();
    NextUnexpanded(token);
    if (token.Is(kEndOfFile) || token.Is(kEndOfLine)) {
      environment_.diagnostics.Report(name.location, kUnterminatedArguments, name.name);
      return false;
    }
    const bool separates =
        token.Is(kComma) &&
        !(macro.is_variadic && invocation.arguments.size() + 1 == macro.parameters.size());
    if (depth == 0 && (separates || token.Is(kRightParen))) {
      written.pop_back();
      Argument& argument = invocation.arguments.emplace_back();
      argument.begin = begin;
      argument.end = begin = written.size();
      if (!separates) break;
      continue;
    }
    depth += static_cast<int>(token.Is(kLeftParen)) - static_cast<int>(token.Is(kRightParen));
    token.flags &= ~Token::kStartsLine;
  }
  Spend(written.size(), name.location);
  return true;
}

bool Expander::CheckArgumentCount(const Token& name, Invocation& invocation) {
  const MacroDefinition& macro = invocation.macro;
  const size_t expected = macro.parameters.size();
  const size_t given = invocation.arguments.size();
  const bool is_blank = given == 1 && invocation.written.empty();
  if (macro.is_variadic && given + 1 == expected) {
    if (!environment_.language.AtLeast(Standard::kC23) &&
        !environment_.sources.IsInSystemHeader(macros_.LocationOf(macros_.Find(name.name)))) {
      environment_.diagnostics.Report(name.location, kNoVariadicArgument);
    }
    invocation.arguments.emplace_back();
    invocation.omits_variadic = true;
    return true;
  }
  invocation.omits_variadic = is_blank && environment_.language.gnu;
  if (given == expected || (is_blank && expected == 0)) return true;
  environment_.diagnostics.Report(name.location, kWrongArgumentCount, name.name, expected,
                                  is_blank ? 0 : given);
  if (const MacroId defined = macros_.Find(name.name)) {
    environment_.diagnostics.Report(macros_.LocationOf(defined), kDefinedHere, name.name);
  }
  return false;
}

// The result lasts until the next call.
std::span<const Token> Expander::ExpandedArgument(Invocation& invocation, size_t index) {
  const std::span<const Token> written = invocation.Written(index);
  Argument& argument = invocation.arguments[index];
  Buffer& expanded = invocation.expanded;
  if (!argument.is_expanded) {
    const auto is_macro = [&](const Token& token) {
      return static_cast<bool>(MacroNamedBy(token));
    };
    if (std::ranges::none_of(written, is_macro)) return written;
    if (++argument_depth_ > kMaxArgumentDepth) {
      environment_.diagnostics.Report(written.front().location, kArgumentsTooDeep,
                                      kMaxArgumentDepth);
      environment_.Stop();
    }
    if (expanded.capacity() == 0) expanded = TakeBuffer();
    argument.expanded_begin = expanded.size();
    contexts_.emplace_back(written).is_argument = true;
    do {
      Next(expanded.emplace_back());
    } while (!expanded.back().Is(kEndOfFile));
    expanded.pop_back();
    contexts_.pop_back();
    --argument_depth_;
    argument.expanded_end = expanded.size();
    argument.is_expanded = true;
  }
  return {expanded.data() + argument.expanded_begin, expanded.data() + argument.expanded_end};
}

std::optional<HeaderName> Expander::ReadHeaderName() {
  if (contexts_.empty()) {
    Scanner& scanner = files_.scanner();
    scanner.Peek();
    const SourceLocation location = scanner.location();
    if (const auto name = scanner.ScanBracketedName()) {
      return HeaderName{std::string(*name), true, location};
    }
  }
  Token token;
  Next(token);
  const SourceLocation location = token.location;
  const std::string_view spelling = environment_.Spelling(token);
  if (token.Is(kString) && spelling.starts_with('"')) {
    return HeaderName{std::string(spelling.substr(1, spelling.size() - 2)), false, location};
  }
  if (token.Is(kLess)) {
    Buffer parts;
    while (Next(token), !token.Is(kGreater) && !token.Is(kEndOfLine)) parts.push_back(token);
    if (token.Is(kGreater)) return HeaderName{environment_.Join(parts), true, location};
  }
  environment_.diagnostics.Report(location, kExpectedHeaderName);
  return std::nullopt;
}

// A few lines of macros can ask for more tokens than there is memory or time for.
void Expander::Spend(size_t work, SourceLocation location) {
  work_ += work;
  if (work_ > kMaxWork) StopAtLimit(location);
}

void Expander::StopAtLimit(SourceLocation location) {
  environment_.diagnostics.Report(environment_.sources.InvocationOf(location), kTooMuchExpansion);
  environment_.Stop();
}

Expander::Buffer Expander::TakeBuffer() {
  if (spare_buffers_.empty()) return {};
  Buffer buffer = std::move(spare_buffers_.back());
  spare_buffers_.pop_back();
  return buffer;
}

void Expander::Recycle(Buffer& buffer) {
  if (buffer.capacity() == 0) return;
  buffer.clear();
  spare_buffers_.push_back(std::move(buffer));
}

}  // namespace huecc::frontend
