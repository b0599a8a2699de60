#include "codegen/assembler/parser/macros.h"

#include <absl/strings/ascii.h>

#include <algorithm>

#include "codegen/assembler/syntax.h"

namespace huecc::codegen {
namespace {

// Ends each expansion, so that .exitm knows which call it is in. No source can spell it.
constexpr std::string_view kEndOfCall = ".\xff";

// The word that says what a statement is.
std::string_view FirstWord(Scanner& in) {
  for (std::string label; in.AcceptLabel(label);) continue;
  return in.Word();
}

// Commas and blanks separate arguments, except within parentheses, quotes or a sum.
std::string ReadArgument(Scanner& in) {
  std::string argument;
  if (in.Peek() == '"') {
    const std::string_view quoted = in.rest();
    in.String();
    argument = quoted.substr(1, quoted.rfind('"', quoted.size() - in.rest().size() - 1) - 1);
  } else {
    const auto is_operator = [](char c) { return std::string_view("+-*/|&^<>=").contains(c); };
    const std::string_view text = in.rest();
    size_t end = 0;
    for (int depth = 0; end < text.size() && (depth > 0 || text[end] != ','); ++end) {
      depth += (text[end] == '(') - (text[end] == ')');
      if (!absl::ascii_isspace(text[end])) {
        argument += text[end];
      } else if (depth <= 0 && !is_operator(argument.back()) &&
                 !is_operator(Scanner(text.substr(end)).Peek())) {
        break;
      }
    }
    in.Skip(end);
  }
  in.Accept(",");
  return argument;
}

}  // namespace

bool Macros::Handle(std::string_view word, Scanner& in) {
  if (word.starts_with(".if")) {
    ++open_conditionals_;
    if (!Holds(word.substr(3), in)) SkipToTrueBranch(/*may_enter=*/true);
  } else if (word == ".else" || word == ".elseif") {
    if (open_conditionals_ == 0) Refuse("'", word, "' has no '.if'");
    SkipToTrueBranch(/*may_enter=*/false);
  } else if (word == ".endif") {
    CloseConditional(word);
  } else if (word == ".rept") {
    const int64_t count = expressions_.ParseConstant(in);
    reader_.Insert(ReadBody(/*is_macro=*/false), std::max<int64_t>(count, 0));
  } else if (word == ".irp" || word == ".irpc") {
    RepeatOver(in, word == ".irpc");
  } else if (word == ".macro") {
    Define(in);
  } else if (word == ".purgem") {
    macros_.erase(in.Name());
  } else if (word == ".exitm" || word == kEndOfCall) {
    Exit();
  } else {
    const auto macro = macros_.empty() ? macros_.end() : macros_.find(std::string(word));
    if (macro == macros_.end()) return false;
    Expand(macro->second, in);
  }
  return true;
}

void Macros::Finish() const {
  if (open_conditionals_ != 0) Refuse("'.if' has no '.endif'");
}

// `test` is what follows ".if".
bool Macros::Holds(std::string_view test, Scanner& in) {
  if (test == "def") return expressions_.IsDefined(in.Name());
  if (test == "ndef" || test == "notdef") return !expressions_.IsDefined(in.Name());
  if (test == "b" || test == "nb") return in.AtEnd() == (test == "b");
  if (test == "c" || test == "nc" || test == "eqs" || test == "nes") {
    const std::string first = ReadArgument(in);
    return (first == ReadArgument(in)) == !test.starts_with('n');
  }
  const int64_t value = expressions_.ParseConstant(in);
  in.ExpectEnd();
  if (test.empty() || test == "ne") return value != 0;
  if (test == "eq") return value == 0;
  if (test == "lt" || test == "ge") return (value < 0) == (test == "lt");
  if (test == "gt" || test == "le") return (value > 0) == (test == "gt");
  Refuse("unknown directive '.if", test, "'");
}

void Macros::SkipToTrueBranch(bool may_enter) {
  size_t depth = 0;
  for (std::string_view statement; reader_.Next(statement);) {
    Scanner in(statement);
    const std::string_view word = FirstWord(in);
    if (word.starts_with(".if")) {
      ++depth;
    } else if (word == ".endif" && depth-- == 0) {
      return CloseConditional(word);
    } else if (depth == 0 && may_enter &&
               (word == ".else" || (word == ".elseif" && Holds("", in)))) {
      return;
    }
  }
}

void Macros::CloseConditional(std::string_view word) {
  if (open_conditionals_-- == 0) Refuse("'", word, "' has no '.if'");
}

std::string Macros::ReadBody(bool is_macro) {
  const std::string_view closer = is_macro ? ".endm" : ".endr";
  std::string body;
  size_t depth = 0;
  for (std::string_view statement; reader_.Next(statement);) {
    Scanner in(statement);
    const std::string_view word = FirstWord(in);
    depth += is_macro ? word == ".macro" : word == ".rept" || word.starts_with(".irp");
    if (word == closer && depth-- == 0)  // it may have labels
      return body.append(statement.begin(), word.begin()).append("\n");
    body.append(statement).append("\n");
  }
  Refuse("'", closer, "' is missing");
}

void Macros::RepeatOver(Scanner& in, bool by_character) {
  const std::string name = in.Name();
  in.Accept(",");
  std::vector<std::string> values;
  do {
    const std::string argument = ReadArgument(in);
    if (!by_character) values.push_back(argument);
    for (const char c : by_character ? argument : "") values.emplace_back(1, c);
  } while (!in.AtEnd());
  const std::string body = ReadBody(/*is_macro=*/false);
  std::string text;
  for (const std::string& value : values) text += Substitute(body, {{name, value}});
  reader_.Insert(std::move(text), 1);
}

// .macro name {parameter [":req" | ":vararg"] ["=" default]}
void Macros::Define(Scanner& in) {
  const std::string name = in.Name();
  Macro macro;
  for (in.Accept(","); !in.AtEnd(); in.Accept(",")) {
    Parameter& parameter = macro.parameters.emplace_back(Parameter{in.Name()});
    parameter.is_required = in.Accept(":req");
    parameter.takes_rest = in.Accept(":vararg");
    if (in.Accept("=")) parameter.value = ReadArgument(in);
  }
  macro.body = ReadBody(/*is_macro=*/true);
  if (!macros_.emplace(name, std::move(macro)).second)
    Refuse("macro '", name, "' is already defined");
}

void Macros::Expand(const Macro& macro, Scanner& in) {
  std::vector<Parameter> parameters = macro.parameters;
  for (auto next = parameters.begin(); !in.AtEnd(); ++next) {
    Scanner ahead = in;
    const auto named = std::ranges::find(parameters, ahead.Word(), &Parameter::name);
    if (named != parameters.end() && ahead.Accept("=") && ahead.Peek() != '=') {
      next = named;
      in = ahead;
    }
    if (next == parameters.end()) Refuse("too many arguments for the macro");
    if (next->takes_rest) {
      next->value = in.rest();
      break;
    }
    if (std::string argument = ReadArgument(in); !argument.empty())
      next->value = std::move(argument);
  }
  for (const Parameter& parameter : parameters) {
    if (parameter.is_required && parameter.value.empty())
      Refuse("the macro needs a value for '", parameter.name, "'");
  }
  calls_.push_back({reader_.depth(), open_conditionals_});
  reader_.Insert(Substitute(macro.body, parameters).append(kEndOfCall), 1);
  ++call_count_;
}

void Macros::Exit() {
  if (calls_.empty()) Refuse("'.exitm' is outside a macro");
  reader_.Abandon(std::min(reader_.depth(), calls_.back().reader_depth));
  open_conditionals_ = calls_.back().open_conditionals;
  calls_.pop_back();
}

// \name is a parameter, \@ counts calls, and \() only ends a name.
std::string Macros::Substitute(std::string_view body,
                               const std::vector<Parameter>& parameters) const {
  std::string text;
  for (size_t slash; (slash = body.find('\\')) != std::string_view::npos;) {
    text += body.substr(0, slash);
    body.remove_prefix(slash + 1);
    const std::string_view name(body.begin(), std::ranges::find_if_not(body, IsNameCharacter));
    if (const auto found = std::ranges::find(parameters, name, &Parameter::name);
        found != parameters.end()) {
      text += found->value;
      body.remove_prefix(name.size());
    } else if (body.starts_with('@')) {
      text += std::to_string(call_count_);
      body.remove_prefix(1);
    } else if (body.starts_with("()")) {
      body.remove_prefix(2);
    } else {
      text += '\\';
    }
  }
  return text.append(body);
}

}  // namespace huecc::codegen
