// The names of an assembly source, and the expressions over them.
#pragma once

#include <map>
#include <string>

#include "codegen/assembler/encoding/binary_stream.h"
#include "codegen/assembler/parser/scanner.h"

namespace huecc::codegen {

class Expressions {
 public:
  explicit Expressions(BinaryStream& out) : out_(out) {}

  Expression Parse(Scanner& in) { return ParseBinary(in, 0, 0); }
  // One whose value is needed at once.
  int64_t ParseConstant(Scanner& in);
  // The same, from 0 to `limit`.
  uint64_t ParseCount(Scanner& in, uint64_t limit = UINT32_MAX);

  // A name, or a number such as the 1 of "1:", which may be defined again and again.
  void DefineLabel(const std::string& name);
  // A constant may be assigned again, as macros do to count.
  void Assign(const std::string& name, const Expression& value);
  bool IsDefined(const std::string& name);
  void Finish();

 private:
  struct NumberedLabel {
    Label previous;  // 1b
    Label next;      // 1f
  };

  Expression ParseBinary(Scanner& in, int min_precedence, int depth);
  Expression ParseUnary(Scanner& in, int depth);
  Expression ParsePrimary(Scanner& in, int depth);
  Expression ParseNumber(std::string_view word);
  Expression Add(const Expression& left, const Expression& right) const;

  BinaryStream& out_;
  std::map<std::string, int64_t> constants_;  // ordered, since Finish lists them
  std::map<std::string, NumberedLabel> numbered_;
};

}  // namespace huecc::codegen
