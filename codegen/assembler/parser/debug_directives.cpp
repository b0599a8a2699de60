// The directives for line numbers and unwinding.
#include <absl/strings/ascii.h>

#include <algorithm>

#include "codegen/assembler/assembly_error.h"
#include "codegen/assembler/parser/operands.h"
#include "codegen/assembler/parser/parser.h"

namespace huecc::codegen {
namespace {

constexpr uint64_t kMaxFileNumber = 1 << 20;
constexpr uint32_t kOmittedPointer = 0xff;  // DW_EH_PE_omit

}  // namespace

// .file name  |  .file number [directory] name ["md5" sum]
// The line table of a C file is the compiler's, so asm statements cannot add to it.
void Parser::File(Scanner& in, int /*detail*/) {
  if (is_inline_) return Ignore(in, 0);
  if (in.Peek() == '"') {
    source_name_ = in.String();
    return;
  }
  const uint32_t number = expressions_.ParseCount(in, kMaxFileNumber);
  std::string directory, name = in.String();
  if (in.Peek() == '"') directory = std::exchange(name, in.String());
  if (in.Accept("md5")) in.Word();
  out_.SourceFile(number, directory, name);
}

// .loc file line [column] {option}
void Parser::Location(Scanner& in, int /*detail*/) {
  if (is_inline_) return Ignore(in, 0);
  SourceLine line;
  line.file = expressions_.ParseCount(in, kMaxFileNumber);
  if (!out_.HasSourceFile(line.file))
    Refuse("no '.file' gives the number ", std::to_string(line.file));
  line.line = expressions_.ParseCount(in);
  if (absl::ascii_isdigit(in.Peek())) line.column = expressions_.ParseCount(in);
  while (!in.AtEnd()) {
    const std::string option = in.Name();
    if (option == "is_stmt") {
      is_statement_ = expressions_.ParseCount(in, 1);
    } else if (option == "prologue_end") {
      line.ends_prologue = true;
    } else if (option == "view") {  // numbers the rows at one address; here they all count as 0
      in.Accept("-");
      if (const std::string name = in.Name(); name != "0") expressions_.Assign(name, 0);
    } else if (option == "discriminator" || option == "isa") {
      expressions_.ParseCount(in);
    } else if (option != "basic_block" && option != "epilogue_begin") {
      Refuse("unknown option '", option, "' of '.loc'");
    }
  }
  line.is_statement = is_statement_;
  out_.Emit(line);
}

uint32_t Parser::ParseDwarfRegister(Scanner& in) {
  if (!in.Accept("%") && absl::ascii_isdigit(in.Peek())) return expressions_.ParseCount(in);
  return DwarfNumber(ParseRegister(in).operand.reg);
}

bool Parser::HandleCfi(std::string_view word, Scanner& in) {
  const CfiSyntax* syntax = std::ranges::find(kCfiSyntax, word, &CfiSyntax::name);
  if (syntax == std::end(kCfiSyntax)) return false;
  Cfi cfi{static_cast<Cfi::Kind>(syntax - kCfiSyntax)};
  if (cfi.kind == Cfi::Kind::kStart) cfi.number = in.Accept("simple");
  if (syntax->operands == CfiSyntax::kPointer) {
    cfi.reg = expressions_.ParseCount(in, kOmittedPointer);
    if (cfi.reg == kOmittedPointer) return true;
    in.Expect(",");
    cfi.label = out_.Named(in.Name());
  }
  if (syntax->operands & CfiSyntax::kRegister) cfi.reg = ParseDwarfRegister(in);
  if (syntax->operands == CfiSyntax::kBoth) in.Expect(",");
  do {
    if (cfi.kind == Cfi::Kind::kMoved) {
      cfi.number = ParseDwarfRegister(in);
    } else if (syntax->operands & CfiSyntax::kNumber) {
      cfi.number = expressions_.ParseConstant(in);
      // No frame is this large, and sums of such offsets cannot overflow.
      if (cfi.number != static_cast<int32_t>(cfi.number))
        throw AssemblyError("an offset in CFI needs over 32 bits");
    }
    // An asm statement's notes on the frame mean nothing in a function without a table.
    if (!is_inline_ || out_.is_in_frame() || cfi.kind == Cfi::Kind::kStart) out_.Emit(cfi);
  } while (cfi.kind == Cfi::Kind::kEscape && in.Accept(","));
  return true;
}

}  // namespace huecc::codegen
