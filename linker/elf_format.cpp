#include "linker/elf_format.h"

#include <absl/strings/str_cat.h>

#include <utility>

#include "support/errors.h"

namespace huecc::linker {

ElfReader::ElfReader(std::string name, std::string_view bytes)
    : name_(std::move(name)), bytes_(bytes) {
  if (!bytes.starts_with(ELFMAG)) throw FatalError(name_ + ": not an ELF file");
  const FileHeader& header = this->header();
  if (header.identity[EI_CLASS] != ELFCLASS64 || header.identity[EI_DATA] != ELFDATA2LSB ||
      header.machine != EM_X86_64) {
    throw FatalError(name_ + ": not built for x86-64");
  }
  Require(header.sections_offset != 0 && header.section_size == sizeof(SectionHeader),
          "it has no section headers");
  // A count too large for the file header is kept in the first section header.
  const SectionHeader& first = Array<SectionHeader>(bytes, header.sections_offset, 1)[0];
  sections_ = Array<SectionHeader>(bytes, header.sections_offset,
                                   header.section_count ? header.section_count : first.size);
}

const SectionHeader& ElfReader::SectionAt(uint64_t index) const {
  Require(index < sections_.size(), "a section index is out of range");
  return sections_[index];
}

std::string_view ElfReader::SectionNames() const {
  const uint32_t index = header().names_section;
  return StringTable(index == SHN_XINDEX ? SectionAt(0).link : index);
}

std::string_view ElfReader::Contents(const SectionHeader& section) const {
  if (section.type == SHT_NOBITS) return {};
  Require(section.offset <= bytes_.size() && section.size <= bytes_.size() - section.offset,
          "a section lies past the end of the file");
  return bytes_.substr(section.offset, section.size);
}

std::string_view ElfReader::StringTable(uint32_t section) const {
  const std::string_view table = Contents(SectionAt(section));
  Require(table.ends_with('\0'), "a string table is not terminated");
  return table;
}

std::string_view ElfReader::String(std::string_view table, uint64_t offset) const {
  Require(offset < table.size(), "a name lies outside its string table");
  return table.data() + offset;
}

void ElfReader::Refuse(const char* fault) const {
  throw FatalError(absl::StrCat(name_, ": malformed ELF file: ", fault));
}

uint32_t GnuHash(std::string_view name) {
  uint32_t hash = 5381;
  for (const unsigned char byte : name) hash = hash * 33 + byte;
  return hash;
}

uint32_t SysvHash(std::string_view name) {
  uint32_t hash = 0;
  for (const unsigned char byte : name) {
    hash = (hash << 4) + byte;
    hash = (hash ^ ((hash & 0xf0000000) >> 24)) & 0x0fffffff;
  }
  return hash;
}

}  // namespace huecc::linker
