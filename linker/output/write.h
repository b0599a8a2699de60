// Puts the file together.
#pragma once

#include <functional>

#include "linker/context.h"
#include "linker/output/layout.h"

namespace huecc::linker {

// Called, perhaps on several threads at once, with each section and its copy in the image.
using Relocate = std::function<void(SectionId, char*)>;

Image WriteImage(Context& context, const Layout& layout, uint64_t entry, const Relocate& relocate);

// The note that identifies a build, for debuggers. It is filled last, from all other bytes.
SectionId AddBuildId(Context& context);
void FillBuildId(const Context& context, SectionId note, Image& image);

// For -Map: where each input section and global symbol went.
std::string WriteMap(const Context& context);

}  // namespace huecc::linker
