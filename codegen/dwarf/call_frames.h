// Encodes call frame information as .eh_frame (Linux Standard Base, 10.6): a frame description
// entry (FDE) for each function, which points to a common information entry (CIE).
#pragma once

#include <span>

#include "codegen/assembler/stream.h"

namespace huecc::codegen {

struct PlacedCfi {
  Label at;
  Cfi cfi;
};

// `directives` run from a kStart to a kEnd, any number of times, and their labels have their final
// places in `code`. Returns whether kCommonFrameEntry is referred to.
bool WriteCallFrames(Stream& out, const Fragment& code, std::span<const PlacedCfi> directives);

// Defines kCommonFrameEntry. It must come before what refers to it.
void WriteCommonFrameEntry(Stream& out);

}  // namespace huecc::codegen
