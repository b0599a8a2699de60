#include "frontend/preprocess/macros/macro_table.h"

#include <algorithm>

namespace huecc::frontend {
namespace {

using enum TokenKind;

constexpr size_t kMaxParameters = 4096;

constexpr Warning<NameId> kRedefined{WarningId::kMacroRedefined, "macro '%s' is redefined"};
constexpr Note<> kPreviousDefinition{"the previous definition is here"};
constexpr Warning<NameId> kBuiltinChanged{WarningId::kBuiltinMacroRedefined,
                                          "changing the built-in macro '%s'"};
constexpr Warning<> kNoSpaceAfterName{WarningId::kConstraint,
                                      "missing white space after the macro's name"};
constexpr Warning<NameId> kOutsideVariadic{WarningId::kConstraint,
                                           "'%s' can only appear in a variadic macro"};
constexpr Warning<> kVariadicInC89{WarningId::kPedantic, "variadic macros are not part of C89"};
constexpr Error<> kExpectedParameter{"expected the name of a macro parameter"};
constexpr Error<> kExpectedParameterEnd{"expected ',' or ')' in the macro's parameter list"};
constexpr Error<NameId> kDuplicateParameter{"duplicate macro parameter '%s'"};
constexpr Error<int64_t> kTooManyParameters{"a macro may have at most %s parameters"};
constexpr Error<> kStringizeNeedsParameter{"'#' is not followed by a macro parameter"};
constexpr Error<> kPasteAtEnd{"'##' cannot appear at either end of a macro's replacement"};
constexpr Error<> kMalformedOptional{
    "'__VA_OPT__' needs a parenthesized replacement, and cannot be nested"};

// Reads what follows the name in a #define (C23 6.10.5).
class DefinitionReader {
 public:
  DefinitionReader(const Environment& environment, Scanner& scanner,
                   std::vector<NameId>& parameters, std::vector<Token>& body)
      : environment_(environment), scanner_(scanner), parameters_(parameters), body_(body) {
    parameters.clear();
    body.clear();
  }

  // The result points into the vectors. After an error its body is empty.
  MacroDefinition Read() {
    Advance();
    if (!token_.Has(Token::kAfterSpace) && !token_.Is(kEndOfLine)) {
      result_.is_function_like = token_.Is(kLeftParen);
      if (!result_.is_function_like) Report(kNoSpaceAfterName);
    }
    const bool is_valid = (!result_.is_function_like || ReadParameters()) && ReadBody(false);
    if (!is_valid) body_.clear();
    if (!body_.empty()) body_.front().flags &= ~Token::kAfterSpace;
    result_.parameters = parameters_;
    result_.body = body_;
    return result_;
  }

 private:
  void Advance() {
    scanner_.Scan(token_);
    token_.flags &= ~Token::kStartsLine;
  }

  // Returns false, for the caller to pass on.
  template <typename Diagnostic, typename... Arguments>
  bool Report(const Diagnostic& diagnostic, Arguments... arguments) {
    environment_.diagnostics.Report(token_.location, diagnostic, arguments...);
    return false;
  }

  // parameters: '(' [name {',' name}] [[','] '...'] ')'
  bool ReadParameters() {
    Advance();
    for (bool more = !token_.Is(kRightParen); more;) {
      if (!ReadParameter()) return false;
      more = token_.Is(kComma) && !result_.is_variadic;
      if (more) Advance();
    }
    if (!token_.Is(kRightParen)) return Report(kExpectedParameterEnd);
    Advance();
    return true;
  }

  bool ReadParameter() {
    if (parameters_.size() == kMaxParameters) return Report(kTooManyParameters, kMaxParameters);
    if (token_.Is(kIdentifier)) {
      if (std::ranges::contains(parameters_, token_.name)) {
        return Report(kDuplicateParameter, token_.name);
      }
      parameters_.push_back(token_.name);
      Advance();
    } else if (token_.Is(kEllipsis)) {
      parameters_.push_back(environment_.names.Intern("__VA_ARGS__"));
    } else {
      return Report(kExpectedParameter);
    }
    result_.is_variadic = token_.Is(kEllipsis);
    if (result_.is_variadic) {
      if (!environment_.language.AtLeast(Standard::kC99)) Report(kVariadicInC89);
      Advance();
    }
    return true;
  }

  // Reads to the end of the line, or to the parenthesis that closes a __VA_OPT__.
  bool ReadBody(bool in_optional) {
    const size_t first = body_.size();
    for (int depth = 0; !token_.Is(kEndOfLine);) {
      depth += static_cast<int>(token_.Is(kLeftParen)) - static_cast<int>(token_.Is(kRightParen));
      if (in_optional && depth < 0) break;
      if (token_.Is(kHashHash)) {
        if (body_.size() == first) return Report(kPasteAtEnd);
        body_.back().flags |= Token::kPasteNext;
        result_.needs_substitution = true;
        Advance();
      } else if (!ReadOperand(in_optional)) {
        return false;
      }
    }
    return body_.size() == first || !body_.back().Has(Token::kPasteNext) || Report(kPasteAtEnd);
  }

  bool ReadOperand(bool in_optional) {
    if (token_.Is(kHash) && result_.is_function_like) {
      const Token hash = token_;
      Advance();
      Recognize();
      if (!token_.Is(kParameter) && !token_.Is(kOptionalStart)) {
        body_.push_back(hash);
        return environment_.options.is_assembly || Report(kStringizeNeedsParameter);
      }
      token_.flags = (hash.flags & Token::kAfterSpace) | Token::kStringize;
    }
    Recognize();
    body_.push_back(token_);
    if (token_.Is(kOptionalStart)) return in_optional ? Report(kMalformedOptional) : ReadOptional();
    Advance();
    return true;
  }

  bool ReadOptional() {
    Advance();
    if (!token_.Is(kLeftParen)) return Report(kMalformedOptional);
    Advance();
    if (!ReadBody(true)) return false;
    if (!token_.Is(kRightParen)) return Report(kMalformedOptional);
    body_.push_back({.kind = kOptionalEnd, .location = token_.location});
    Advance();
    return true;
  }

  // Tells parameters and __VA_OPT__ from other identifiers.
  void Recognize() {
    if (!token_.Is(kIdentifier)) return;
    const auto parameter = std::ranges::find(parameters_, token_.name);
    const std::string_view spelling = environment_.names[token_.name];
    if (parameter != parameters_.end()) {
      token_.kind = kParameter;
      token_.name = NameId(parameter - parameters_.begin());
    } else if (spelling == "__VA_OPT__" && result_.is_variadic) {
      token_.kind = kOptionalStart;
    } else if (spelling == "__VA_OPT__" || spelling == "__VA_ARGS__") {
      Report(kOutsideVariadic, token_.name);
    }
    if (!token_.Is(kIdentifier)) result_.needs_substitution = true;
  }

  const Environment& environment_;
  Scanner& scanner_;
  std::vector<NameId>& parameters_;
  std::vector<Token>& body_;
  MacroDefinition result_;
  Token token_;
};

template <typename T>
std::span<const T> CopyTo(std::pmr::memory_resource& arena, std::span<const T> items) {
  if (items.empty()) return {};
  T* const copy = std::pmr::polymorphic_allocator<T>(&arena).allocate(items.size());
  std::ranges::copy(items, copy);
  return {copy, items.size()};
}

std::string PrintParameters(const MacroDefinition& definition, const Interner& names) {
  std::string text = "(";
  for (const NameId& parameter : definition.parameters) {
    if (&parameter != definition.parameters.data()) text += ',';
    if (names[parameter] != "__VA_ARGS__") text += names[parameter];
  }
  return text + (definition.is_variadic ? "...)" : ")");
}

}  // namespace

MacroTable::MacroTable(const Environment& environment) : environment_(environment) {
  constexpr size_t kTypicalMacroCount = 8192;  // untouched memory costs nothing
  macros_.reserve(kTypicalMacroCount);
  current_.reserve(4 * kTypicalMacroCount);
#define HUECC_DEFINE_BUILTIN_MACRO(kind, name) \
  Restore(environment.names.Intern(name), macros_.Add({&Keep({.builtin = BuiltinMacro::k##kind})}));
  HUECC_BUILTIN_MACROS(HUECC_DEFINE_BUILTIN_MACRO)
#undef HUECC_DEFINE_BUILTIN_MACRO
}

void MacroTable::Define(const Token& name, Scanner& scanner, bool is_trusted) {
  const SourceLocation text_location = scanner.location();
  const std::string_view text = scanner.SkipRestOfLine();
  const MacroId macro = macros_.Add(
      {nullptr, text.data(), static_cast<uint32_t>(text.size()), text_location, name.location});
  const MacroId previous = std::exchange(current_.Grow(name.name), macro);
  if (is_trusted) return;
  ScanDefinition(macro);
  if (!previous || AreSame(previous, macro)) return;
  if (!LocationOf(previous)) {
    return environment_.diagnostics.Report(name.location, kBuiltinChanged, name.name);
  }
  environment_.diagnostics.Report(name.location, kRedefined, name.name);
  environment_.diagnostics.Report(LocationOf(previous), kPreviousDefinition);
}

void MacroTable::Undefine(const Token& name) {
  const MacroId macro = Find(name.name);
  if (!macro) return;
  if (!LocationOf(macro))
    environment_.diagnostics.Report(name.location, kBuiltinChanged, name.name);
  current_[name.name] = {};
}

MacroDefinition& MacroTable::ScanDefinition(MacroId macro) {
  Macro& record = macros_[macro];
  Scanner scanner(environment_, {record.text, record.text_size}, record.text_location);
  scanner.BeginDirective();
  record.definition =
      &Keep(DefinitionReader(environment_, scanner, scratch_parameters_, scratch_body_).Read());
  return *record.definition;
}

MacroDefinition& MacroTable::Keep(MacroDefinition definition) {
  definition.parameters = CopyTo(arena_, definition.parameters);
  definition.body = CopyTo(arena_, definition.body);
  return *std::pmr::polymorphic_allocator<>(&arena_).new_object<MacroDefinition>(definition);
}

bool MacroTable::AreSame(MacroId first, MacroId second) {
  const MacroDefinition& one = DefinitionOf(first);
  const MacroDefinition& other = DefinitionOf(second);
  const auto same_token = [&](const Token& left, const Token& right) {
    if (left.kind != right.kind || left.flags != right.flags) return false;
    return left.Is(kString) ? environment_.Spelling(left) == environment_.Spelling(right)
                            : left.name == right.name;
  };
  return one.builtin == other.builtin && one.is_function_like == other.is_function_like &&
         one.is_variadic == other.is_variadic &&
         std::ranges::equal(one.parameters, other.parameters) &&
         std::ranges::equal(one.body, other.body, same_token);
}

std::string MacroTable::Print(NameId name) {
  const MacroDefinition& definition = DefinitionOf(Find(name));
  const Interner& names = environment_.names;
  std::string text = "#define " + std::string(names[name]);
  if (definition.is_function_like) text += PrintParameters(definition, names);
  text += ' ';
  for (const Token& token : definition.body) {
    if (token.Has(Token::kAfterSpace)) text += ' ';
    if (token.Has(Token::kStringize)) text += '#';
    switch (token.kind) {
      case kParameter: text += names[definition.parameters[token.name.index()]]; break;
      case kOptionalStart: text += "__VA_OPT__("; break;
      case kOptionalEnd: text += ')'; break;
      default: text += SpellingOf(token, names);
    }
    if (token.Has(Token::kPasteNext)) text += " ##";
  }
  return text;
}

std::string MacroTable::PrintAll() {
  std::string text;
  for (const NameId name : current_.ids()) {
    if (Find(name) && LocationOf(Find(name))) text.append(Print(name)) += '\n';
  }
  return text;
}

}  // namespace huecc::frontend
