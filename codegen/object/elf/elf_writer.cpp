// The sections are numbered: null, groups, the object's own, their relocations, and the tables.
#include "codegen/object/elf/elf_writer.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <cstring>
#include <span>

#include "support/bits.h"

namespace huecc::codegen {
namespace {

template <typename T>
std::string_view BytesOf(const std::vector<T>& items) {
  return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(T)};
}

class StringTable {
 public:
  uint32_t Add(std::string_view text) {
    if (text.empty()) return 0;
    const uint32_t offset = bytes_.size();
    bytes_.append(text) += '\0';
    return offset;
  }
  std::string_view bytes() const { return bytes_; }

 private:
  std::string bytes_{'\0'};
};

class ElfWriter {
 public:
  explicit ElfWriter(const ObjectFile& object) : object_(object) {}

  std::string Write() {
    PlanSections();
    ListSymbols();
    file_.reserve(EstimateSize());
    file_.resize(sizeof(Elf64_Ehdr));
    headers_.emplace_back();
    for (const Group& group : groups_) WriteGroup(group);
    for (const ObjectSection& section : object_.sections) WriteContents(section);
    for (const ObjectSectionId id : object_.sections.ids()) WriteRelocations(id);
    WriteTables();
    WriteHeaders();
    return std::move(file_);
  }

 private:
  struct Group {
    ObjectSymbolId signature;
    std::vector<uint32_t> words{GRP_COMDAT};  // followed by the indices of its sections
  };

  uint32_t IndexOf(ObjectSectionId section) const { return 1 + groups_.size() + section.index(); }

  void PlanSections() {
    absl::flat_hash_map<ObjectSymbolId, size_t> group_by_signature;
    for (const ObjectSection& section : object_.sections) {
      if (section.group_signature &&
          group_by_signature.try_emplace(section.group_signature, groups_.size()).second)
        groups_.push_back({section.group_signature});
    }
    uint32_t next = 1 + groups_.size() + object_.sections.size();
    for (const ObjectSectionId id : object_.sections.ids()) {
      const ObjectSection& section = object_.sections[id];
      if (section.group_signature) {
        std::vector<uint32_t>& words = groups_[group_by_signature[section.group_signature]].words;
        words.push_back(IndexOf(id));
        if (!section.relocations.empty()) words.push_back(next);
      }
      next += !section.relocations.empty();
      needs_gnu_abi_ |= (section.header.flags & SHF_GNU_RETAIN) != 0;
    }
    symbol_table_index_ = next;
  }

  size_t EstimateSize() const {
    size_t size = 1024 + BytesOf(symbols_).size() + names_.bytes().size();
    for (const ObjectSection& section : object_.sections) {
      size += section.bytes.size() + section.relocations.size() * sizeof(Elf64_Rela) +
              2 * (sizeof(Elf64_Shdr) + section.header.name.size()) + 96;
    }
    return size;
  }

  // ELF wants the local symbols first.
  void ListSymbols() {
    symbols_.emplace_back();
    if (!object_.source_name.empty())
      List({.name = object_.source_name, .home = ObjectSymbol::Home::kAbsolute, .type = STT_FILE});
    symbol_indices_.resize(object_.symbols.size());
    for (const bool wants_local : {true, false}) {
      if (!wants_local) first_global_ = symbols_.size();
      for (const ObjectSymbolId id : object_.symbols.ids()) {
        const ObjectSymbol& symbol = object_.symbols[id];
        if (!symbol.is_listed || (symbol.binding == STB_LOCAL) != wants_local) continue;
        symbol_indices_[id] = symbols_.size();
        List(symbol);
      }
    }
  }

  void List(const ObjectSymbol& symbol) {
    constexpr uint16_t kSpecialIndices[] = {SHN_UNDEF, SHN_XINDEX, SHN_ABS, SHN_COMMON};
    uint16_t short_index = kSpecialIndices[static_cast<int>(symbol.home)];
    if (symbol.home == ObjectSymbol::Home::kSection) {
      const uint32_t index = IndexOf(symbol.section);
      if (index < SHN_LORESERVE) {
        short_index = index;
      } else {
        long_indices_.resize(symbols_.size());
        long_indices_.push_back(index);
      }
    }
    symbols_.push_back({names_.Add(symbol.name),
                        static_cast<uint8_t>(ELF64_ST_INFO(symbol.binding, symbol.type)),
                        symbol.visibility, short_index, symbol.value, symbol.size});
    needs_gnu_abi_ |= symbol.type == STT_GNU_IFUNC;
  }

  Elf64_Shdr& AddSection(std::string_view name, uint32_t type, uint64_t alignment,
                         uint64_t entry_size, std::string_view bytes) {
    // Linkers copy sections out, so the file needs no more alignment than its tables do.
    file_.resize(AlignUp(file_.size(), std::min<uint64_t>(alignment, 64)));
    headers_.push_back({.sh_name = section_names_.Add(name),
                        .sh_type = type,
                        .sh_offset = file_.size(),
                        .sh_size = bytes.size(),
                        .sh_addralign = alignment,
                        .sh_entsize = entry_size});
    file_ += bytes;
    return headers_.back();
  }

  void WriteGroup(const Group& group) {
    Elf64_Shdr& header = AddSection(".group", SHT_GROUP, 4, 4, BytesOf(group.words));
    header.sh_link = symbol_table_index_;
    header.sh_info = symbol_indices_[group.signature];
  }

  void WriteContents(const ObjectSection& section) {
    Elf64_Shdr& header = AddSection(section.header.name, section.header.type, section.alignment,
                                    section.header.entry_size, section.bytes);
    header.sh_flags = section.header.flags;
    header.sh_size = section.size();
  }

  void WriteRelocations(ObjectSectionId id) {
    const ObjectSection& section = object_.sections[id];
    if (section.relocations.empty()) return;
    std::vector<Elf64_Rela> entries;
    entries.reserve(section.relocations.size());
    for (const auto& [offset, type, symbol, addend] : section.relocations)
      entries.push_back({offset, ELF64_R_INFO(symbol ? symbol_indices_[symbol] : 0, type), addend});
    Elf64_Shdr& header = AddSection(".rela" + section.header.name, SHT_RELA, 8, sizeof(Elf64_Rela),
                                    BytesOf(entries));
    header.sh_flags = SHF_INFO_LINK | (section.header.flags & SHF_GROUP);
    header.sh_link = symbol_table_index_;
    header.sh_info = IndexOf(id);
  }

  void WriteTables() {
    Elf64_Shdr& table = AddSection(".symtab", SHT_SYMTAB, 8, sizeof(Elf64_Sym), BytesOf(symbols_));
    table.sh_link = symbol_table_index_ + 1;
    table.sh_info = first_global_;
    AddSection(".strtab", SHT_STRTAB, 1, 0, names_.bytes());
    if (!long_indices_.empty()) {
      long_indices_.resize(symbols_.size());
      AddSection(".symtab_shndx", SHT_SYMTAB_SHNDX, 4, 4, BytesOf(long_indices_)).sh_link =
          symbol_table_index_;
    }
    const uint32_t own_name = section_names_.Add(".shstrtab");
    AddSection("", SHT_STRTAB, 1, 0, section_names_.bytes()).sh_name = own_name;
  }

  void WriteHeaders() {
    file_.resize(AlignUp(file_.size(), 8));
    Elf64_Ehdr header{
        .e_ident = {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS64, ELFDATA2LSB, EV_CURRENT},
        .e_type = ET_REL,
        .e_machine = EM_X86_64,
        .e_version = EV_CURRENT,
        .e_shoff = file_.size(),
        .e_ehsize = sizeof(Elf64_Ehdr),
        .e_shentsize = sizeof(Elf64_Shdr),
        .e_shstrndx = SHN_XINDEX};
    if (needs_gnu_abi_) header.e_ident[EI_OSABI] = ELFOSABI_GNU;
    if (headers_.size() < SHN_LORESERVE) {
      header.e_shnum = headers_.size();
      header.e_shstrndx = headers_.size() - 1;
    } else {  // too large for those fields, so the null section holds them
      headers_[0].sh_size = headers_.size();
      headers_[0].sh_link = headers_.size() - 1;
    }
    file_ += BytesOf(headers_);
    std::memcpy(file_.data(), &header, sizeof header);
  }

  const ObjectFile& object_;
  std::string file_;
  std::vector<Elf64_Shdr> headers_;
  std::vector<Group> groups_;
  StringTable section_names_;
  uint32_t symbol_table_index_ = 0;
  bool needs_gnu_abi_ = false;

  std::vector<Elf64_Sym> symbols_;
  std::vector<uint32_t> long_indices_;  // of the sections of symbols, where 16 bits are too few
  IdVector<ObjectSymbolId, uint32_t> symbol_indices_;
  StringTable names_;
  uint32_t first_global_ = 0;
};

}  // namespace

std::string WriteElf(const ObjectFile& object) { return ElfWriter(object).Write(); }

}  // namespace huecc::codegen
