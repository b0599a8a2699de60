// Fuzzes the text form of the IR: what is accepted must verify, and must survive being printed.
#include "ssa/text/parser.h"
#include "ssa/text/printer.h"
#include "ssa/verifier/verifier.h"
#include "tests/fuzz/targets.h"

namespace huecc::fuzz {
namespace {

std::string Reprint(std::string_view text) {
  const FileContents contents = FileContents::Copy(text);
  Interner names;
  ssa::Module module(names);
  ssa::ParseModule(contents.text(), module);
  ssa::Verify(module);
  return ssa::PrintModule(module);
}

}  // namespace

void Ssa(std::string_view input) {
  const std::string printed = Reprint(input);
  try {
    Reprint(printed);
  } catch (const FatalError& error) {
    throw InternalError("printed IR is refused: " + std::string(error.what()) + '\n' + printed);
  }
}

}  // namespace huecc::fuzz
