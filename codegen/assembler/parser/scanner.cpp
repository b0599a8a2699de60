#include "codegen/assembler/parser/scanner.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <charconv>

#include "codegen/assembler/assembly_error.h"
#include "codegen/assembler/syntax.h"

namespace huecc::codegen {

void Refuse(std::string_view first, std::string_view second, std::string_view third) {
  throw AssemblyError(std::string(first).append(second).append(third));
}

std::string_view Scanner::rest() {
  while (!rest_.empty() && absl::ascii_isspace(rest_.front())) Skip(1);
  return rest_;
}

bool Scanner::Accept(std::string_view text) {
  if (!rest().starts_with(text)) return false;
  Skip(text.size());
  return true;
}

void Scanner::Expected(std::string_view what) {
  Refuse("expected ", what, AtEnd() ? " at the end" : " before '" + std::string(rest_) + "'");
}

void Scanner::Expect(std::string_view text) {
  if (!Accept(text)) Expected("'" + std::string(text) + "'");
}

void Scanner::ExpectEnd() {
  if (!AtEnd()) Refuse("unexpected '", rest_, "'");
}

std::string_view Scanner::Word() {
  const std::string_view text = rest();
  const std::string_view word(text.begin(), std::ranges::find_if_not(text, IsNameCharacter));
  Skip(word.size());
  return word;
}

std::string Scanner::Name() {
  if (Peek() == '"') return String();
  const std::string_view word = Word();
  if (word.empty()) Expected("a name");
  return std::string(word);
}

std::string Scanner::LooseName() {
  if (Peek() == '"') return String();
  const std::string_view name = rest_.substr(0, rest_.find_first_of(", \t"));
  if (name.empty()) Expected("a name");
  Skip(name.size());
  return std::string(name);
}

char Scanner::Take() {
  if (rest_.empty()) Refuse("missing closing quote");
  const char c = rest_.front();
  Skip(1);
  return c;
}

char Scanner::TakeEscaped() {
  const char c = Take();
  if (c != '\\') return c;
  const bool is_hex = rest_.starts_with('x');
  const std::string_view digits = is_hex ? rest_.substr(1) : rest_.substr(0, 3);
  uint64_t value = 0;
  const char* end = std::from_chars(digits.begin(), digits.end(), value, is_hex ? 16 : 8).ptr;
  if (end != digits.begin()) {
    rest_ = {end, rest_.end()};
    return static_cast<char>(value);
  }
  const char letter = Take();
  const size_t index = std::string_view("bfnrtv").find(letter);
  return index == std::string_view::npos ? letter : "\b\f\n\r\t\v"[index];
}

std::string Scanner::String() {
  if (!Accept("\"")) Expected("a string");
  std::string bytes;
  while (!rest_.starts_with('"')) bytes += TakeEscaped();
  Skip(1);
  return bytes;
}

uint8_t Scanner::Character() {
  Expect("'");
  const char c = TakeEscaped();
  if (rest_.starts_with('\'')) Skip(1);
  return c;
}

bool Scanner::AcceptLabel(std::string& name) {
  Scanner ahead = *this;
  if (ahead.Peek() == '"') {
    name = ahead.String();
  } else {
    name = ahead.Word();
  }
  if (name.empty() || !ahead.Accept(":")) return false;
  *this = ahead;
  return true;
}

}  // namespace huecc::codegen
