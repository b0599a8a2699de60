// Encodes .debug_line (DWARF 5, 6.2): a header that lists the files, and then sequences of
// instructions for a small machine whose states map addresses to lines.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "codegen/assembler/stream.h"

namespace huecc::codegen {

struct SourceFiles {
  std::string directory;           // of the compilation
  std::vector<std::string> names;  // by number; one that was skipped is empty
};

struct PlacedLine {
  Label at;
  SourceLine line;
};

// The table runs up to kLineTableEnd.
void WriteLineTableHeader(Stream& out, const SourceFiles& files);
// Writes one sequence for each piece of `code` that has lines. The labels have their final places.
void WriteLineSequences(Stream& out, const Fragment& code, std::span<PlacedLine> lines);

}  // namespace huecc::codegen
