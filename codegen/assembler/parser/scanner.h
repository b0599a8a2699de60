// Reads the words, numbers and strings of one statement, which has no comments left in it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace huecc::codegen {

// Throws AssemblyError with the parts joined.
[[noreturn]] void Refuse(std::string_view first, std::string_view second = {},
                         std::string_view third = {});

// Every member skips the blanks in front of what it reads. A copy serves to look ahead.
class Scanner {
 public:
  explicit Scanner(std::string_view statement) : rest_(statement) {}

  std::string_view rest();
  bool AtEnd() { return rest().empty(); }
  char Peek() { return AtEnd() ? '\0' : rest_.front(); }
  void Skip(size_t count) { rest_.remove_prefix(count); }
  bool Accept(std::string_view text);
  void Expect(std::string_view text);
  void ExpectEnd();

  // A run of the characters of names, digits among them. Empty if there is none.
  std::string_view Word();
  // A word, or any text in quotes.
  std::string Name();
  // All up to a comma or a blank, or any text in quotes: what names a section or a version.
  std::string LooseName();
  std::string String();
  // 'c, with an optional closing quote.
  uint8_t Character();
  // The `name` of "name:", or else nothing is read.
  bool AcceptLabel(std::string& name);

 private:
  [[noreturn]] void Expected(std::string_view what);
  char Take();
  char TakeEscaped();

  std::string_view rest_;
};

}  // namespace huecc::codegen
