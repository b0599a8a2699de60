// The symbols that the loader sees, with their hash tables and versions.
#pragma once

#include "linker/context.h"
#include "linker/output/string_table.h"
#include "linker/relocations/indirection.h"

namespace huecc::linker {

struct DynamicSymbols {
  std::vector<SymbolId> symbols;  // without the null symbol that starts the table
  std::vector<uint32_t> names;
  absl::flat_hash_map<SymbolId, uint32_t> indices;
  SectionId table;
  uint32_t defined_versions = 0;
  uint32_t versioned_libraries = 0;
};

// Before layout: makes .dynsym, the hash tables and the version sections.
DynamicSymbols BuildDynamicSymbols(Context& context, const Indirection& indirection,
                                   StringTable& strings);

// After layout: fills .dynsym.
void FillDynamicSymbols(Context& context, const DynamicSymbols& dynamic,
                        const Indirection& indirection, const Layout& layout);

}  // namespace huecc::linker
