// Parses expressions, from the comma down to the postfix operators.
#include <array>

#include "frontend/parse/parser.h"

namespace huecc::frontend {
namespace {

struct OperatorToken {
  BinaryOperator op = BinaryOperator::kComma;
  uint8_t precedence = 0;  // 0 unless the token is a binary operator; higher binds tighter
  bool assigns = false;    // the token is `op=`
};

constexpr auto kOperators = [] {
  using enum TokenKind;
  using Op = BinaryOperator;
  std::array<OperatorToken, static_cast<size_t>(kCount)> table{};
  const auto add = [&](Op op, uint8_t precedence, TokenKind token, TokenKind assigning = kCount) {
    table[static_cast<size_t>(token)] = {op, precedence};
    if (assigning != kCount) table[static_cast<size_t>(assigning)] = {op, 0, true};
  };
  add(Op::kMultiply, 10, kStar, kStarEqual);
  add(Op::kDivide, 10, kSlash, kSlashEqual);
  add(Op::kRemainder, 10, kPercent, kPercentEqual);
  add(Op::kAdd, 9, kPlus, kPlusEqual);
  add(Op::kSubtract, 9, kMinus, kMinusEqual);
  add(Op::kShiftLeft, 8, kLessLess, kLessLessEqual);
  add(Op::kShiftRight, 8, kGreaterGreater, kGreaterGreaterEqual);
  add(Op::kLess, 7, kLess);
  add(Op::kGreater, 7, kGreater);
  add(Op::kLessEqual, 7, kLessEqual);
  add(Op::kGreaterEqual, 7, kGreaterEqual);
  add(Op::kEqual, 6, kEqualEqual);
  add(Op::kNotEqual, 6, kBangEqual);
  add(Op::kAnd, 5, kAmp, kAmpEqual);
  add(Op::kXor, 4, kCaret, kCaretEqual);
  add(Op::kOr, 3, kPipe, kPipeEqual);
  add(Op::kLogicalAnd, 2, kAmpAmp);
  add(Op::kLogicalOr, 1, kPipePipe);
  return table;
}();

const OperatorToken& OperatorOf(const Token& token) {
  return kOperators[static_cast<size_t>(token.kind)];
}

}  // namespace

// expression: assignment ("," assignment)*
NodeId Parser::ParseExpression() {
  NodeId left = ParseAssignment();
  while (At(kComma)) {
    const SourceLocation location = Advance();
    left = Add(Binary{BinaryOperator::kComma, left, ParseAssignment()}, location, FirstOf(left));
  }
  return left;
}

// assignment: conditional (assignment-operator assignment)?
// That the left side is an lvalue is for the checker to see.
NodeId Parser::ParseAssignment() {
  const NodeId target = ParseConditional();
  const OperatorToken& compound = OperatorOf(token_);
  if (!At(kEqual) && !compound.assigns) return target;
  const Nested nested(*this);
  const SourceLocation location = Advance();
  const NodeId value = ParseAssignment();
  return compound.assigns
             ? Add(CompoundAssign{compound.op, target, value}, location, FirstOf(target))
             : Add(Assign{target, value}, location, FirstOf(target));
}

// conditional: binary ("?" expression? ":" conditional)?
NodeId Parser::ParseConditional() {
  NodeId operand = ParseCast();
  if (OperatorOf(token_).precedence != 0) operand = ParseBinary(operand, 1);
  return At(kQuestion) ? ParseConditionalTail(operand) : operand;
}

NodeId Parser::ParseConditionalTail(NodeId condition) {
  const Nested nested(*this);
  const SourceLocation location = Advance();
  if (At(kColon)) report_.Extension(location, "omitting the middle operand of '?:'");
  const NodeId then = At(kColon) ? NodeId() : ParseExpression();
  ExpectClosing(kColon, location);
  return Add(Conditional{condition, then, ParseConditional()}, location, FirstOf(condition));
}

// binary: cast (binary-operator cast)*
// By precedence climbing: an operator that binds tighter takes the right operand for itself.
NodeId Parser::ParseBinary(NodeId left, int minimum_precedence) {
  while (OperatorOf(token_).precedence >= minimum_precedence) {
    const OperatorToken& current = OperatorOf(token_);
    const SourceLocation location = Advance();
    NodeId right = ParseCast();
    if (OperatorOf(token_).precedence > current.precedence) {
      const Nested nested(*this);
      right = ParseBinary(right, current.precedence + 1);
    }
    left = Add(Binary{current.op, left, right}, location, FirstOf(left));
  }
  return left;
}

// cast: "(" type-name ")" cast | unary
NodeId Parser::ParseCast() {
  if (!At(kLeftParen)) return ParseUnary();
  const Nested nested(*this);
  const SourceLocation open = Advance();
  if (!AtDeclaration()) return ParsePostfix(ParseParenthesized(open));
  const NodeId type_name = ParseTypeName();
  ExpectClosing(kRightParen, open);
  if (At(kLeftBrace)) return ParsePostfix(ParseCompoundLiteral(type_name, open));
  return Add(Cast{type_name, ParseCast()}, open);
}

// unary: unary-operator cast | ("sizeof" | "alignof") size-operand | "&&" identifier
//      | "__extension__" cast | postfix
NodeId Parser::ParseUnary() {
  const SourceLocation start = token_.location;
  switch (token_.kind) {
    case kPlus: return ParseUnaryOperator(UnaryOperator::kPlus);
    case kMinus: return ParseUnaryOperator(UnaryOperator::kNegate);
    case kTilde: return ParseUnaryOperator(UnaryOperator::kComplement);
    case kBang: return ParseUnaryOperator(UnaryOperator::kNot);
    case kAmp: return ParseUnaryOperator(UnaryOperator::kAddressOf);
    case kStar: return ParseUnaryOperator(UnaryOperator::kDereference);
    case kPlusPlus: return ParseUnaryOperator(UnaryOperator::kPreIncrement);
    case kMinusMinus: return ParseUnaryOperator(UnaryOperator::kPreDecrement);
    case kReal: return ParseUnaryOperator(UnaryOperator::kReal);
    case kImag: return ParseUnaryOperator(UnaryOperator::kImaginary);
    case kSizeof: return Add(Sizeof{ParseSizeOperand()}, start);
    case kAlignof: return Add(Alignof{ParseSizeOperand()}, start);
    case kAmpAmp: return ParseLabelAddress();
    case kExtension: Advance(); return AsExtension([&] { return ParseCast(); });
    default: return ParsePostfix(ParsePrimary());
  }
}

NodeId Parser::ParseUnaryOperator(UnaryOperator op) {
  const Nested nested(*this);
  const SourceLocation location = Advance();
  return Add(Unary{op, ParseCast()}, location);
}

// size-operand: "(" type-name ")" | unary
NodeId Parser::ParseSizeOperand() {
  const Nested nested(*this);
  const bool is_standard_alignof = At(kAlignof) && !unit_.names[token_.name].starts_with("__");
  if (is_standard_alignof) report_.Needs(Standard::kC11, token_.location, "'_Alignof'");
  Advance();
  if (!At(kLeftParen)) return ParseUnary();
  const SourceLocation open = Advance();
  if (!AtDeclaration()) {
    if (is_standard_alignof) report_.Extension(open, "'_Alignof' of an expression");
    return ParsePostfix(ParseParenthesized(open));
  }
  const NodeId type_name = ParseTypeName();
  ExpectClosing(kRightParen, open);
  return At(kLeftBrace) ? ParsePostfix(ParseCompoundLiteral(type_name, open)) : type_name;
}

NodeId Parser::ParseLabelAddress() {
  const SourceLocation start = Advance();
  const Identifier label = ExpectIdentifier();
  report_.Extension(start, "taking the address of a label");
  if (function_) return Add(LabelAddress{resolver_.UseLabel(label)}, start);
  report_.Error(start, "the address of a label can be taken only inside a function");
  return Add(Invalid{}, start);
}

// postfix: primary ("[" expression "]" | call | ("." | "->") identifier | "++" | "--")*
NodeId Parser::ParsePostfix(NodeId operand) {
  constexpr TokenSet kStartsPostfix{kLeftBracket, kLeftParen, kDot, kArrow, kPlusPlus, kMinusMinus};
  if (!kStartsPostfix.contains(token_.kind)) return operand;
  const Nested nested(*this);
  const SourceLocation first = FirstOf(operand);
  for (; kStartsPostfix.contains(token_.kind); Deepen()) {
    if (At(kLeftParen)) {
      operand = ParseCall(operand);
      continue;
    }
    const TokenKind kind = token_.kind;
    const SourceLocation location = Advance();
    if (kind == kLeftBracket) {
      const NodeId index = ParseExpression();
      ExpectClosing(kRightBracket, location);
      operand = Add(Subscript{operand, index}, location, first);
    } else if (kind == kDot || kind == kArrow) {
      const Identifier member = ExpectIdentifier();
      operand = Add(MemberAccess{operand, member.name, kind == kArrow}, member.location, first);
    } else {
      const auto op =
          kind == kPlusPlus ? UnaryOperator::kPostIncrement : UnaryOperator::kPostDecrement;
      operand = Add(Unary{op, operand}, location, first);
    }
  }
  return operand;
}

// call: "(" (assignment ("," assignment)*)? ")"
NodeId Parser::ParseCall(NodeId callee) {
  const SourceLocation open = Advance();
  List arguments(nodes_);
  if (!At(kRightParen)) {
    do {
      arguments.Add(ParseAssignment());
    } while (Accept(kComma));
  }
  ExpectClosing(kRightParen, open);
  return Add(Call{callee, Finish(arguments)}, ast_.location(callee), FirstOf(callee));
}

// parenthesized: "(" expression ")" | "(" block ")"
NodeId Parser::ParseParenthesized(SourceLocation open) {
  if (!At(kLeftBrace)) {
    const NodeId inner = ParseExpression();
    ExpectClosing(kRightParen, open);
    ast_.Parenthesize(inner, open, previous_);
    return inner;
  }
  if (!function_) {
    report_.Error(open, "a statement expression is allowed only inside a function");
    throw SyntaxError();
  }
  report_.Extension(open, "statement expressions");
  const NodeId body = ParseBlock();
  ExpectClosing(kRightParen, open);
  return Add(StatementExpression{body}, open);
}

// compound-literal: "(" type-name ")" initializer-list
NodeId Parser::ParseCompoundLiteral(NodeId type_name, SourceLocation open) {
  report_.Needs(Standard::kC99, open, "compound literals");
  const DeclId object = resolver_.AddUnnamedObject(open);
  return Add(CompoundLiteral{object, type_name, ParseInitializerList()}, open);
}

// operand: type-name | assignment
NodeId Parser::ParseOperand() { return AtTypeName() ? ParseTypeName() : ParseAssignment(); }

}  // namespace huecc::frontend
