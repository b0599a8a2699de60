// Relocation takes two passes. The scan, before layout, chooses an action for each relocation and
// asks for the table entries that it needs. The second pass computes the values and stores them.
#pragma once

#include "linker/context.h"
#include "linker/relocations/indirection.h"
#include "linker/relocations/kinds.h"

namespace huecc::linker {

// For each loaded section, the action of each of its relocations.
using Plan = IdVector<SectionId, std::vector<Action>>;

Plan ScanRelocations(Context& context, Indirection& indirection);

// `bytes` is the section's place in the output, and already holds its contents.
void ApplyRelocations(const Context& context, const Plan& plan, const Indirection& indirection,
                      const Layout& layout, SectionId id, char* bytes);

// The kind of a relocation. Throws if it is unknown, or if its field lies outside the section.
const RelocationKind& CheckedKind(const Context& context, const Section& section,
                                  const Relocation& relocation);

// Whether the symbol lies in a section that was dropped as a duplicate or as garbage.
inline bool IsDiscarded(const Context& context, const Symbol& symbol) {
  return symbol.section ? !context.sections[symbol.section].live
                        : symbol.kind == Symbol::Kind::kDiscarded;
}

}  // namespace huecc::linker
