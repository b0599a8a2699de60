#include "linker/input/ir_section.h"

#include "linker/whole_program.h"

namespace huecc::linker {
namespace {

constexpr std::string_view kSectionName = ".huecc.ir";
constexpr size_t kChecksumSize = sizeof(uint64_t);

// Covers the loaded sections and the global symbols, in any order: strip renumbers both. Another
// build of huecc may hash differently, but then it could not use the IR anyway.
uint64_t Checksum(const ElfReader& object, std::string_view contents) {
  const std::hash<std::string_view> hash;
  const auto hash_pair = [&](std::string_view name, uint64_t number) {
    std::string both(name);
    Append(both, number);
    return hash(both);
  };
  uint64_t sum = hash(contents);
  for (const SectionHeader& section : object.sections()) {
    if (section.flags & SHF_ALLOC) {
      const std::string_view name = object.String(object.SectionNames(), section.name);
      if (section.size != 0) sum += hash_pair(name, hash(object.Contents(section)) + section.size);
    } else if (section.type == SHT_SYMTAB) {
      const std::string_view names = object.StringTable(section.link);
      for (const ElfSymbol& symbol : object.Table<ElfSymbol>(section)) {
        if (symbol.binding() == STB_LOCAL) continue;
        sum += hash_pair(object.String(names, symbol.name), symbol.info << 8 | symbol.other);
      }
    }
  }
  return sum;
}

}  // namespace

// The section, a longer table of section names and a longer table of sections go at the end.
void AttachIr(std::string& object, std::string_view kind, std::string_view ir) {
  const ElfReader reader("", object);
  auto file = Load<FileHeader>(object, 0);
  if (reader.sections().size() + 1 >= SHN_LORESERVE) return;
  std::vector<SectionHeader> sections(reader.sections().begin(), reader.sections().end());
  std::string names(reader.SectionNames());
  std::string contents;
  Append<uint32_t>(contents, kind.size());
  contents.append(kind).append(ir);
  const uint64_t checksum = Checksum(reader, contents);

  // Other linkers drop a section that is marked as excluded.
  sections.push_back({.name = static_cast<uint32_t>(names.size()),
                      .type = SHT_PROGBITS,
                      .flags = SHF_EXCLUDE,
                      .offset = object.size(),
                      .size = kChecksumSize + contents.size(),
                      .alignment = 1});
  Append(object, checksum);
  object += contents;
  names.append(kSectionName).push_back('\0');
  sections[file.names_section].offset = object.size();
  sections[file.names_section].size = names.size();
  object += names;
  object.append(-object.size() % sizeof(uint64_t), '\0');
  file.sections_offset = object.size();
  file.section_count = sections.size();
  for (const SectionHeader& section : sections) Append(object, section);
  Store(object.data(), file);
}

std::optional<IrSection> FindIr(const ElfReader& object) {
  for (const SectionHeader& section : object.sections()) {
    if (!(section.flags & SHF_EXCLUDE) ||
        object.String(object.SectionNames(), section.name) != kSectionName)
      continue;
    const std::string_view bytes = object.Contents(section);
    if (bytes.size() < kChecksumSize + sizeof(uint32_t)) break;
    const std::string_view contents = bytes.substr(kChecksumSize);
    if (Load<uint64_t>(bytes, 0) != Checksum(object, contents)) break;
    const std::string_view both = contents.substr(sizeof(uint32_t));
    const size_t kind_size = std::min<size_t>(Load<uint32_t>(contents, 0), both.size());
    return IrSection{both.substr(0, kind_size), both.substr(kind_size)};
  }
  return std::nullopt;
}

}  // namespace huecc::linker
