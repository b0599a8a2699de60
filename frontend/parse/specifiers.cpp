// Parses declaration specifiers, with the definitions of structs, unions and enums among them.
#include <array>

#include "frontend/parse/parser.h"

namespace huecc::frontend {
namespace {

constexpr auto kSpecifierOfToken = [] {
  std::array<uint32_t, static_cast<size_t>(TokenKind::kCount)> table{};
#define HUECC_ENTRY(name, spelling) \
  table[static_cast<size_t>(TokenKind::k##name)] = Specifier::k##name;
  HUECC_SPECIFIERS(HUECC_ENTRY)
#undef HUECC_ENTRY
  return table;
}();

}  // namespace

NodeId Parser::ParseSpecifiers() {
  List attributes(attributes_);
  return ParseSpecifiers(attributes, token_.location);
}

// specifiers: (keyword | type-specifier | alignas | attribute)*
// Which keywords go together is for the checker to see.
NodeId Parser::ParseSpecifiers(List& attributes, SourceLocation first) {
  constexpr TokenSet kStartsTypeSpecifier{kStruct, kUnion,        kEnum,   kTypeof,
                                          kAtomic, kTypeofUnqual, kBitInt, kUnsupportedType};
  Specifiers specifiers{.visibility = static_cast<uint32_t>(token_.pragmas.visibility)};
  uint32_t& keywords = specifiers.keywords;
  while (true) {
    const uint32_t keyword = kSpecifierOfToken[static_cast<size_t>(token_.kind)];
    const bool has_type = specifiers.type || (keywords & Specifier::kTypes) != 0;
    if (specifiers.type && kStartsTypeName.contains(token_.kind) &&
        (keyword & Specifier::kQualifiers) == 0 && !At(kAttribute) && !At(kAlignas) &&
        !ast_.Is<BitIntSpecifier>(specifiers.type) && StartsLine()) {
      break;  // a semicolon is missing
    }
    if (keyword != 0 && !(At(kAtomic) && Peek().Is(kLeftParen))) {
      AddKeyword(keywords, keyword);
    } else if (At(kIdentifier)) {
      if (has_type) break;
      if (resolver_.IsTypedefName(token_.name)) {
        const DeclId decl = resolver_.Lookup(token_.name);
        specifiers.type = Add(TypedefName{decl}, Advance());
      } else if (AtUnknownTypeName()) {
        resolver_.ReportUnknownType(ExpectIdentifier());
        keywords |= Specifier::kInvalid;
      } else {
        break;
      }
    } else if (kStartsTypeSpecifier.contains(token_.kind)) {
      if (specifiers.type) report_.Error(token_.location, "two types in one declaration");
      specifiers.type = ParseTypeSpecifier();
      if (!specifiers.type) keywords |= Specifier::kInvalid;
    } else if (At(kAlignas)) {
      attributes.Add(ParseAlignas());
    } else if (AtAttribute()) {
      ParseAttributeSpecifier(attributes);
    } else {
      break;
    }
  }
  specifiers.attributes = Finish(attributes);
  return Add(specifiers, first);
}

void Parser::AddKeyword(uint32_t& keywords, uint32_t keyword) {
  if (keyword == Specifier::kLong && (keywords & keyword) != 0) keyword = Specifier::kSecondLong;
  if (language_.pedantic && !unit_.names[token_.name].starts_with("__")) {
    constexpr uint32_t kOfC99 = Specifier::kSecondLong | Specifier::kBool | Specifier::kComplex;
    constexpr uint32_t kOfC11 = Specifier::kAtomic | Specifier::kNoreturn | Specifier::kThreadLocal;
    const std::string feature =
        keyword == Specifier::kSecondLong ? "'long long'" : "'" + SpellSpecifiers(keyword) + "'";
    if ((keyword & kOfC99) != 0) report_.Needs(Standard::kC99, token_.location, feature);
    if ((keyword & kOfC11) != 0) report_.Needs(Standard::kC11, token_.location, feature);
  }
  if (keyword == Specifier::kInt128) report_.Extension(token_.location, "'__int128'");
  if ((keywords & keyword) != 0) {
    if ((keyword & (Specifier::kQualifiers | Specifier::kFunctionSpecifiers)) != 0) {
      report_.Needs(Standard::kC99, token_.location, "repeated qualifiers");
    } else if (keyword == Specifier::kSecondLong) {
      report_.Error(token_.location, "'long long long' is too long");
    } else {
      report_.Error(token_.location, "duplicate %s", token_.name);
    }
  }
  keywords |= keyword;
  Advance();
}

// type-specifier: record | enum | typeof | "_Atomic" "(" type-name ")"
//               | "_BitInt" "(" conditional ")"
NodeId Parser::ParseTypeSpecifier() {
  const Nested nested(*this);
  if (At(kStruct) || At(kUnion)) return ParseRecord();
  if (At(kEnum)) return ParseEnum();
  if (At(kTypeof) || At(kTypeofUnqual)) return ParseTypeof();
  if (At(kUnsupportedType)) {
    report_.Error(token_.location, "the type %s is not supported", token_.name);
    Advance();
    return {};
  }
  const bool is_atomic = At(kAtomic);
  const SourceLocation start = Advance();
  report_.Needs(is_atomic ? Standard::kC11 : Standard::kC23, start,
                is_atomic ? "'_Atomic'" : "'_BitInt'");
  const SourceLocation open = Expect(kLeftParen);
  const NodeId operand = is_atomic ? ParseTypeName() : ParseConditional();
  ExpectClosing(kRightParen, open);
  return is_atomic ? Add(AtomicSpecifier{operand}, start) : Add(BitIntSpecifier{operand}, start);
}

// typeof: ("typeof" | "typeof_unqual") "(" (type-name | expression) ")"
NodeId Parser::ParseTypeof() {
  const bool is_unqualified = At(kTypeofUnqual);
  const SourceLocation start = Advance();
  const SourceLocation open = Expect(kLeftParen);
  const NodeId operand = AtTypeName() ? ParseTypeName() : ParseExpression();
  ExpectClosing(kRightParen, open);
  return Add(Typeof{operand, is_unqualified}, start);
}

TagId Parser::ResolveTag(TagKind kind, Identifier identifier, bool stands_alone) {
  using TagUse = Resolver::TagUse;
  if (!identifier.name && !At(kLeftBrace)) Fail("a tag or '{'");
  const TagUse use = At(kLeftBrace) ? TagUse::kDefinition
                     : stands_alone ? TagUse::kDeclaration
                                    : TagUse::kReference;
  const TagId first_new(unit_.types.tags.size());
  const TagId id = resolver_.ResolveTag(kind, identifier, use);
  Tag& tag = unit_.types.tags[id];
  if (use == TagUse::kDefinition) {
    tag.is_defined = true;
    tag.location = identifier.location;
  }
  if (id == first_new && parameter_lists_ != 0 && identifier.name) {
    report_.Warn(WarningId::kGeneral, identifier.location,
                 "%s is declared inside a parameter list, and will not be visible outside it",
                 tag.type);
  }
  return id;
}

// record: ("struct" | "union") attribute* identifier? ("{" member-declaration* "}" attribute*)?
NodeId Parser::ParseRecord() {
  const TagKind kind = At(kStruct) ? TagKind::kStruct : TagKind::kUnion;
  const SourceLocation start = Advance();
  List attributes(attributes_);
  ParseAttributes(attributes);
  const Identifier identifier = At(kIdentifier) ? ExpectIdentifier() : Identifier{{}, start};
  const TagId tag = ResolveTag(kind, identifier, At(kSemicolon));
  if (!At(kLeftBrace)) return Add(TagReference{tag, {}}, identifier.location, start);

  const SourceLocation open = Advance();
  const uint32_t errors = report_.error_count();
  List members(nodes_);
  while (!At(kRightBrace) && !AtEnd()) {
    if (const NodeId member = Item([&] { return ParseMemberDeclaration(); })) members.Add(member);
  }
  unit_.types.tags[tag].has_errors = report_.error_count() != errors;
  const uint32_t pack = token_.pragmas.pack;
  ExpectClosing(kRightBrace, open);
  while (At(kAttribute)) ParseAttributeSpecifier(attributes);
  return Add(RecordDefinition{tag, Finish(members), Finish(attributes), pack}, identifier.location,
             start);
}

// member-declaration: specifiers (member-declarator ("," member-declarator)*)? ";" | static-assert
// member-declarator: declarator | declarator? ":" conditional attribute*
NodeId Parser::ParseMemberDeclaration() {
  if (Accept(kExtension)) return AsExtension([&] { return ParseMemberDeclaration(); });
  if (At(kStaticAssert)) return ParseStaticAssert();
  if (At(kSemicolon)) {
    report_.Extension(Advance(), "an extra ';' in a struct or union");
    return {};
  }
  if (!AtDeclaration() && !AtUnknownTypeName() && !AtAttribute()) Fail("a member's type");
  const NodeId specifiers = ParseSpecifiers();
  List members(nodes_);
  for (bool more = !At(kSemicolon) && !At(kRightBrace); more; more = Accept(kComma)) {
    const SourceLocation first = token_.location;
    const NodeId declarator = At(kColon) ? NodeId() : ParseDeclarator(Naming::kNamed);
    const SourceLocation location = declarator ? ast_.location(declarator) : first;
    const NodeId width = Accept(kColon) ? ParseConditional() : NodeId();
    List attributes(attributes_);
    ParseAttributes(attributes);
    members.Add(Add(MemberDeclarator{declarator, width, Finish(attributes)}, location, first));
  }
  if (At(kRightBrace)) {
    report_.Warn(WarningId::kConstraint, previous_, "no ';' at the end of the struct or union");
  } else {
    ExpectSemicolon();
  }
  return Add(MemberDeclaration{specifiers, Finish(members)}, FirstOf(specifiers));
}

// Not the width of a bit-field, nor the colon of a _Generic association.
bool Parser::AtEnumBase() {
  if (!At(kColon)) return false;
  return Peek().Is(kIdentifier) ? resolver_.IsTypedefName(Peek().name)
                                : kStartsTypeName.contains(Peek().kind);
}

// enum: "enum" attribute* identifier? (":" specifiers)?
//       ("{" enumerator ("," enumerator)* ","? "}" attribute*)?
NodeId Parser::ParseEnum() {
  const SourceLocation start = Advance();
  List attributes(attributes_);
  ParseAttributes(attributes);
  const Identifier identifier = At(kIdentifier) ? ExpectIdentifier() : Identifier{{}, start};
  NodeId underlying;
  if (AtEnumBase()) {
    report_.Needs(Standard::kC23, Advance(), "enums with a fixed type");
    const NodeId specifiers = ParseSpecifiers();
    underlying = Add(TypeName{specifiers, {}}, FirstOf(specifiers));
  }
  const TagId tag = ResolveTag(TagKind::kEnum, identifier, underlying && At(kSemicolon));
  if (!At(kLeftBrace)) return Add(TagReference{tag, underlying}, identifier.location, start);

  const SourceLocation open = Advance();
  List enumerators(nodes_);
  while (true) {
    enumerators.Add(ParseEnumerator());
    if (At(kIdentifier) && ReportExpected(previous_, "','")) continue;
    if (!Accept(kComma)) break;
    if (At(kRightBrace)) {
      report_.Needs(Standard::kC99, previous_, "a comma after the last enumerator");
      break;
    }
  }
  ExpectClosing(kRightBrace, open);
  while (At(kAttribute)) ParseAttributeSpecifier(attributes);
  return Add(EnumDefinition{tag, underlying, Finish(enumerators), Finish(attributes)},
             identifier.location, start);
}

// enumerator: identifier attribute* ("=" conditional)?
NodeId Parser::ParseEnumerator() {
  const Identifier identifier = ExpectIdentifier();
  List attributes(attributes_);
  ParseAttributes(attributes);
  NodeId value;
  if (Accept(kEqual)) value = Recovering({kComma}, [&] { return ParseConditional(); });
  return Add(Enumerator{resolver_.DeclareEnumerator(identifier), value, Finish(attributes)},
             identifier.location);
}

}  // namespace huecc::frontend
