#include "linker/output/dynamic_section.h"

#include "support/errors.h"

namespace huecc::linker {
namespace {

// A section that the loader finds through .dynamic.
struct Table {
  std::string_view name;
  int64_t address_tag;
  int64_t size_tag = DT_NULL;
};

constexpr Table kTables[] = {
    {".preinit_array", DT_PREINIT_ARRAY, DT_PREINIT_ARRAYSZ},
    {".init_array", DT_INIT_ARRAY, DT_INIT_ARRAYSZ},
    {".fini_array", DT_FINI_ARRAY, DT_FINI_ARRAYSZ},
    {".hash", DT_HASH},
    {".gnu.hash", DT_GNU_HASH},
    {".dynstr", DT_STRTAB, DT_STRSZ},
    {".dynsym", DT_SYMTAB},
    {".got.plt", DT_PLTGOT},
    {".rela.plt", DT_JMPREL, DT_PLTRELSZ},
    {".rela.dyn", DT_RELA, DT_RELASZ},
    {".gnu.version", DT_VERSYM},
    {".gnu.version_d", DT_VERDEF},
    {".gnu.version_r", DT_VERNEED},
};

// Room for the entries that are added after layout: those of the tables, DT_INIT, DT_FINI and
// DT_PLTREL. What is not used reads as DT_NULL, the end.
constexpr size_t kLateEntries = [] {
  size_t count = 4;
  for (const Table& table : kTables) count += table.size_tag == DT_NULL ? 1 : 2;
  return count;
}();

}  // namespace

DynamicSection::DynamicSection(Context& context, const Indirection& indirection)
    : context_(context), indirection_(indirection) {
  if (!context.has_dynamic_section()) return;
  if (context.has_interpreter()) {
    context.SetContents(context.sections.Add({.name = ".interp", .flags = SHF_ALLOC}),
                        context.options.dynamic_linker + '\0');
  }
  StringTable strings;
  symbols_ = BuildDynamicSymbols(context, indirection, strings);
  AddNames(strings);
  AddFlags();
  Add(DT_SYMENT, sizeof(ElfSymbol));
  Add(DT_RELAENT, sizeof(Relocation));
  if (indirection.relative_count()) Add(DT_RELACOUNT, indirection.relative_count());
  if (symbols_.defined_versions) Add(DT_VERDEFNUM, symbols_.defined_versions);
  if (symbols_.versioned_libraries) Add(DT_VERNEEDNUM, symbols_.versioned_libraries);
  if (!context.shared()) Add(DT_DEBUG, 0);  // the loader tells debuggers of libraries through it
  context.SetContents(
      context.sections.Add({.name = ".dynstr", .type = SHT_STRTAB, .flags = SHF_ALLOC}),
      std::move(strings.bytes));
  section_ = context.sections.Add({.name = ".dynamic",
                                   .type = SHT_DYNAMIC,
                                   .flags = SHF_ALLOC | SHF_WRITE,
                                   .alignment = 8,
                                   .entry_size = sizeof(DynamicEntry),
                                   .size = entries_.size() + kLateEntries * sizeof(DynamicEntry)});
}

void DynamicSection::AddNames(StringTable& strings) {
  const LinkOptions& options = context_.options;
  for (const SharedLibrary& library : context_.libraries) {
    if (library.needed) Add(DT_NEEDED, strings.Add(library.soname()));
  }
  if (!options.soname.empty()) Add(DT_SONAME, strings.Add(options.soname));
  std::string run_path;
  for (const std::string& path : options.run_paths)
    run_path += (run_path.empty() ? "" : ":") + path;
  if (!run_path.empty())
    Add(options.new_dynamic_tags ? DT_RUNPATH : DT_RPATH, strings.Add(run_path));
}

void DynamicSection::AddFlags() {
  const LinkOptions& options = context_.options;
  uint32_t flags = options.dynamic_flags;
  uint32_t more_flags = options.dynamic_flags_1;
  if (options.bind_now) {
    flags |= DF_BIND_NOW;
    more_flags |= DF_1_NOW;
  }
  if (options.symbolic == Symbolic::kAll && context_.shared()) flags |= DF_SYMBOLIC;
  if (indirection_.uses_static_tls()) flags |= DF_STATIC_TLS;
  if (options.output_kind == OutputKind::kPie) more_flags |= DF_1_PIE;
  if (flags) Add(DT_FLAGS, flags);
  if (more_flags) Add(DT_FLAGS_1, more_flags);
}

void DynamicSection::Fill(const Layout& layout) {
  if (!section_) return;
  FillDynamicSymbols(context_, symbols_, indirection_, layout);
  if (const SymbolId init = context_.FindDefined(context_.options.init))
    Add(DT_INIT, indirection_.AddressOf(init));
  if (const SymbolId fini = context_.FindDefined(context_.options.fini))
    Add(DT_FINI, indirection_.AddressOf(fini));
  for (const Table& table : kTables) {
    const SectionHeader* header = FindOutput(context_, table.name);
    if (!header) continue;
    Add(table.address_tag, header->address);
    if (table.size_tag != DT_NULL) Add(table.size_tag, header->size);
    if (table.address_tag == DT_JMPREL) Add(DT_PLTREL, DT_RELA);
  }
  Check(entries_.size() < context_.sections[section_].size, ".dynamic has outgrown its section");
  context_.sections[section_].contents = context_.Keep(std::move(entries_));
  LinkSectionHeaders();
}

// The loader does not read section headers, but tools and other linkers do.
void DynamicSection::LinkSectionHeaders() {
  const uint32_t symbols = IndexInFile(context_.sections[symbols_.table].output);
  uint32_t strings = 0;
  for (const OutputId id : context_.outputs.ids()) {
    if (context_.outputs[id].name == ".dynstr") strings = IndexInFile(id);
  }
  for (OutputSection& output : context_.outputs) {
    SectionHeader& header = output.header;
    const auto set = [&](uint32_t link, uint32_t info) {
      header.link = link;
      header.info = info;
    };
    switch (header.type) {
      case SHT_DYNSYM: set(strings, 1); break;
      case SHT_DYNAMIC: set(strings, 0); break;
      case SHT_GNU_verdef: set(strings, symbols_.defined_versions); break;
      case SHT_GNU_verneed: set(strings, symbols_.versioned_libraries); break;
      case SHT_HASH:
      case SHT_GNU_HASH:
      case SHT_GNU_versym:
      case SHT_RELA: set(symbols, 0); break;
    }
  }
}

}  // namespace huecc::linker
