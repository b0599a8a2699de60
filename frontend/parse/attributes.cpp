// Parses attributes, in GNU's syntax and in C23's. Those that are mere hints get no node.
#include <algorithm>

#include "frontend/parse/parser.h"

namespace huecc::frontend {
namespace {

bool TakesArguments(AttributeKind kind) {
  using enum AttributeKind;
  constexpr AttributeKind kWithout[] = {
      kAlwaysInline, kCold,     kCommon,           kConst,
      kFallthrough,  kFlatten,  kGnuInline,        kHot,
      kMayAlias,     kNoCommon, kNoinline,         kNoreturn,
      kPacked,       kPure,     kReturnsTwice,     kTransparentUnion,
      kUnused,       kUsed,     kWarnUnusedResult, kWeak};
  return !std::ranges::contains(kWithout, kind);
}

}  // namespace

// attribute: "__attribute__" "(" "(" attribute-list ")" ")" | "[" "[" attribute-list "]" "]"
// attribute-list: single-attribute? ("," single-attribute?)*
void Parser::ParseAttributeSpecifier(List& attributes) {
  const Nested nested(*this);
  const bool is_standard = !Accept(kAttribute);
  if (is_standard) report_.Needs(Standard::kC23, token_.location, "'[[]]' attributes");
  const TokenKind opening = is_standard ? kLeftBracket : kLeftParen;
  const TokenKind closing = is_standard ? kRightBracket : kRightParen;
  const SourceLocation outer = Expect(opening);
  const SourceLocation inner = Expect(opening);
  do {
    if (At(kIdentifier) || IsKeyword(token_.kind)) ParseAttribute(attributes, is_standard);
  } while (Accept(kComma));
  ExpectClosing(closing, inner);
  ExpectClosing(closing, outer);
}

// single-attribute: (word "::")? word ("(" arguments ")")?
void Parser::ParseAttribute(List& attributes, bool is_standard) {
  NameId name = At(kConst) ? unit_.names.Intern("const") : token_.name;
  const SourceLocation location = Advance();
  bool is_ours = !is_standard || StandardAttributeVersion(unit_.names[name]) != 0;
  if (is_standard && Accept(kColon)) {
    Expect(kColon);
    is_ours = WithoutUnderscores(unit_.names[name]) == "gnu";
    if (!At(kIdentifier) && !IsKeyword(token_.kind)) Fail("the name of an attribute");
    name = token_.name;
    Advance();
  }
  const std::optional<AttributeKind> kind = is_ours ? KindOfAttribute(name) : std::nullopt;
  if (!kind) {
    report_.Warn(WarningId::kAttributes, location, "unknown attribute %s is ignored", name);
  } else if (kind == AttributeKind::kUnsupported) {
    report_.Error(location, "the attribute %s is not supported", name);
  } else if (kind != AttributeKind::kHint) {
    const ListId arguments = At(kLeftParen) ? ParseAttributeArguments(*kind) : ListId();
    if (!ast_[arguments].empty() && !TakesArguments(*kind))
      report_.Error(location, "the attribute %s takes no arguments", name);
    attributes.Add(Add(Attribute{static_cast<uint32_t>(*kind), name, arguments}, location));
    return;
  }
  if (At(kLeftParen)) SkipParenthesized();
}

// System headers repeat a few attributes thousands of times.
std::optional<AttributeKind> Parser::KindOfAttribute(NameId name) {
  std::optional<AttributeKind>& kind = attribute_kinds_.Grow(name);
  if (!kind) kind = FindAttribute(unit_.names[name]);
  return kind;
}

// arguments: ((word | assignment) ("," assignment)*)?
ListId Parser::ParseAttributeArguments(AttributeKind kind) {
  const SourceLocation open = Advance();
  List arguments(nodes_);
  const bool starts_with_word = kind == AttributeKind::kMode || kind == AttributeKind::kFormat;
  for (bool more = !At(kRightParen); more; more = Accept(kComma)) {
    if (starts_with_word && arguments.empty()) {
      const Identifier word = ExpectIdentifier();
      arguments.Add(Add(Word{word.name}, word.location));
    } else {
      arguments.Add(ParseAssignment());
    }
  }
  ExpectClosing(kRightParen, open);
  return Finish(arguments);
}

// alignas: "_Alignas" "(" operand ")"
NodeId Parser::ParseAlignas() {
  const Nested nested(*this);
  const NameId name = token_.name;
  const SourceLocation start = Advance();
  report_.Needs(Standard::kC11, start, "'_Alignas'");
  const SourceLocation open = Expect(kLeftParen);
  const NodeId operand = ParseOperand();
  ExpectClosing(kRightParen, open);
  constexpr auto kKind = static_cast<uint32_t>(AttributeKind::kAlignas);
  return Add(Attribute{kKind, name, ast_.AddList({&operand, 1})}, start);
}

}  // namespace huecc::frontend
