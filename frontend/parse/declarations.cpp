// Parses declarations, function definitions and initializers.
#include "frontend/parse/parser.h"

namespace huecc::frontend {

// external-declaration: function-definition | declaration | static-assert | asm | ";"
NodeId Parser::ParseExternalDeclaration() {
  if (Accept(kExtension)) return AsExtension([&] { return ParseExternalDeclaration(); });
  if (At(kStaticAssert)) return ParseStaticAssert();
  if (At(kAsm)) return ParseAsm();
  if (At(kSemicolon)) {
    report_.Extension(Advance(), "an extra ';' outside a function");
    return {};
  }
  // Old programs leave out the specifiers altogether.
  if (!AtDeclaration() && !At(kIdentifier) && !At(kStar) && !At(kLeftParen) && !AtAttribute()) {
    Fail("a declaration");
  }
  return ParseDeclaration(Site::kFile);
}

bool Parser::AtTypeName() {
  return At(kIdentifier) ? resolver_.IsTypedefName(token_.name)
                         : kStartsTypeName.contains(token_.kind);
}

bool Parser::AtDeclaration() {
  return At(kIdentifier) ? resolver_.IsTypedefName(token_.name)
                         : kStartsDeclaration.contains(token_.kind);
}

// An undeclared name followed by a declarator was meant as a type.
bool Parser::AtUnknownTypeName() {
  constexpr TokenSet kFollowsType = kStartsQualifier | TokenSet{kIdentifier, kStar};
  return At(kIdentifier) && resolver_.IsUnknown(token_.name) &&
         kFollowsType.contains(Peek().kind) &&
         special_names_.GetOrDefault(token_.name) == SpecialName::kNone;
}

// declaration: specifiers (init-declarator ("," init-declarator)*)? ";"
// init-declarator: declarator ("=" initializer)?
NodeId Parser::ParseDeclaration(Site site) {
  return ParseDeclarationAfter(ParseSpecifiers(), site);
}

NodeId Parser::ParseDeclarationAfter(NodeId specifiers, Site site) {
  const SourceLocation start = FirstOf(specifiers);
  List declarators(nodes_);
  // A keyword here means that the semicolon after a struct or an enum is missing.
  for (bool more = !At(kSemicolon) && !(AtTypeName() && !At(kIdentifier) && !At(kAttribute)); more;
       more = Accept(kComma)) {
    const NodeId declarator = ParseDeclarator(Naming::kNamed);
    if (declarators.empty() && AtFunctionBody(declarator)) {
      if (site == Site::kFile) return ParseFunctionDefinition(specifiers, declarator);
      if (At(kLeftBrace)) return RefuseNestedFunction(specifiers, declarator);
    }
    // In its own initializer, an __auto_type variable does not yet hide an outer one.
    const bool is_late = (ast_.Get<Specifiers>(specifiers).keywords & Specifier::kAutoType) != 0 &&
                         resolver_.Lookup(ast_.Get<Declarator>(declarator).name);
    DeclId decl = is_late ? DeclId() : Declare(specifiers, declarator, site);
    NodeId initializer;
    if (Accept(kEqual)) initializer = Recovering({kComma}, [&] { return ParseInitializer(); });
    if (is_late) decl = Declare(specifiers, declarator, site);
    declarators.Add(Add(InitDeclarator{decl, declarator, initializer}, ast_.location(declarator),
                        FirstOf(declarator)));
  }
  const NodeId declaration = Add(Declaration{specifiers, Finish(declarators)}, start);
  // What has been declared stands, whatever follows it.
  const Depth depth = depth_;
  try {
    ExpectSemicolon();
  } catch (const SyntaxError&) {
    SkipItem(depth);
  }
  return declaration;
}

DeclId Parser::Declare(NodeId specifiers, NodeId declarator, Site site) {
  const Identifier identifier{ast_.Get<Declarator>(declarator).name, ast_.location(declarator)};
  if (site == Site::kOldStyleParameters) return resolver_.FindOldStyleParameter(identifier);
  return resolver_.Declare(identifier, ast_.Get<Specifiers>(specifiers).keywords,
                           static_cast<bool>(FunctionDerivationOf(declarator)));
}

NodeId Parser::FunctionDerivationOf(NodeId declarator) const {
  const auto derivations = ast_[ast_.Get<Declarator>(declarator).derivations];
  return !derivations.empty() && ast_.Is<FunctionOf>(derivations[0]) ? derivations[0] : NodeId();
}

bool Parser::AtFunctionBody(NodeId declarator) {
  const NodeId derivation = FunctionDerivationOf(declarator);
  if (!derivation || At(kLeftBrace)) return static_cast<bool>(derivation);
  const auto [style, parameters] = ast_.Get<FunctionOf>(derivation);
  return style == FunctionOf::kOldStyle && !ast_[parameters].empty() && AtDeclaration();
}

// One that starts in the first column was meant for file scope, and is taken up again there.
NodeId Parser::RefuseNestedFunction(NodeId specifiers, NodeId declarator) {
  const SourceLocation start = FirstOf(specifiers);
  if (!function_ || report_.sources().PositionOf(start).column != 1) {
    report_.Error(declarator, "nested functions are not supported");
    Declare(specifiers, declarator, Site::kBlock);
    throw SyntaxError();
  }
  report_.Error(declarator, "expected '}' to end %s first: nested functions are not supported",
                unit_.decls[function_].name);
  interrupting_ = {specifiers, declarator};
  return Add(ExpressionStatement{Add(Invalid{}, start)}, start);
}

// function-definition: specifiers declarator declaration* block
NodeId Parser::ParseFunctionDefinition(NodeId specifiers, NodeId declarator) {
  const SourceLocation start = FirstOf(specifiers);
  const SourceLocation location = ast_.location(declarator);
  const DeclId function = Declare(specifiers, declarator, Site::kFile);
  const NodeId declared = Add(InitDeclarator{function, declarator, {}}, location, location);
  const NodeId declaration = Add(Declaration{specifiers, ast_.AddList({&declared, 1})}, start);

  const Resolver::Scope scope(resolver_);
  scope.Reopen();
  List parameters(nodes_);
  while (AtDeclaration() || AtUnknownTypeName()) {
    parameters.Add(ParseDeclaration(Site::kOldStyleParameters));
  }
  if (!At(kLeftBrace)) FailExpecting(kLeftBrace);
  function_ = function;
  resolver_.BeginFunction(function);
  const NodeId body = Item([&] { return ParseBlockInCurrentScope(); });
  resolver_.EndFunction();
  function_ = {};
  if (!body) return declaration;
  return Add(FunctionDefinition{declaration, Finish(parameters), body}, location, location);
}

// static-assert: "_Static_assert" "(" conditional ("," string)? ")" ";"
NodeId Parser::ParseStaticAssert() {
  const SourceLocation start = Advance();
  report_.Needs(Standard::kC11, start, "'_Static_assert'");
  const SourceLocation open = Expect(kLeftParen);
  const NodeId condition = ParseConditional();
  const NodeId message = Accept(kComma) ? ParseString() : NodeId();
  if (!message) report_.Needs(Standard::kC23, start, "'_Static_assert' without a message");
  ExpectClosing(kRightParen, open);
  ExpectSemicolon();
  return Add(StaticAssert{condition, message}, start);
}

// initializer: assignment | initializer-list
NodeId Parser::ParseInitializer() {
  return At(kLeftBrace) ? ParseInitializerList() : ParseAssignment();
}

// initializer-list: "{" (initializer-item ("," initializer-item)* ","?)? "}"
NodeId Parser::ParseInitializerList() {
  const Nested nested(*this);
  const SourceLocation open = Advance();
  List items(nodes_);
  while (!At(kRightBrace)) {
    items.Add(ParseInitializerItem());
    if (!Accept(kComma)) break;
  }
  if (items.empty()) report_.Needs(Standard::kC23, open, "empty initializers");
  if (At(kSemicolon)) {  // the brace is missing, so recovery must not look for it
    --depth_.braces;
    FailExpecting(kRightBrace);
  }
  ExpectClosing(kRightBrace, open);
  return Add(InitializerList{Finish(items)}, open);
}

// initializer-item: (designator+ "=" | identifier ":")? initializer
NodeId Parser::ParseInitializerItem() {
  const bool is_obsolete = At(kIdentifier) && Peek().Is(kColon);
  if (!At(kDot) && !At(kLeftBracket) && !is_obsolete) return ParseInitializer();
  const SourceLocation start = token_.location;
  report_.Needs(Standard::kC99, start, "designated initializers");
  List designators(nodes_);
  if (is_obsolete) {
    designators.Add(Add(MemberDesignator{ExpectIdentifier().name}, start));
    report_.Extension(Advance(), "designators of the form 'member:'");
  } else {
    while (At(kDot) || At(kLeftBracket)) designators.Add(ParseDesignator());
    const bool is_lone_index =
        designators.items().size() == 1 && ast_.Is<IndexDesignator>(designators.items()[0]);
    if (!is_lone_index || At(kEqual)) {
      Expect(kEqual);
    } else {
      report_.Extension(start, "designators without '='");
    }
  }
  const NodeId value = ParseInitializer();
  return Add(Designation{Finish(designators), value}, start);
}

// designator: "." identifier | "[" conditional ("..." conditional)? "]"
NodeId Parser::ParseDesignator() {
  if (Accept(kDot)) {
    const Identifier member = ExpectIdentifier();
    return Add(MemberDesignator{member.name}, member.location);
  }
  const SourceLocation open = Advance();
  const NodeId first = ParseConditional();
  if (At(kEllipsis)) report_.Extension(token_.location, "ranges in designators");
  const NodeId last = Accept(kEllipsis) ? ParseConditional() : NodeId();
  ExpectClosing(kRightBracket, open);
  return Add(IndexDesignator{first, last}, open);
}

}  // namespace huecc::frontend
