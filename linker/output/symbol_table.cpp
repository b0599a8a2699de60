#include "linker/output/symbol_table.h"

#include "linker/output/string_table.h"
#include "linker/relocations/relocate.h"
#include "linker/sections/output_sections.h"

namespace huecc::linker {
namespace {

using Kind = Symbol::Kind;

// The last loaded section that starts at or before the address, or else the first one.
uint16_t SectionAround(const Context& context, uint64_t address) {
  OutputId found(0);
  for (const OutputId id : context.outputs.ids()) {
    const SectionHeader& header = context.outputs[id].header;
    if ((header.flags & (SHF_ALLOC | SHF_TLS)) == SHF_ALLOC && header.address <= address)
      found = id;
  }
  return IndexInFile(found);
}

class Writer {
 public:
  Writer(Context& context, const Layout& layout) : context_(context), layout_(layout) {
    table_.indices.resize(context.symbols.size());
    entries_.reserve(context.symbols.size() * sizeof(ElfSymbol));
  }

  SymbolTable Run() {
    Append(entries_, ElfSymbol{});
    if (context_.relocatable()) AddSectionSymbols();
    for (const ObjectId id : context_.ObjectsInOrder()) AddLocals(context_.objects[id]);
    AddGlobals(/*as_local=*/true);
    const uint32_t first_global = count();
    AddGlobals(/*as_local=*/false);
    table_.section = AppendOutput(
        context_,
        {.name = ".symtab", .type = SHT_SYMTAB, .alignment = 8, .entry_size = sizeof(ElfSymbol)},
        std::move(entries_));
    const OutputId names =
        AppendOutput(context_, {.name = ".strtab", .type = SHT_STRTAB}, std::move(names_.bytes));
    context_.outputs[table_.section].header.link = IndexInFile(names);
    context_.outputs[table_.section].header.info = first_global;
    return std::move(table_);
  }

 private:
  uint32_t count() const { return entries_.size() / sizeof(ElfSymbol); }

  void AddSectionSymbols() {
    for (const OutputId id : context_.outputs.ids()) {
      Append(entries_, ElfSymbol{.info = ELF64_ST_INFO(STB_LOCAL, STT_SECTION),
                                 .section = static_cast<uint16_t>(IndexInFile(id))});
    }
  }

  void AddLocals(const Object& object) {
    if (context_.options.discard_locals && !context_.relocatable()) return;
    for (uint32_t index = 1; index < object.first_global; ++index) {
      const Symbol& symbol = context_.symbols[object.symbols[index]];
      const bool temporary = symbol.name.starts_with(".L") && !context_.relocatable();
      if (symbol.type != STT_SECTION && !temporary) Add(object.symbols[index], /*as_local=*/true);
    }
  }

  void AddGlobals(bool as_local) {
    for (const SymbolId id : context_.globals) {
      const Symbol& symbol = context_.symbols[id];
      if ((symbol.defined() || symbol.referenced) && as_local == (symbol.version == VER_NDX_LOCAL))
        Add(id, as_local);
    }
  }

  void Add(SymbolId id, bool as_local) {
    const Symbol& symbol = context_.symbols[id];
    if (IsDiscarded(context_, symbol)) return;
    ElfSymbol entry = EntryFor(context_, layout_, symbol);
    entry.name = names_.Add(symbol.name);
    if (as_local) {
      entry.info = ELF64_ST_INFO(STB_LOCAL, symbol.type);
    } else if (context_.relocatable() && symbol.section &&
               (context_.sections[symbol.section].flags & SHF_GROUP)) {
      // The output has no COMDAT groups, so a later link must not take this for a duplicate.
      entry.info = ELF64_ST_INFO(STB_WEAK, symbol.type);
    }
    table_.indices[id] = count();
    Append(entries_, entry);
  }

  Context& context_;
  const Layout& layout_;
  SymbolTable table_;
  std::string entries_;
  StringTable names_;
};

}  // namespace

ElfSymbol EntryFor(const Context& context, const Layout& layout, const Symbol& symbol) {
  uint8_t binding = symbol.binding;
  if (!symbol.defined()) binding = symbol.required || symbol.section ? STB_GLOBAL : STB_WEAK;
  ElfSymbol entry{.info = static_cast<uint8_t>(ELF64_ST_INFO(binding, symbol.type)),
                  .other = symbol.visibility};
  if (!symbol.defined() && !symbol.section) return entry;
  entry.value = context.AddressOf(symbol);
  entry.size = symbol.size;
  if (symbol.section) {
    const Section& section = context.sections[symbol.section];
    entry.section = IndexInFile((section.pool ? context.sections[section.pool] : section).output);
    if (section.flags & SHF_TLS) entry.value -= layout.tls_start;
  } else if (symbol.kind == Kind::kBoundary) {
    entry.section = SectionAround(context, entry.value);
  } else {
    entry.section = symbol.kind == Kind::kCommon ? SHN_COMMON : SHN_ABS;
  }
  return entry;
}

SymbolTable AppendSymbolTable(Context& context, const Layout& layout) {
  return Writer(context, layout).Run();
}

}  // namespace huecc::linker
