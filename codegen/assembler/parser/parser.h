// The built-in assembler: reads AT&T syntax, as GNU as does, and tells a BinaryStream.
#pragma once

#include <absl/container/flat_hash_set.h>

#include <string>
#include <string_view>
#include <vector>

#include "codegen/assembler/encoding/binary_stream.h"
#include "codegen/assembler/parser/expressions.h"
#include "codegen/assembler/parser/macros.h"
#include "codegen/assembler/parser/statements.h"

namespace huecc::codegen {

// The stream must be in a section already. Throws AssemblyError.
class Parser {
 public:
  explicit Parser(BinaryStream& out)
      : out_(out), expressions_(out), macros_(reader_, expressions_) {}

  // A whole file. The message of an error starts with its position.
  void ParseFile(std::string_view source, std::string_view file_name);
  // One asm statement. Later ones see its labels and macros, and then Finish must be called.
  void ParseInline(std::string_view source, SourceLocation location);
  void Finish();

  // What .file gave, if anything.
  const std::string& source_name() const { return source_name_; }

 private:
  struct Directive;
  struct SectionState {
    Section current;
    Section previous;
  };

  void ParseStatement(Scanner in);
  static const Directive* FindDirective(std::string_view name);

  // directives.cpp. `detail` is from the table of directives.
  void Ignore(Scanner& in, int detail);
  void ReportError(Scanner& in, int detail);
  void Integers(Scanner& in, int size);
  void Floats(Scanner& in, int size);
  void Leb128s(Scanner& in, int is_signed);
  void Strings(Scanner& in, int is_terminated);
  void Space(Scanner& in, int detail);
  void Origin(Scanner& in, int detail);
  void Fill(Scanner& in, int detail);
  void IncludeBinary(Scanner& in, int detail);
  void Align(Scanner& in, int is_logarithm);
  void Traits(Scanner& in, int trait);
  void Type(Scanner& in, int detail);
  void Size(Scanner& in, int detail);
  void Set(Scanner& in, int is_weak_reference);
  void Version(Scanner& in, int detail);
  void Common(Scanner& in, int is_local);

  // section_directives.cpp
  void UsualSection(Scanner& in, int which);
  void NamedSection(Scanner& in, int pushes);
  void Subsection(Scanner& in, int detail);
  void PopSection(Scanner& in, int detail);
  void PreviousSection(Scanner& in, int detail);
  void Enter(const Section& section);

  // debug_directives.cpp
  void File(Scanner& in, int detail);
  void Location(Scanner& in, int detail);
  bool HandleCfi(std::string_view word, Scanner& in);
  uint32_t ParseDwarfRegister(Scanner& in);

  BinaryStream& out_;
  StatementReader reader_;
  Expressions expressions_;
  Macros macros_;

  bool is_inline_ = false;
  SourceLocation location_;
  std::string source_name_;
  Section previous_section_;
  std::vector<SectionState> section_stack_;
  absl::flat_hash_set<std::string> declared_local_;
  bool is_statement_ = true;  // carries over from one .loc to the next
};

}  // namespace huecc::codegen
