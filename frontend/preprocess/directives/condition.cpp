#include "frontend/preprocess/directives/condition.h"

#include "frontend/preprocess/directives/directives.h"
#include "frontend/preprocess/literals.h"
#include "frontend/preprocess/macros/expander.h"
#include "support/arithmetic.h"

namespace huecc::frontend {
namespace {

using enum TokenKind;

constexpr int kMaxNesting = 2000;

constexpr Error<std::string_view, std::string_view> kExpected{
    "expected %s in the preprocessor expression, before %s"};
constexpr Error<> kNotAnInteger{"a preprocessor expression can only hold integers"};
constexpr Error<> kDivisionByZero{"division by zero in a preprocessor expression"};
constexpr Error<NameId> kUndefinedFunction{"function-like macro '%s' is not defined"};
constexpr Error<int64_t> kTooDeep{"the preprocessor expression is nested more than %s deep"};
constexpr Warning<> kOverflow{WarningId::kOverflow,
                              "integer overflow in a preprocessor expression"};
constexpr Warning<NameId> kUndefined{WarningId::kUndef, "'%s' is not defined, and counts as 0"};

// Every value has the type intmax_t or uintmax_t.
struct Value {
  Uint128 bits = 0;
  bool is_signed = true;

  IntegerFormat format() const { return {64, is_signed}; }
  bool IsTrue() const { return bits != 0; }
  Value As(bool to_signed) const { return {IntegerFormat{64, to_signed}.Wrap(bits), to_signed}; }
};

Value Truth(bool truth) { return {truth ? 1U : 0U}; }

int PrecedenceOf(TokenKind kind) {
  switch (kind) {
    case kStar:
    case kSlash:
    case kPercent: return 12;
    case kPlus:
    case kMinus: return 11;
    case kLessLess:
    case kGreaterGreater: return 10;
    case kLess:
    case kGreater:
    case kLessEqual:
    case kGreaterEqual: return 9;
    case kEqualEqual:
    case kBangEqual: return 8;
    case kAmp: return 7;
    case kCaret: return 6;
    case kPipe: return 5;
    case kAmpAmp: return 4;
    case kPipePipe: return 3;
    case kQuestion: return 2;
    case kComma: return 1;
    default: return 0;
  }
}

IntegerOperation OperationOf(TokenKind kind) {
  switch (kind) {
    case kStar: return IntegerOperation::kMultiply;
    case kSlash: return IntegerOperation::kDivide;
    case kPercent: return IntegerOperation::kRemainder;
    case kPlus: return IntegerOperation::kAdd;
    case kMinus: return IntegerOperation::kSubtract;
    case kAmp: return IntegerOperation::kAnd;
    case kCaret: return IntegerOperation::kXor;
    default: return IntegerOperation::kOr;
  }
}

// As in gcc, a negative count shifts the other way.
Value Shift(Value value, Value count, bool to_left) {
  const bool reverses = count.format().IsNegative(count.bits);
  const auto operation =
      to_left != reverses ? IntegerOperation::kShiftLeft : IntegerOperation::kShiftRight;
  value.bits =
      Calculate(operation, value.format(), value.bits, reverses ? -count.bits : count.bits).value;
  return value;
}

// Precedence climbing. `is_live` is false in an operand that is not evaluated, as in 0 && 1 / 0.
class ConditionReader {
 public:
  ConditionReader(const Environment& environment, MacroTable& macros, Expander& expander,
                  Directives& directives)
      : environment_(environment), macros_(macros), expander_(expander), directives_(directives) {}

  int64_t Read(TokenKind terminator) {
    Advance();
    const Value value = ReadBinary(1, true);
    if (!token_.Is(terminator)) FailExpecting("an operator");
    return failed_ ? 0 : static_cast<int64_t>(value.bits);
  }

 private:
  // After an error the line seems to have ended, which unwinds the recursion.
  void Advance() {
    if (!failed_) expander_.Next(token_);
  }

  template <typename Diagnostic, typename... Arguments>
  Value Fail(SourceLocation location, const Diagnostic& error, Arguments... arguments) {
    if (!std::exchange(failed_, true))
      environment_.diagnostics.Report(location, error, arguments...);
    token_ = {.kind = kEndOfLine};
    return {};
  }

  Value FailExpecting(std::string_view what) {
    const std::string found = token_.Is(kEndOfLine)
                                  ? "the end of the line"
                                  : "'" + std::string(environment_.Spelling(token_)) + "'";
    return Fail(token_.location, kExpected, what, std::string_view(found));
  }

  void Expect(TokenKind kind, std::string_view description) {
    if (!token_.Is(kind)) FailExpecting(description);
    Advance();
  }

  Value ReadBinary(int lowest, bool is_live) {
    Value left = ReadUnary(is_live);
    while (PrecedenceOf(token_.kind) >= lowest) {
      const Token operation = token_;
      Advance();
      if (operation.Is(kQuestion)) {
        left = ReadChoice(left.IsTrue(), is_live);
        continue;
      }
      const bool is_decided = operation.Is(left.IsTrue() ? kPipePipe : kAmpAmp);
      const Value right = ReadBinary(PrecedenceOf(operation.kind) + 1, is_live && !is_decided);
      left = Apply(operation, left, right, is_live);
    }
    return left;
  }

  Value ReadChoice(bool condition, bool is_live) {
    if (++depth_ > kMaxNesting) return Fail(token_.location, kTooDeep, kMaxNesting);
    const Value if_true = ReadBinary(1, is_live && condition);
    Expect(kColon, "':'");
    const Value if_false = ReadBinary(PrecedenceOf(kQuestion), is_live && !condition);
    --depth_;
    return (condition ? if_true : if_false).As(if_true.is_signed && if_false.is_signed);
  }

  Value Apply(const Token& operation, Value left, Value right, bool is_live) {
    const IntegerFormat format{64, left.is_signed && right.is_signed};
    const Uint128 first = format.Wrap(left.bits);
    const Uint128 second = format.Wrap(right.bits);
    switch (operation.kind) {
      case kComma: return right;
      case kAmpAmp: return Truth(left.IsTrue() && right.IsTrue());
      case kPipePipe: return Truth(left.IsTrue() || right.IsTrue());
      case kLessLess: return Shift(left, right, true);
      case kGreaterGreater: return Shift(left, right, false);
      case kEqualEqual: return Truth(first == second);
      case kBangEqual: return Truth(first != second);
      case kLess: return Truth(format.Less(first, second));
      case kGreater: return Truth(format.Less(second, first));
      case kLessEqual: return Truth(!format.Less(second, first));
      case kGreaterEqual: return Truth(!format.Less(first, second));
      default: break;
    }
    const IntegerResult result = Calculate(OperationOf(operation.kind), format, first, second);
    if (is_live && result.fault == ArithmeticFault::kDivisionByZero) {
      return Fail(operation.location, kDivisionByZero);
    }
    if (is_live && result.fault == ArithmeticFault::kOverflow && format.is_signed) {
      environment_.diagnostics.Report(operation.location, kOverflow);
    }
    return {result.value, format.is_signed};
  }

  Value ReadUnary(bool is_live) {
    constexpr TokenSet kPrefixes{kPlus, kMinus, kTilde, kBang, kLeftParen};
    if (!kPrefixes.contains(token_.kind)) return ReadPrimary(is_live);
    if (++depth_ > kMaxNesting) return Fail(token_.location, kTooDeep, kMaxNesting);
    const Token prefix = token_;
    Advance();
    const Value value = prefix.Is(kLeftParen) ? ReadBinary(1, is_live) : ReadUnary(is_live);
    --depth_;
    switch (prefix.kind) {
      case kLeftParen: Expect(kRightParen, "')'"); return value;
      case kTilde: return {value.format().Wrap(~value.bits), value.is_signed};
      case kBang: return Truth(!value.IsTrue());
      default: return Apply(prefix, Value{}, value, is_live);
    }
  }

  Value ReadPrimary(bool is_live) {
    if (token_.Is(kIdentifier)) return ReadName(is_live);
    if (!token_.Is(kNumber) && !token_.Is(kCharacter)) return FailExpecting("a value");
    const LiteralReader literals(environment_.language, environment_.names,
                                 environment_.diagnostics);
    Value value;
    if (token_.Is(kCharacter)) {
      const CharacterLiteral character = literals.ReadCharacter(token_);
      // One plain character has the signedness of char, and several make an int.
      const bool is_unsigned_char = environment_.language.unsigned_char && character.value >= 0 &&
                                    character.value <= UINT8_MAX;
      value = {static_cast<Uint128>(character.value), character.encoding == Encoding::kPlain
                                                          ? !is_unsigned_char
                                                          : character.encoding == Encoding::kWide};
    } else {
      const NumberLiteral number = literals.ReadNumber(token_);
      if (number.is_floating() || number.is_imaginary) return Fail(token_.location, kNotAnInteger);
      // int counts as intmax_t here, so 0xffffffff is signed.
      const bool has_suffix =
          environment_.Spelling(token_).find_first_of("uU") != std::string::npos;
      value = Value{number.integer}.As(!has_suffix && number.integer <= INT64_MAX);
    }
    Advance();
    return value;
  }

  Value ReadName(bool is_live) {
    const Token name = token_;
    const std::string_view spelling = environment_.Spelling(name);
    if (spelling == "defined") return ReadDefined();
    const MacroId macro = macros_.Find(name.name);
    const BuiltinMacro builtin = macro ? macros_.DefinitionOf(macro).builtin : BuiltinMacro::kNone;
    if (builtin >= BuiltinMacro::kHasInclude) return ReadFileQuery(builtin);
    Advance();
    if (token_.Is(kLeftParen)) return Fail(name.location, kUndefinedFunction, name.name);
    if (environment_.language.AtLeast(Standard::kC23) &&
        (spelling == "true" || spelling == "false")) {
      return Truth(spelling == "true");
    }
    if (is_live && !macro) environment_.diagnostics.Report(name.location, kUndefined, name.name);
    return {};
  }

  // 'defined' name | 'defined' '(' name ')'
  Value ReadDefined() {
    expander_.NextUnexpanded(token_);
    const bool is_parenthesized = token_.Is(kLeftParen);
    if (is_parenthesized) expander_.NextUnexpanded(token_);
    if (!token_.Is(kIdentifier)) return FailExpecting("a macro's name");
    const Value value = Truth(static_cast<bool>(macros_.Find(token_.name)));
    Advance();
    if (is_parenthesized) Expect(kRightParen, "')'");
    return value;
  }

  Value ReadFileQuery(BuiltinMacro query) {
    Advance();
    if (!token_.Is(kLeftParen)) return FailExpecting("'('");
    if (query == BuiltinMacro::kHasEmbed) {
      const Value value{static_cast<Uint128>(directives_.HasEmbed())};
      Advance();
      return value;
    }
    const Value value = Truth(directives_.HasInclude(query == BuiltinMacro::kHasIncludeNext));
    Advance();
    Expect(kRightParen, "')'");
    return value;
  }

  const Environment& environment_;
  MacroTable& macros_;
  Expander& expander_;
  Directives& directives_;
  Token token_;
  int depth_ = 0;
  bool failed_ = false;
};

}  // namespace

int64_t EvaluateCondition(const Environment& environment, MacroTable& macros, Expander& expander,
                          Directives& directives, TokenKind terminator) {
  return ConditionReader(environment, macros, expander, directives).Read(terminator);
}

}  // namespace huecc::frontend
