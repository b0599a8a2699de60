// Fuzzes the assembler, from text to the bytes of an object.
#include "codegen/object/module_writer.h"
#include "support/files.h"
#include "tests/fuzz/targets.h"

namespace huecc::fuzz {

void Assemble(std::string_view input) {
  codegen::Assemble(FileContents::Copy(input).text(), "input.s");
}

}  // namespace huecc::fuzz
