// Puts the file together.
#pragma once

#include "linker/context.h"
#include "linker/output/layout.h"

namespace huecc::linker {

// The headers and the contents of all sections, with no relocation applied yet.
Image WriteImage(Context& context, const Layout& layout, uint64_t entry);

// The note that identifies a build, for debuggers. It is filled last, from all other bytes.
SectionId AddBuildId(Context& context);
void FillBuildId(const Context& context, SectionId note, Image& image);

// For -Map: where each input section and global symbol went.
std::string WriteMap(const Context& context);

}  // namespace huecc::linker
