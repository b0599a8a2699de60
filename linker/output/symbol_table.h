// Writes .symtab, which debuggers and profilers read, and later links if the output is an object.
#pragma once

#include "linker/context.h"
#include "linker/output/layout.h"

namespace huecc::linker {

// A symbol's entry in the output, after layout, without its name.
ElfSymbol EntryFor(const Context& context, const Layout& layout, const Symbol& symbol);

struct SymbolTable {
  OutputId section;
  // In an object, each output section has a symbol too, with the section's own index.
  IdVector<SymbolId, uint32_t> indices;
};

SymbolTable AppendSymbolTable(Context& context, const Layout& layout);

}  // namespace huecc::linker
