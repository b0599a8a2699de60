#include "codegen/assembler/parser/expressions.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <charconv>

#include "codegen/assembler/syntax.h"

namespace huecc::codegen {
namespace {

constexpr int kMaxDepth = 256;

struct Operator {
  std::string_view text;
  int precedence;
  int64_t (*apply)(int64_t, int64_t);  // null for + and -, which also take labels
};

int64_t Divide(int64_t a, int64_t b) {
  if (b == 0) Refuse("division by zero");
  return b == -1 ? -uint64_t(a) : a / b;
}

// The precedences are those of GNU as, not of C, and a comparison that holds is -1.
// An operator comes before those that are its prefixes.
// clang-format off
constexpr Operator kOperators[] = {
    {"||", 1, [](int64_t a, int64_t b) -> int64_t { return a || b; }},
    {"&&", 2, [](int64_t a, int64_t b) -> int64_t { return a && b; }},
    {"<<", 6, [](int64_t a, int64_t b) -> int64_t { return uint64_t(b) < 64 ? uint64_t(a) << b : 0; }},
    {">>", 6, [](int64_t a, int64_t b) -> int64_t { return uint64_t(b) < 64 ? uint64_t(a) >> b : 0; }},
    {"==", 3, [](int64_t a, int64_t b) -> int64_t { return -(a == b); }},
    {"!=", 3, [](int64_t a, int64_t b) -> int64_t { return -(a != b); }},
    {"<>", 3, [](int64_t a, int64_t b) -> int64_t { return -(a != b); }},
    {"<=", 3, [](int64_t a, int64_t b) -> int64_t { return -(a <= b); }},
    {">=", 3, [](int64_t a, int64_t b) -> int64_t { return -(a >= b); }},
    {"<", 3, [](int64_t a, int64_t b) -> int64_t { return -(a < b); }},
    {">", 3, [](int64_t a, int64_t b) -> int64_t { return -(a > b); }},
    {"+", 4, nullptr},
    {"-", 4, nullptr},
    {"|", 5, [](int64_t a, int64_t b) -> int64_t { return a | b; }},
    {"&", 5, [](int64_t a, int64_t b) -> int64_t { return a & b; }},
    {"^", 5, [](int64_t a, int64_t b) -> int64_t { return a ^ b; }},
    {"*", 6, [](int64_t a, int64_t b) -> int64_t { return uint64_t(a) * b; }},
    {"/", 6, Divide},
    {"%", 6, [](int64_t a, int64_t b) -> int64_t { return a - uint64_t(Divide(a, b)) * b; }},
};
// clang-format on

const Operator* PeekOperator(Scanner& in) {
  if (in.AtEnd() || in.Peek() == ',' || in.Peek() == '(') return nullptr;
  for (const Operator& op : kOperators)
    if (in.rest().starts_with(op.text)) return &op;
  return nullptr;
}

int64_t ConstantOf(const Expression& value) {
  if (!value.is_constant()) Refuse("expected a constant whose value is known by here");
  return value.addend;
}

Expression Negate(Expression value) {
  std::swap(value.label, value.minus);
  value.addend = -uint64_t(value.addend);
  return value;
}

Modifier ParseModifier(Scanner& in) {
  const std::string word = absl::AsciiStrToUpper(std::string(in.Word()));
  const auto* found = std::ranges::find(kModifierNames, word);
  if (word.empty() || found == std::end(kModifierNames))
    Refuse("the modifier '@", word, "' is not supported");
  return static_cast<Modifier>(found - kModifierNames);
}

}  // namespace

int64_t Expressions::ParseConstant(Scanner& in) { return ConstantOf(Parse(in)); }

uint64_t Expressions::ParseCount(Scanner& in, uint64_t limit) {
  const int64_t value = ParseConstant(in);
  if (static_cast<uint64_t>(value) > limit) Refuse(std::to_string(value), " is out of range");
  return value;
}

Expression Expressions::ParseBinary(Scanner& in, int min_precedence, int depth) {
  Expression left = ParseUnary(in, depth);
  for (const Operator* op; (op = PeekOperator(in)) && op->precedence >= min_precedence;) {
    in.Skip(op->text.size());
    const Expression right = ParseBinary(in, op->precedence + 1, depth);
    if (op->apply) {
      left = op->apply(ConstantOf(left), ConstantOf(right));
    } else {
      left = Add(left, op->text == "-" ? Negate(right) : right);
    }
  }
  return left;
}

Expression Expressions::ParseUnary(Scanner& in, int depth) {
  if (depth > kMaxDepth) Refuse("the expression is nested too deeply");
  if (in.Accept("-")) return Negate(ParseUnary(in, depth + 1));
  if (in.Accept("+")) return ParseUnary(in, depth + 1);
  if (in.Accept("~")) return ~ConstantOf(ParseUnary(in, depth + 1));
  if (in.Accept("!")) return !ConstantOf(ParseUnary(in, depth + 1));
  Expression value = ParsePrimary(in, depth);
  if (in.Accept("@")) value.modifier = ParseModifier(in);
  return value;
}

Expression Expressions::ParsePrimary(Scanner& in, int depth) {
  if (in.rest().starts_with("(%")) return 0;  // as in 8+(%rax), which templates produce
  if (in.Accept("(")) {
    const Expression value = ParseBinary(in, 0, depth + 1);
    in.Expect(")");
    return value;
  }
  if (in.Peek() == '\'') return in.Character();
  if (absl::ascii_isdigit(in.Peek())) return ParseNumber(in.Word());
  if (in.Peek() != '"' && !IsNameCharacter(in.Peek()))
    in.AtEnd() ? Refuse("expected an expression") : Refuse("unexpected '", in.rest(), "'");
  const std::string name = in.Name();
  if (name == ".") return out_.Here();
  if (const auto constant = constants_.find(name); constant != constants_.end())
    return constant->second;
  return out_.Named(name);
}

Expression Expressions::ParseNumber(std::string_view word) {
  const std::string_view stem = word.substr(0, word.size() - 1);
  if ((word.back() == 'b' || word.back() == 'f') &&
      std::ranges::all_of(stem, absl::ascii_isdigit)) {
    NumberedLabel& label = numbered_[std::string(stem)];
    if (word.back() == 'f') return label.next ? label.next : label.next = out_.NewLabel();
    if (!label.previous) Refuse("there is no label '", stem, "' before this");
    return label.previous;
  }
  int base = word[0] == '0' ? 8 : 10;
  std::string_view digits = word;
  if (const char letter = word.size() > 2 ? absl::ascii_tolower(word[1]) : 0;
      base == 8 && (letter == 'x' || letter == 'b')) {
    base = letter == 'x' ? 16 : 2;
    digits.remove_prefix(2);
  }
  uint64_t value = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value, base);
  // Constants from C headers come with suffixes.
  const bool is_suffix =
      std::string_view(end, digits.end()).find_first_not_of("uUlL") == std::string_view::npos;
  if (error != std::errc() || !is_suffix) Refuse("invalid number '", word, "'");
  return static_cast<int64_t>(value);
}

// Labels cancel in pairs where their distance is known.
Expression Expressions::Add(const Expression& left, const Expression& right) const {
  uint64_t addend = uint64_t(left.addend) + right.addend;
  Label pluses[] = {left.label, right.label}, minuses[] = {left.minus, right.minus};
  for (Label& plus : pluses) {
    for (Label& minus : minuses) {
      if (!plus || !minus) continue;
      const std::optional<int64_t> distance = plus == minus ? 0 : out_.Distance(minus, plus);
      if (!distance) continue;
      addend += *distance;
      plus = minus = {};
    }
  }
  if ((pluses[0] && pluses[1]) || (minuses[0] && minuses[1]))
    Refuse("an expression can add only one label and subtract only one");
  Expression sum = Expression::Difference(pluses[0] ? pluses[0] : pluses[1],
                                          minuses[0] ? minuses[0] : minuses[1], addend);
  sum.modifier = std::max(left.modifier, right.modifier);
  return sum;
}

void Expressions::DefineLabel(const std::string& name) {
  if (std::ranges::all_of(name, absl::ascii_isdigit)) {
    NumberedLabel& label = numbered_[name];
    label = {label.next ? label.next : out_.NewLabel()};
    return out_.Define(label.previous);
  }
  if (IsDefined(name)) Refuse("symbol '", name, "' is already defined");
  out_.Define(out_.Named(name));
}

void Expressions::Assign(const std::string& name, const Expression& value) {
  if (name == ".") Refuse("assigning to '.' is not supported");
  if (!value.is_constant()) {
    if (IsDefined(name)) Refuse("symbol '", name, "' is already defined");
    return out_.Equate(out_.Named(name), value);
  }
  constants_[name] = value.addend;
}

bool Expressions::IsDefined(const std::string& name) {
  return constants_.contains(name) || out_.IsDefined(out_.Named(name));
}

void Expressions::Finish() {
  for (const auto& [name, label] : numbered_)
    if (label.next) Refuse("there is no label '", name, "' after a reference to it");
  for (const auto& [name, value] : constants_) out_.Equate(out_.Named(name), value);
}

}  // namespace huecc::codegen
