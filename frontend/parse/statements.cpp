// Parses statements.
#include <absl/container/inlined_vector.h>

#include <algorithm>
#include <ranges>

#include "frontend/parse/parser.h"

namespace huecc::frontend {
namespace {

bool IsLabel(NodeKind kind) {
  return kind == NodeKind::kLabelDefinition || kind == NodeKind::kCase ||
         kind == NodeKind::kDefault;
}

}  // namespace

NodeId Parser::ParseBlock() {
  const Resolver::Scope scope(resolver_);
  return ParseBlockInCurrentScope();
}

// block: "{" local-labels* block-item* "}"
NodeId Parser::ParseBlockInCurrentScope() {
  const Nested nested(*this);
  const SourceLocation open = Expect(kLeftBrace);
  std::vector<NameId> local_labels;
  while (At(kLabel)) ParseLocalLabels(local_labels);
  List items(nodes_);
  bool follows_label = false;
  while (!At(kRightBrace) && !AtEnd() && !interrupting_) {
    const SourceLocation start = token_.location;
    NodeId item = Item([&] { return ParseBlockItem(); });
    if (!item) item = Add(ExpressionStatement{Add(Invalid{}, start)}, start);
    if (follows_label && ast_.Is<Declaration>(item)) {
      report_.Needs(Standard::kC23, item, "a label before a declaration");
    }
    follows_label = IsLabel(ast_.kind(item));
    items.Add(item);
    // Stray semicolons must not take the value of a statement expression away.
    while (ast_.Is<ExpressionStatement>(item) && At(kSemicolon)) Advance();
  }
  if (follows_label) report_.Needs(Standard::kC23, previous_, "a label at the end of a block");
  if (!Accept(kRightBrace) && ReportExpected(previous_, "'}'")) report_.Note(open, "to match this");
  return Add(Block{Finish(items)}, open);
}

// local-labels: "__label__" identifier ("," identifier)* ";"
void Parser::ParseLocalLabels(std::vector<NameId>& declared) {
  report_.Extension(Advance(), "label declarations");
  do {
    const Identifier label = ExpectIdentifier();
    if (std::ranges::contains(declared, label.name))
      report_.Error(label.location, "duplicate declaration of label %s", label.name);
    declared.push_back(label.name);
    resolver_.DeclareLocalLabel(label);
  } while (Accept(kComma));
  ExpectSemicolon();
}

// block-item: label | declaration | static-assert | statement
NodeId Parser::ParseBlockItem() {
  if (AtLabel()) return ParseLabel();
  if (At(kStaticAssert)) return ParseStaticAssert();
  if (Accept(kExtension)) return AsExtension([&] { return ParseBlockItem(); });
  if (AtAttribute()) return ParseAttributedItem();
  return AtDeclaration() || AtUnknownTypeName() ? ParseDeclaration(Site::kBlock) : ParseStatement();
}

// Only what follows the attributes tells what they belong to.
NodeId Parser::ParseAttributedItem() {
  const SourceLocation start = token_.location;
  NodeId specifiers;
  {
    List attributes(attributes_);
    ParseAttributes(attributes);
    if (Accept(kSemicolon)) return Add(EmptyStatement{Finish(attributes)}, start);
    if (AtLabel()) {
      const NodeId label = ParseLabel();
      if (!ast_.Is<LabelDefinition>(label) || attributes.empty()) return label;
      return Add(LabelDefinition{ast_.Get<LabelDefinition>(label).label, Finish(attributes)},
                 start);
    }
    if (AtDeclaration() || AtUnknownTypeName()) specifiers = ParseSpecifiers(attributes, start);
  }
  return specifiers ? ParseDeclarationAfter(specifiers, Site::kBlock) : ParseStatement();
}

bool Parser::AtLabel() { return At(kIdentifier) ? Peek().Is(kColon) : At(kCase) || At(kDefault); }

// label: identifier ":" attribute* | "case" conditional ("..." conditional)? ":" | "default" ":"
NodeId Parser::ParseLabel() {
  const SourceLocation start = token_.location;
  if (Accept(kDefault)) {
    Expect(kColon);
    return Add(Default{}, start);
  }
  if (Accept(kCase)) {
    const NodeId low = ParseConditional();
    if (At(kEllipsis)) report_.Extension(token_.location, "case ranges");
    const NodeId high = Accept(kEllipsis) ? ParseConditional() : NodeId();
    Expect(kColon);
    return Add(Case{low, high}, start);
  }
  const LabelId label = resolver_.DefineLabel(ExpectIdentifier());
  Advance();
  List attributes(attributes_);
  while (At(kAttribute)) ParseAttributeSpecifier(attributes);
  return Add(LabelDefinition{label, Finish(attributes)}, start);
}

// substatement: label* statement
// With labels it becomes a block, so that a long run of them does not make the tree deep.
NodeId Parser::ParseSubstatement() {
  const Nested nested(*this);
  std::optional<Resolver::Scope> scope;
  if (language_.AtLeast(Standard::kC99)) scope.emplace(resolver_);
  const SourceLocation start = token_.location;
  List items(nodes_);
  while (AtLabel()) items.Add(ParseLabel());
  const NodeId statement = AtAttribute() ? ParseAttributedItem() : ParseStatement();
  if (ast_.Is<Declaration>(statement)) report_.Error(statement, "a declaration is not a statement");
  if (items.empty()) return statement;
  items.Add(statement);
  return Add(Block{Finish(items)}, start);
}

// statement: block | if | switch | while | do-while | for | goto | "continue" ";" | "break" ";"
//          | return | asm | expression? ";"
NodeId Parser::ParseStatement() {
  const SourceLocation start = token_.location;
  switch (token_.kind) {
    case kLeftBrace: return ParseBlock();
    case kIf: return ParseIf();
    case kSwitch: return ParseSwitch();
    case kWhile: return ParseWhile();
    case kDo: return ParseDoWhile();
    case kFor: return ParseFor();
    case kGoto: return ParseGoto();
    case kReturn: return ParseReturn();
    case kAsm: return ParseAsm();
    case kContinue: Advance(), ExpectSemicolon(); return Add(Continue{}, start);
    case kBreak: Advance(), ExpectSemicolon(); return Add(Break{}, start);
    case kSemicolon: return Add(EmptyStatement{}, Advance());
    case kElse: report_.Error(start, "'else' without a previous 'if'"); throw SyntaxError();
    default: return ParseExpressionStatement();
  }
}

NodeId Parser::ParseExpressionStatement() {
  const SourceLocation start = token_.location;
  const NodeId expression = ParseExpression();
  ExpectSemicolon();
  return Add(ExpressionStatement{expression}, start);
}

// condition: "(" expression ")"
NodeId Parser::ParseCondition() {
  const SourceLocation open = Expect(kLeftParen);
  const NodeId condition = Recovering({kRightParen, kLeftBrace}, [&] {
    const NodeId expression = ParseExpression();
    if (!At(kRightParen)) ExpectClosing(kRightParen, open);
    return expression;
  });
  if (!Accept(kRightParen)) --depth_.parentheses;
  return condition;
}

// if: "if" condition substatement ("else" substatement)?
// A chain of `else if` is read by a loop, and its nodes are made from the last one back.
NodeId Parser::ParseIf() {
  struct Arm {
    SourceLocation start;
    NodeId condition, then;
  };
  std::optional<Resolver::Scope> scope;
  if (language_.AtLeast(Standard::kC99)) scope.emplace(resolver_);
  absl::InlinedVector<Arm, 2> arms;
  NodeId otherwise;
  while (!otherwise) {
    arms.push_back({Advance(), ParseCondition(), ParseSubstatement()});
    if (!Accept(kElse)) break;
    if (!At(kIf)) otherwise = ParseSubstatement();
  }
  for (const Arm& arm : arms | std::views::reverse) {
    otherwise = Add(If{arm.condition, arm.then, otherwise}, arm.start);
  }
  return otherwise;
}

// switch: "switch" condition substatement
NodeId Parser::ParseSwitch() {
  const Resolver::Scope scope(resolver_);
  const SourceLocation start = Advance();
  return Add(Switch{ParseCondition(), ParseSubstatement()}, start);
}

// while: "while" condition substatement
NodeId Parser::ParseWhile() {
  const Resolver::Scope scope(resolver_);
  const SourceLocation start = Advance();
  return Add(While{ParseCondition(), ParseSubstatement()}, start);
}

// do-while: "do" substatement "while" condition ";"
NodeId Parser::ParseDoWhile() {
  const Resolver::Scope scope(resolver_);
  const SourceLocation start = Advance();
  const NodeId body = ParseSubstatement();
  Expect(kWhile);
  const NodeId condition = ParseCondition();
  ExpectSemicolon();
  return Add(DoWhile{body, condition}, start);
}

// for: "for" "(" (declaration | expression? ";") expression? ";" expression? ")" substatement
NodeId Parser::ParseFor() {
  const Resolver::Scope scope(resolver_);
  const SourceLocation start = Advance();
  const SourceLocation open = Expect(kLeftParen);
  const Depth header = depth_;
  For loop;
  try {
    if (!Accept(kSemicolon)) {
      const bool may_declare = AtDeclaration() || AtUnknownTypeName() || AtAttribute() ||
                               At(kExtension) || At(kStaticAssert);
      loop.start = may_declare ? ParseBlockItem() : ParseExpressionStatement();
    }
    if (!At(kSemicolon)) loop.condition = ParseExpression();
    Expect(kSemicolon);
    if (!At(kRightParen)) loop.step = ParseExpression();
    ExpectClosing(kRightParen, open);
  } catch (const SyntaxError&) {
    do {
      SkipUntil({kRightParen, kLeftBrace}, header);
    } while (Accept(kSemicolon) && !StartsLine());
    if (!Accept(kRightParen)) --depth_.parentheses;
  }
  if (loop.start && ast_.Is<Declaration>(loop.start) && !language_.AtLeast(Standard::kC99)) {
    report_.Error(loop.start, "a declaration in a 'for' loop needs C99 or later");
  }
  loop.body = ParseSubstatement();
  return Add(loop, start);
}

// goto: "goto" identifier ";" | "goto" "*" expression ";"
NodeId Parser::ParseGoto() {
  const SourceLocation start = Advance();
  if (Accept(kStar)) {
    report_.Extension(start, "'goto *expression'");
    const NodeId target = ParseExpression();
    ExpectSemicolon();
    return Add(ComputedGoto{target}, start);
  }
  const LabelId label = resolver_.UseLabel(ExpectIdentifier());
  ExpectSemicolon();
  return Add(Goto{label}, start);
}

// return: "return" expression? ";"
NodeId Parser::ParseReturn() {
  const SourceLocation start = Advance();
  const NodeId value = At(kSemicolon) ? NodeId() : ParseExpression();
  ExpectSemicolon();
  return Add(Return{value}, start);
}

// asm: "asm" asm-qualifier* "(" string (":" (asm-operand ("," asm-operand)*)?){0,4} ")" ";"
NodeId Parser::ParseAsm() {
  const SourceLocation start = Advance();
  uint32_t flags = ParseAsmQualifiers();
  const SourceLocation open = Expect(kLeftParen);
  const NameId text = ParsePlainString();
  List operands(nodes_);
  for (const auto role :
       {AsmOperand::kOutput, AsmOperand::kInput, AsmOperand::kClobber, AsmOperand::kLabel}) {
    const bool is_allowed = function_ && (role != AsmOperand::kLabel || (flags & Asm::kGoto) != 0);
    if (!is_allowed || !Accept(kColon)) break;
    flags |= Asm::kExtended;
    if (At(kColon) || At(kRightParen)) continue;
    do {
      operands.Add(ParseAsmOperand(role));
    } while (Accept(kComma));
  }
  ExpectClosing(kRightParen, open);
  ExpectSemicolon();
  return Add(Asm{text, flags, Finish(operands)}, start);
}

// asm-qualifier: "volatile" | "inline" | "goto"
uint32_t Parser::ParseAsmQualifiers() {
  uint32_t flags = 0;
  for (; At(kVolatile) || At(kInline) || At(kGoto); Advance()) {
    if (At(kVolatile)) flags |= Asm::kVolatile;
    if (At(kGoto)) flags |= Asm::kGoto;
  }
  return flags;
}

// asm-operand: ("[" identifier "]")? string "(" expression ")" | string | identifier
NodeId Parser::ParseAsmOperand(AsmOperand::Role role) {
  const SourceLocation start = token_.location;
  AsmOperand operand{role};
  if (role == AsmOperand::kLabel) {
    operand.name = token_.name;
    operand.value = Add(LabelAddress{resolver_.UseLabel(ExpectIdentifier())}, start);
    return Add(operand, start);
  }
  if (role != AsmOperand::kClobber && Accept(kLeftBracket)) {
    operand.name = ExpectIdentifier().name;
    Expect(kRightBracket);
  }
  operand.text = ParsePlainString();
  if (role != AsmOperand::kClobber) {
    const SourceLocation open = Expect(kLeftParen);
    operand.value = ParseExpression();
    ExpectClosing(kRightParen, open);
  }
  return Add(operand, start);
}

}  // namespace huecc::frontend
