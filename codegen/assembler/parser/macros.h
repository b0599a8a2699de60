// The directives that decide which statements are assembled: .if, .rept, .irp and .macro.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <string>
#include <vector>

#include "codegen/assembler/parser/expressions.h"
#include "codegen/assembler/parser/scanner.h"
#include "codegen/assembler/parser/statements.h"

namespace huecc::codegen {

class Macros {
 public:
  Macros(StatementReader& reader, Expressions& expressions)
      : reader_(reader), expressions_(expressions) {}

  // Carries out the statement that starts with `word`, if it is one of these or calls a macro.
  bool Handle(std::string_view word, Scanner& in);
  // Refuses a conditional that is still open.
  void Finish() const;

 private:
  struct Parameter {
    std::string name;
    std::string value;  // the default, or in a call the argument
    bool is_required = false;
    bool takes_rest = false;
  };
  struct Macro {
    std::vector<Parameter> parameters;
    std::string body;
  };
  struct Call {
    size_t reader_depth;
    size_t open_conditionals;
  };

  bool Holds(std::string_view test, Scanner& in);
  void SkipToTrueBranch(bool may_enter);
  void CloseConditional(std::string_view word);

  std::string ReadBody(bool is_macro);
  void RepeatOver(Scanner& in, bool by_character);
  void Define(Scanner& in);
  void Expand(const Macro& macro, Scanner& in);
  void Exit();
  std::string Substitute(std::string_view body, const std::vector<Parameter>& parameters) const;

  StatementReader& reader_;
  Expressions& expressions_;
  absl::flat_hash_map<std::string, Macro> macros_;
  std::vector<Call> calls_;
  size_t open_conditionals_ = 0;
  uint64_t call_count_ = 0;  // for \@
};

}  // namespace huecc::codegen
