// Parses declarators and type names.
#include <absl/container/inlined_vector.h>

#include <ranges>

#include "frontend/parse/parser.h"

namespace huecc::frontend {

// type-name: specifiers abstract-declarator?
NodeId Parser::ParseTypeName() {
  const SourceLocation start = token_.location;
  NodeId specifiers;
  if (At(kIdentifier) && resolver_.IsUnknown(token_.name)) {
    resolver_.ReportUnknownType(ExpectIdentifier());
    specifiers = Add(Specifiers{Specifier::kInvalid}, start);
  } else {
    if (!AtDeclaration()) Fail("a type");
    specifiers = ParseSpecifiers();
  }
  const bool is_derived = At(kStar) || At(kLeftParen) || At(kLeftBracket);
  return Add(TypeName{specifiers, is_derived ? ParseDeclarator(Naming::kAbstract) : NodeId()},
             start);
}

// declarator: derivations ("asm" "(" string ")")? attribute*
NodeId Parser::ParseDeclarator(Naming naming) {
  const SourceLocation first = token_.location;
  Identifier identifier{{}, first};
  List derivations(nodes_);
  List attributes(attributes_);
  ParseDerivations(naming, identifier, derivations, attributes);
  const SourceLocation last = previous_;
  NameId asm_label;
  if (naming == Naming::kNamed && Accept(kAsm)) {
    const SourceLocation open = Expect(kLeftParen);
    asm_label = ParsePlainString();
    ExpectClosing(kRightParen, open);
  }
  ParseAttributes(attributes);
  return ast_.Add(Declarator{identifier.name, Finish(derivations), Finish(attributes), asm_label},
                  {identifier.location, first, last});
}

// derivations: attribute* pointer-to* (identifier | "(" derivations ")")?
//              (array-of | function-of | attribute)*
// What stands nearer to the name comes first in the list, and suffixes come before stars.
void Parser::ParseDerivations(Naming naming, Identifier& identifier, List& derivations,
                              List& attributes) {
  const Nested nested(*this);
  ParseAttributes(attributes);
  absl::InlinedVector<NodeId, 4> pointers;
  for (; At(kStar); Deepen()) {
    pointers.push_back(ParsePointerTo(attributes));
  }

  if (At(kIdentifier) && naming != Naming::kAbstract) {
    identifier = ExpectIdentifier();
  } else if (At(kLeftParen) && StartsNestedDeclarator(naming)) {
    const SourceLocation open = Advance();
    ParseDerivations(naming, identifier, derivations, attributes);
    ExpectClosing(kRightParen, open);
  } else if (naming == Naming::kNamed) {
    Fail("an identifier or '('");
  }

  for (;; Deepen()) {
    if (AtStandardAttribute()) {
      ParseAttributeSpecifier(attributes);
    } else if (At(kLeftBracket)) {
      derivations.Add(ParseArrayOf());
    } else if (At(kLeftParen)) {
      const bool may_have_body = naming == Naming::kNamed && derivations.empty();
      derivations.Add(ParseFunctionOf(Advance(), may_have_body));
    } else {
      break;
    }
  }
  for (const NodeId pointer : pointers | std::views::reverse) derivations.Add(pointer);
}

// Where the name may be missing, a parenthesis may also open a parameter list (C17 6.7.6.3p11).
bool Parser::StartsNestedDeclarator(Naming naming) {
  if (naming == Naming::kNamed) return true;
  const Token& next = Peek();
  if (next.Is(kIdentifier)) return naming == Naming::kEither && !resolver_.IsTypedefName(next.name);
  return next.Is(kStar) || next.Is(kLeftParen) || next.Is(kLeftBracket) || next.Is(kAttribute);
}

// pointer-to: "*" qualifier*
// Of the attributes after a star, two belong to the pointer, and the rest to the declaration.
NodeId Parser::ParsePointerTo(List& attributes) {
  const SourceLocation star = Advance();
  absl::InlinedVector<NodeId, 2> written;
  uint32_t keywords = 0;
  {
    List list(attributes_);
    keywords = ParseQualifiers(list);
    for (const NodeId attribute : list.items()) written.push_back(attribute);
  }
  List own(nodes_);
  for (const NodeId attribute : written) {
    const auto kind = static_cast<AttributeKind>(ast_.Get<Attribute>(attribute).kind);
    (kind == AttributeKind::kAligned || kind == AttributeKind::kMayAlias ? own : attributes)
        .Add(attribute);
  }
  return Add(PointerTo{keywords, Finish(own)}, star);
}

// qualifier: "const" | "volatile" | "restrict" | "_Atomic" | attribute
uint32_t Parser::ParseQualifiers(List& attributes) {
  uint32_t keywords = 0;
  while (true) {
    switch (token_.kind) {
      case kConst: AddKeyword(keywords, Specifier::kConst); break;
      case kVolatile: AddKeyword(keywords, Specifier::kVolatile); break;
      case kRestrict: AddKeyword(keywords, Specifier::kRestrict); break;
      case kAtomic: AddKeyword(keywords, Specifier::kAtomic); break;
      default:
        if (!AtAttribute()) return keywords;
        ParseAttributeSpecifier(attributes);
    }
  }
}

// array-of: "[" qualifier* "static"? qualifier* (assignment | "*")? "]"
NodeId Parser::ParseArrayOf() {
  const SourceLocation open = Advance();
  List ignored(attributes_);
  ArrayOf array{ParseQualifiers(ignored)};
  const bool is_static = Accept(kStatic);
  if (is_static) array.keywords |= Specifier::kStatic | ParseQualifiers(ignored);
  if (!is_static && At(kStar) && Peek().Is(kRightBracket)) {
    array.is_star = Accept(kStar);
  } else if (is_static || !At(kRightBracket)) {
    array.length = ParseAssignment();
  }
  if (array.keywords != 0 || array.is_star)
    report_.Needs(Standard::kC99, open, "'static', qualifiers or '*' in brackets");
  ExpectClosing(kRightBracket, open);
  return Add(array, open);
}

// function-of: "(" (parameter ("," parameter)* ("," "...")? | "..." | identifier-list)? ")"
NodeId Parser::ParseFunctionOf(SourceLocation open, bool may_have_body) {
  const Resolver::Scope scope(resolver_);
  const Counted inside(parameter_lists_);
  List parameters(nodes_);
  FunctionOf::Style style = FunctionOf::kPrototype;
  if (At(kRightParen)) {
    if (!language_.AtLeast(Standard::kC23)) style = FunctionOf::kOldStyle;
  } else if (At(kIdentifier) && !AtTypeName() && (Peek().Is(kComma) || Peek().Is(kRightParen))) {
    style = FunctionOf::kOldStyle;
    ParseIdentifierList(parameters);
  } else {
    do {
      if (!Accept(kEllipsis)) {
        parameters.Add(ParseParameter());
        continue;
      }
      style = FunctionOf::kVariadic;
      if (parameters.empty() && !language_.AtLeast(Standard::kC23)) {
        report_.Error(previous_, "'...' needs a named parameter before it until C23");
      }
    } while (style != FunctionOf::kVariadic && Accept(kComma));
  }
  if (At(kSemicolon) && kStartsTypeName.contains(Peek().kind) && !Peek().Has(Token::kStartsLine)) {
    report_.Error(token_.location,
                  "expected ',' or ')': forward declarations of parameters are not supported");
    while (!At(kRightParen) && !At(kLeftBrace) && !AtEnd()) Advance();
  }
  ExpectClosing(kRightParen, open);
  if (may_have_body) scope.Save();
  return Add(FunctionOf{style, Finish(parameters)}, open);
}

// parameter: specifiers (declarator | abstract-declarator)?
NodeId Parser::ParseParameter() {
  const SourceLocation start = token_.location;
  NodeId specifiers;
  if (At(kIdentifier) && resolver_.IsUnknown(token_.name) && !AtUnknownTypeName()) {
    resolver_.ReportUnknownType(ExpectIdentifier());
    specifiers = Add(Specifiers{Specifier::kInvalid}, start);
  } else {
    if (!AtDeclaration() && !AtUnknownTypeName() && !AtAttribute()) Fail("a parameter's type");
    specifiers = ParseSpecifiers();
  }
  NodeId declarator;
  Identifier identifier{{}, start};
  if (!At(kComma) && !At(kRightParen)) {
    declarator = ParseDeclarator(Naming::kEither);
    identifier = {ast_.Get<Declarator>(declarator).name, ast_.location(declarator)};
  }
  return Add(Parameter{resolver_.DeclareParameter(identifier), specifiers, declarator},
             identifier.location, start);
}

// identifier-list: identifier ("," identifier)*
void Parser::ParseIdentifierList(List& parameters) {
  do {
    if (AtTypeName()) Fail("a parameter's name, or a type for the first parameter,");
    const Identifier identifier = ExpectIdentifier();
    parameters.Add(Add(Parameter{resolver_.DeclareParameter(identifier)}, identifier.location));
  } while (Accept(kComma));
}

}  // namespace huecc::frontend
