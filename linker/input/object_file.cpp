#include "linker/input/object_file.h"

#include <algorithm>
#include <bit>

#include "linker/input/compression.h"
#include "linker/symbols/resolve.h"
#include "support/errors.h"

namespace huecc::linker {
namespace {

constexpr uint64_t kLargestAlignment = uint64_t{1} << 28;
constexpr uint64_t kLargestSection = uint64_t{1} << 40;
constexpr uint16_t kLargeCommon = 0xff02;  // SHN_X86_64_LCOMMON

struct SymbolTable {
  explicit SymbolTable(const ElfReader& reader) {
    for (const SectionHeader& section : reader.sections()) {
      if (section.type == SHT_SYMTAB_SHNDX)
        long_indices = reader.Table<Unaligned<uint32_t>>(section);
      if (section.type != SHT_SYMTAB) continue;
      symbols = reader.Table<ElfSymbol>(section);
      names = reader.StringTable(section.link);
      first_global = section.info;
    }
    reader.Require(first_global <= symbols.size(), "the symbol table is cut short");
  }

  std::span<const ElfSymbol> symbols;
  std::string_view names;
  std::span<const Unaligned<uint32_t>> long_indices;  // section indices beyond 16 bits
  uint32_t first_global = 0;
};

bool IsDebugSection(std::string_view name) { return name.starts_with(".debug"); }

bool HoldsProgramData(const SectionHeader& header) {
  switch (header.type) {
    case SHT_PROGBITS:
    case SHT_NOBITS:
    case SHT_NOTE:
    case SHT_INIT_ARRAY:
    case SHT_FINI_ARRAY:
    case SHT_PREINIT_ARRAY:
    case SHT_X86_64_UNWIND: return !(header.flags & SHF_EXCLUDE);
    default: return false;
  }
}

class ObjectLoader {
 public:
  ObjectLoader(Context& context, Object object, const ElfReader& reader)
      : context_(context),
        reader_(reader),
        id_(context.objects.Add(std::move(object))),
        object_(context.objects[id_]),
        table_(reader),
        section_names_(reader.SectionNames()),
        dropped_(reader.sections().size()) {}

  void Load() {
    const auto headers = reader_.sections();
    for (const SectionHeader& header : headers) {
      if (header.type == SHT_GROUP) ReadGroup(header);
      if (HasUnknownCompression(reader_, header)) DropDebugSections();
      reader_.Require(header.type != SHT_REL, "x86-64 has no SHT_REL sections");
    }
    object_.sections.resize(headers.size());
    for (size_t i = 0; i < headers.size(); ++i) {
      if (!dropped_[i]) object_.sections[i] = ReadSection(headers[i]);
    }
    for (const SectionHeader& header : headers) {
      if (header.type == SHT_RELA) AttachRelocations(header);
    }
    object_.first_global = table_.first_global;
    object_.symbols.resize(table_.symbols.size());
    for (uint32_t i = 0; i < table_.symbols.size(); ++i) object_.symbols[i] = AddSymbol(i);
  }

 private:
  // Of the COMDAT groups with one name, only the first is kept.
  void ReadGroup(const SectionHeader& header) {
    const auto words = reader_.Table<Unaligned<uint32_t>>(header);
    reader_.Require(!words.empty() && header.info < table_.symbols.size(), "a group is damaged");
    if (!(words[0].value & GRP_COMDAT)) return;
    const bool first = context_.comdat_groups.insert(NameOf(header.info)).second;
    for (const auto& member : words.subspan(1)) {
      reader_.Require(member.value < dropped_.size(), "a group is damaged");
      dropped_[member.value] = !first;
    }
  }

  void DropDebugSections() {
    if (!keep_debug_) return;
    keep_debug_ = false;
    context_.Warn(object_.name +
                  ": debug sections are left out, since they are not compressed by zlib");
  }

  void NoteStackRequest(const SectionHeader& header) {
    if (!(header.flags & SHF_EXECINSTR) || context_.options.executable_stack.has_value()) return;
    context_.executable_stack = true;
    context_.Warn(object_.name + " needs an executable stack; -z execstack confirms it");
  }

  SectionId ReadSection(const SectionHeader& header) {
    if (!HoldsProgramData(header)) return {};
    const std::string_view name = reader_.String(section_names_, header.name);
    if (name == ".note.GNU-stack") NoteStackRequest(header);
    // Each of these describes one object, and would be untrue of the whole.
    if (name == ".note.GNU-stack" || name == ".note.gnu.property" || name == ".note.gnu.build-id" ||
        name == ".gnu_debuglink" || name.starts_with(".gnu.warning")) {
      return {};
    }
    if (IsDebugSection(name) && !keep_debug_) return {};
    reader_.Require(IsDebugSection(name) || !(header.flags & SHF_COMPRESSED),
                    "a section is compressed");
    reader_.Require(header.size <= kLargestSection, "a section is too large");
    Section section{.name = name,
                    .type = header.type == SHT_X86_64_UNWIND ? SHT_PROGBITS : header.type,
                    .flags = header.flags,
                    .alignment = header.alignment,
                    .entry_size = header.entry_size,
                    .size = header.size,
                    .contents = reader_.Contents(header),
                    .object = id_};
    if (header.flags & SHF_COMPRESSED) Decompress(context_, reader_, header, section);
    section.alignment = CheckedAlignment(section.alignment);
    return context_.sections.Add(section);
  }

  uint64_t CheckedAlignment(uint64_t alignment) const {
    reader_.Require(std::popcount(alignment) <= 1 && alignment <= kLargestAlignment,
                    "an alignment is not a power of two up to 256 MiB");
    return std::max<uint64_t>(alignment, 1);
  }

  void AttachRelocations(const SectionHeader& header) {
    reader_.SectionAt(header.info);
    if (const SectionId target = object_.sections[header.info])
      context_.sections[target].relocations = reader_.Table<Relocation>(header);
  }

  uint32_t SectionIndexOf(uint32_t index) const {
    uint32_t section = table_.symbols[index].section;
    if (section == SHN_XINDEX && index < table_.long_indices.size())
      section = table_.long_indices[index].value;
    reader_.SectionAt(section);
    return section;
  }

  std::string_view NameOf(uint32_t index) const {
    if (table_.symbols[index].type() == STT_SECTION)
      return reader_.String(section_names_, reader_.SectionAt(SectionIndexOf(index)).name);
    return reader_.String(table_.names, table_.symbols[index].name);
  }

  Symbol ReadSymbol(uint32_t index) const {
    const ElfSymbol& entry = table_.symbols[index];
    Symbol symbol{.name = NameOf(index),
                  .value = entry.value,
                  .size = entry.size,
                  .object = id_,
                  .binding = entry.binding(),
                  .type = entry.type(),
                  .visibility = entry.visibility()};
    if (entry.section == SHN_ABS || index == 0) {
      symbol.kind = Symbol::Kind::kAbsolute;
    } else if (entry.section == SHN_COMMON || entry.section == kLargeCommon) {
      reader_.Require(entry.size <= kLargestSection, "a common symbol is too large");
      symbol.kind = Symbol::Kind::kCommon;
      symbol.value = CheckedAlignment(entry.value);
    } else if (entry.section != SHN_UNDEF) {
      symbol.section = object_.sections[SectionIndexOf(index)];
      symbol.kind = symbol.section ? Symbol::Kind::kDefined : Symbol::Kind::kDiscarded;
    }
    return symbol;
  }

  SymbolId AddSymbol(uint32_t index) {
    const Symbol symbol = ReadSymbol(index);
    const bool local = symbol.binding == STB_LOCAL;
    reader_.Require(local == (index < table_.first_global), "local and global symbols are mixed");
    if (local) {
      reader_.Require(symbol.kind > Symbol::Kind::kCommon, "a local symbol is undefined");
      return context_.symbols.Add(symbol);
    }
    if (symbol.name == "__gnu_lto_slim") {
      throw FatalError(object_.name +
                       ": holds only gcc's -flto code; rebuild it with -ffat-lto-objects");
    }
    return AddGlobal(context_, symbol);
  }

  Context& context_;
  const ElfReader& reader_;
  const ObjectId id_;
  Object& object_;
  const SymbolTable table_;
  const std::string_view section_names_;
  std::vector<bool> dropped_;
  bool keep_debug_ = context_.options.strip == Strip::kNothing;
};

}  // namespace

void LoadObject(Context& context, Object object, const ElfReader& reader) {
  if (reader.type() != ET_REL)
    throw FatalError(object.name + ": not a relocatable object or a shared library");
  if (context.replaced.contains(object.position)) return;
  if (context.options.compile_ir && !context.relocatable()) object.ir = FindIr(reader);
  ObjectLoader(context, std::move(object), reader).Load();
}

void ForEachDefinition(const ElfReader& reader,
                       const std::function<void(std::string_view)>& visit) {
  const SymbolTable table(reader);
  for (const ElfSymbol& symbol : table.symbols.subspan(table.first_global)) {
    if (symbol.section != SHN_UNDEF) visit(reader.String(table.names, symbol.name));
  }
}

}  // namespace huecc::linker
