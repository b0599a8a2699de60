// Parses primary expressions: names, literals, and the forms that take a type as an argument.
#include "frontend/parse/parser.h"

namespace huecc::frontend {
namespace {

TypeId RealTypeOf(const NumberLiteral& number, Types& types) {
  switch (number.type) {
    case NumberType::kInt: return kIntType;
    case NumberType::kUnsignedInt: return kUnsignedType;
    case NumberType::kLong: return kLongType;
    case NumberType::kUnsignedLong: return kUnsignedLongType;
    case NumberType::kLongLong: return kLongLongType;
    case NumberType::kUnsignedLongLong: return kUnsignedLongLongType;
    case NumberType::kBitInt: return types.BitInt(number.bit_width, true);
    case NumberType::kUnsignedBitInt: return types.BitInt(number.bit_width, false);
    case NumberType::kFloat: return kFloatType;
    case NumberType::kDouble: return kDoubleType;
    case NumberType::kLongDouble: return kLongDoubleType;
    case NumberType::kFloat128: return kFloat128Type;
  }
  return {};
}

TypeId CodeUnitType(Encoding encoding, const LanguageOptions& language) {
  switch (encoding) {
    case Encoding::kPlain: return kCharType;
    case Encoding::kUtf8: return language.AtLeast(Standard::kC23) ? kUnsignedCharType : kCharType;
    case Encoding::kUtf16: return kUnsignedShortType;
    case Encoding::kUtf32: return kUnsignedType;
    case Encoding::kWide: return kIntType;
  }
  return {};
}

}  // namespace

void Parser::NoteSpecialNames() {
  constexpr std::pair<std::string_view, SpecialName> kNames[] = {
      {"__func__", SpecialName::kFunctionName},
      {"__FUNCTION__", SpecialName::kFunctionName},
      {"__PRETTY_FUNCTION__", SpecialName::kFunctionName},
      {"__builtin_va_arg", SpecialName::kVaArg},
      {"__builtin_offsetof", SpecialName::kOffsetof},
      {"__builtin_choose_expr", SpecialName::kChoose},
      {"__builtin_types_compatible_p", SpecialName::kTypesCompatible},
      {"__builtin_convertvector", SpecialName::kConvertVector},
  };
  for (const auto& [name, special] : kNames)
    special_names_.Grow(unit_.names.Intern(name)) = special;
}

// primary: name | number | character | string+ | "true" | "false" | "nullptr" | generic
NodeId Parser::ParsePrimary() {
  switch (token_.kind) {
    case kIdentifier: return ParseName();
    case kNumber: return ParseNumber();
    case kCharacter: return ParseCharacter();
    case kString: return ParseString();
    case kTrue: return ParseKeywordConstant(kBoolType, 1);
    case kFalse: return ParseKeywordConstant(kBoolType, 0);
    case kNullptr: return ParseKeywordConstant(kNullptrType, 0);
    case kGeneric: return ParseGeneric();
    default: Fail("an expression");
  }
}

NodeId Parser::ParseName() {
  const NameId name = token_.name;
  if (!resolver_.Lookup(name)) {
    const SpecialName special = special_names_.GetOrDefault(name);
    if (special == SpecialName::kFunctionName) return ParseFunctionName();
    if (special != SpecialName::kNone) return ParseSpecialBuiltin(special);
  } else if (resolver_.IsTypedefName(name)) {
    report_.Error(token_.location, "expected an expression, but %s names a type", name);
    throw SyntaxError();
  }
  const SourceLocation location = Advance();
  return Add(Name{resolver_.Use({name, location}, At(kLeftParen))}, location);
}

NodeId Parser::ParseNumber() {
  if (const ConstantId known = plain_integers_.GetOrDefault(token_.name))
    return Add(Literal{known, kIntType.bits()}, Advance());
  const NumberLiteral literal = literals_.ReadNumber(token_);
  TypeId type = RealTypeOf(literal, unit_.types);
  Number number{static_cast<Int128>(literal.integer)};
  if (literal.is_floating()) number.floating = literal.floating;
  const ConstantId value = unit_.numbers.Add(literal.is_imaginary ? Number() : number);
  if (literal.is_imaginary) {
    unit_.numbers.Add(number);
    type = unit_.types.ComplexOf(type);
  }
  // A spelling that may be worth a message is read again each time.
  if (type == kIntType && !language_.pedantic && report_.error_count() == 0)
    plain_integers_.Grow(token_.name) = value;
  return Add(Literal{value, type.bits()}, Advance());
}

NodeId Parser::ParseCharacter() {
  const auto [encoding, value] = literals_.ReadCharacter(token_);
  const TypeId type = encoding == Encoding::kPlain ? kIntType : CodeUnitType(encoding, language_);
  return Add(Literal{unit_.numbers.Add({value}), type.bits()}, Advance());
}

NodeId Parser::ParseKeywordConstant(TypeId type, int value) {
  return Add(Literal{unit_.numbers.Add({value}), type.bits()}, Advance());
}

StringLiteral Parser::ReadStrings() {
  if (!At(kString)) Fail("a string literal");
  strings_.clear();
  for (; At(kString); Advance()) strings_.push_back(token_);
  return literals_.ReadString(strings_);
}

NodeId Parser::ParseString() {
  const SourceLocation first = token_.location;
  StringLiteral literal = ReadStrings();
  literal.bytes.append(CodeUnitSize(literal.encoding), '\0');
  const TypeId element = CodeUnitType(literal.encoding, language_);
  return Add(String{unit_.strings.Intern(literal.bytes), element.bits()}, first);
}

// For asm: a string that is not an expression.
NameId Parser::ParsePlainString() {
  const SourceLocation first = token_.location;
  const StringLiteral literal = ReadStrings();
  if (literal.encoding != Encoding::kPlain)
    report_.Error(first, "a wide string is not allowed here");
  return unit_.strings.Intern(literal.bytes);
}

NodeId Parser::ParseFunctionName() {
  if (unit_.names[token_.name] == "__func__")
    report_.Needs(Standard::kC99, token_.location, "'__func__'");
  std::string text;
  if (function_) {
    text = unit_.names[unit_.decls[function_].name];
  } else {
    report_.Warn(WarningId::kConstraint, token_.location, "%s is used outside a function",
                 token_.name);
  }
  text.push_back('\0');
  return Add(String{unit_.strings.Intern(text), kCharType.With(Specifier::kConst).bits()},
             Advance());
}

// generic: "_Generic" "(" operand ("," (type-name | "default") ":" assignment)+ ")"
NodeId Parser::ParseGeneric() {
  const Nested nested(*this);
  const SourceLocation start = Advance();
  report_.Needs(Standard::kC11, start, "'_Generic'");
  const SourceLocation open = Expect(kLeftParen);
  const NodeId control = ParseOperand();
  Expect(kComma);
  List associations(nodes_);
  do {
    const SourceLocation first = token_.location;
    const NodeId type_name = Accept(kDefault) ? NodeId() : ParseTypeName();
    Expect(kColon);
    associations.Add(Add(Association{type_name, ParseAssignment()}, first));
  } while (Accept(kComma));
  ExpectClosing(kRightParen, open);
  return Add(Generic{control, Finish(associations)}, start);
}

// special-builtin: "__builtin_va_arg" "(" assignment "," type-name ")"
//                | "__builtin_convertvector" "(" assignment "," type-name ")"
//                | "__builtin_types_compatible_p" "(" type-name "," type-name ")"
//                | "__builtin_choose_expr" "(" assignment "," assignment "," assignment ")"
//                | offsetof
NodeId Parser::ParseSpecialBuiltin(SpecialName special) {
  const Nested nested(*this);
  const SourceLocation start = Advance();
  if (special == SpecialName::kOffsetof) return ParseOffsetof(start);
  const SourceLocation open = Expect(kLeftParen);
  const NodeId first =
      special == SpecialName::kTypesCompatible ? ParseTypeName() : ParseAssignment();
  Expect(kComma);
  const NodeId second = special == SpecialName::kChoose ? ParseAssignment() : ParseTypeName();
  NodeId third;
  if (special == SpecialName::kChoose) {
    Expect(kComma);
    third = ParseAssignment();
  }
  ExpectClosing(kRightParen, open);
  switch (special) {
    case SpecialName::kVaArg: return Add(VaArg{first, second}, start);
    case SpecialName::kConvertVector: return Add(ConvertVector{first, second}, start);
    case SpecialName::kTypesCompatible: return Add(TypesCompatible{first, second}, start);
    default: return Add(Choose{first, second, third}, start);
  }
}

// offsetof: "__builtin_offsetof" "(" type-name "," identifier designator* ")"
NodeId Parser::ParseOffsetof(SourceLocation start) {
  const SourceLocation open = Expect(kLeftParen);
  const NodeId type_name = ParseTypeName();
  Expect(kComma);
  List designators(nodes_);
  const Identifier member = ExpectIdentifier();
  designators.Add(Add(MemberDesignator{member.name}, member.location));
  while (At(kDot) || At(kLeftBracket)) designators.Add(ParseDesignator());
  ExpectClosing(kRightParen, open);
  return Add(Offsetof{type_name, Finish(designators)}, start);
}

}  // namespace huecc::frontend
