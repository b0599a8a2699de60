// Debug sections that an assembler has compressed, as many do by default (gABI, "Section
// Compression").
#pragma once

#include "linker/context.h"

namespace huecc::linker {

// Whether the section is compressed in some way other than zlib's.
bool HasUnknownCompression(const ElfReader& reader, const SectionHeader& header);

// Gives `section`, which was read from `header`, its plain contents, size and alignment.
void Decompress(Context& context, const ElfReader& reader, const SectionHeader& header,
                Section& section);

}  // namespace huecc::linker
