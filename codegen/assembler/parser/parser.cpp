#include "codegen/assembler/parser/parser.h"

#include <algorithm>

#include "codegen/assembler/assembly_error.h"
#include "codegen/assembler/parser/instructions.h"

namespace huecc::codegen {

struct Parser::Directive {
  std::string_view name;
  void (Parser::*handle)(Scanner& in, int detail);
  int detail = 0;
};

const Parser::Directive* Parser::FindDirective(std::string_view name) {
  using enum SymbolTrait;
  static constexpr Directive kDirectives[] = {
      {".2byte", &Parser::Integers, 2},
      {".4byte", &Parser::Integers, 4},
      {".8byte", &Parser::Integers, 8},
      {".addrsig", &Parser::Ignore},
      {".addrsig_sym", &Parser::Ignore},
      {".align", &Parser::Align},
      {".arch", &Parser::Ignore},
      {".ascii", &Parser::Strings},
      {".asciz", &Parser::Strings, true},
      {".att_syntax", &Parser::Ignore},
      {".balign", &Parser::Align},
      {".bss", &Parser::UsualSection, 2},
      {".byte", &Parser::Integers, 1},
      {".cfi_sections", &Parser::Ignore},
      {".code64", &Parser::Ignore},
      {".comm", &Parser::Common},
      {".data", &Parser::UsualSection, 1},
      {".double", &Parser::Floats, 8},
      {".equ", &Parser::Set},
      {".equiv", &Parser::Set},
      {".error", &Parser::ReportError},
      {".extern", &Parser::Ignore},
      {".file", &Parser::File},
      {".fill", &Parser::Fill},
      {".float", &Parser::Floats, 4},
      {".global", &Parser::Traits, int(kGlobal)},
      {".globl", &Parser::Traits, int(kGlobal)},
      {".hidden", &Parser::Traits, int(kHidden)},
      {".hword", &Parser::Integers, 2},
      {".ident", &Parser::Ignore},
      {".incbin", &Parser::IncludeBinary},
      {".int", &Parser::Integers, 4},
      {".internal", &Parser::Traits, int(kInternal)},
      {".lcomm", &Parser::Common, true},
      {".loc", &Parser::Location},
      {".local", &Parser::Traits, int(kLocal)},
      {".long", &Parser::Integers, 4},
      {".org", &Parser::Origin},
      {".p2align", &Parser::Align, true},
      {".popsection", &Parser::PopSection},
      {".previous", &Parser::PreviousSection},
      {".protected", &Parser::Traits, int(kProtected)},
      {".pushsection", &Parser::NamedSection, true},
      {".quad", &Parser::Integers, 8},
      {".section", &Parser::NamedSection},
      {".set", &Parser::Set},
      {".short", &Parser::Integers, 2},
      {".single", &Parser::Floats, 4},
      {".size", &Parser::Size},
      {".skip", &Parser::Space},
      {".sleb128", &Parser::Leb128s, true},
      {".space", &Parser::Space},
      {".string", &Parser::Strings, true},
      {".subsection", &Parser::Subsection},
      {".symver", &Parser::Version},
      {".text", &Parser::UsualSection, 0},
      {".type", &Parser::Type},
      {".uleb128", &Parser::Leb128s},
      {".value", &Parser::Integers, 2},
      {".weak", &Parser::Traits, int(kWeak)},
      {".weakref", &Parser::Set, true},
      {".word", &Parser::Integers, 2},
      {".zero", &Parser::Space},
  };
  static_assert(std::ranges::is_sorted(kDirectives, {}, &Directive::name));
  const Directive* found = std::ranges::lower_bound(kDirectives, name, {}, &Directive::name);
  return found != std::end(kDirectives) && found->name == name ? found : nullptr;
}

void Parser::ParseFile(std::string_view source, std::string_view file_name) {
  reader_.Start(source, file_name);
  try {
    for (std::string_view statement; reader_.Next(statement);) ParseStatement(Scanner(statement));
    Finish();
  } catch (const FatalError& error) {
    throw AssemblyError(reader_.position() + ": error: " + error.what());
  }
}

void Parser::ParseInline(std::string_view source, SourceLocation location) {
  is_inline_ = true;
  location_ = location;
  reader_.Start(source, {});
  std::string current;
  try {
    for (std::string_view statement; reader_.Next(statement);) {
      current = Scanner(statement).rest();
      ParseStatement(Scanner(statement));
    }
  } catch (const FatalError& error) {
    throw AssemblyError(std::string(error.what()) + ", in the assembly '" + current + "'",
                        location);
  }
}

void Parser::Finish() {
  try {
    macros_.Finish();
    expressions_.Finish();
  } catch (AssemblyError& error) {
    error.location = location_;
    throw;
  }
}

// statement: {name ":"} [name "=" expression | directive | macro call | instruction]
void Parser::ParseStatement(Scanner in) {
  for (std::string label; in.AcceptLabel(label);) expressions_.DefineLabel(label);
  const std::string_view word = in.Word();
  if (word.empty()) return in.ExpectEnd();
  if (in.Accept("=")) {
    expressions_.Assign(std::string(word), expressions_.Parse(in));
  } else if (macros_.Handle(word, in)) {
    return;
  } else if (!word.starts_with('.')) {
    AssembleInstruction(word, in, expressions_, out_);
  } else if (const Directive* directive = FindDirective(word)) {
    (this->*directive->handle)(in, directive->detail);
  } else if (!HandleCfi(word, in)) {
    Refuse("the directive '", word, "' is not supported");
  }
  in.ExpectEnd();
}

}  // namespace huecc::codegen
