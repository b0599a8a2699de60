// The special sections of the ELF specification and the psABI.
#include "codegen/object/section.h"

namespace huecc::codegen {
namespace {

struct SpecialSection {
  std::string_view name;
  uint32_t type;
  uint32_t flags;
};

constexpr uint32_t kCode = SHF_ALLOC | SHF_EXECINSTR;
constexpr uint32_t kWritable = SHF_ALLOC | SHF_WRITE;

// Each also stands for the names that continue it after a dot. The first match counts.
constexpr SpecialSection kSpecialSections[] = {
    {".text", SHT_PROGBITS, kCode},
    {".rodata", SHT_PROGBITS, SHF_ALLOC},
    {".data", SHT_PROGBITS, kWritable},
    {".bss", SHT_NOBITS, kWritable},
    {".tdata", SHT_PROGBITS, kWritable | SHF_TLS},
    {".tbss", SHT_NOBITS, kWritable | SHF_TLS},
    {".eh_frame", SHT_PROGBITS, SHF_ALLOC},
    {".gcc_except_table", SHT_PROGBITS, SHF_ALLOC},
    {".init", SHT_PROGBITS, kCode},
    {".fini", SHT_PROGBITS, kCode},
    {".init_array", SHT_INIT_ARRAY, kWritable},
    {".fini_array", SHT_FINI_ARRAY, kWritable},
    {".preinit_array", SHT_PREINIT_ARRAY, kWritable},
    {".ctors", SHT_PROGBITS, kWritable},
    {".dtors", SHT_PROGBITS, kWritable},
    {".note.GNU-stack", SHT_PROGBITS, 0},
    {".note", SHT_NOTE, 0},
};

}  // namespace

constexpr SectionWord kSectionFlagLetters[] = {
    {"a", SHF_ALLOC}, {"w", SHF_WRITE},   {"x", SHF_EXECINSTR},
    {"M", SHF_MERGE}, {"S", SHF_STRINGS}, {"T", SHF_TLS},
    {"G", SHF_GROUP}, {"e", SHF_EXCLUDE}, {"R", SHF_GNU_RETAIN},
};

constexpr SectionWord kSectionTypeNames[] = {
    {"progbits", SHT_PROGBITS},
    {"nobits", SHT_NOBITS},
    {"note", SHT_NOTE},
    {"init_array", SHT_INIT_ARRAY},
    {"fini_array", SHT_FINI_ARRAY},
    {"preinit_array", SHT_PREINIT_ARRAY},
    {"unwind", SHT_X86_64_UNWIND},
};

Section Section::Named(std::string_view name) {
  for (const SpecialSection& special : kSpecialSections) {
    if (!name.starts_with(special.name)) continue;
    if (name.size() == special.name.size() || name[special.name.size()] == '.')
      return {std::string(name), special.type, special.flags};
  }
  return {std::string(name), SHT_PROGBITS, 0};
}

Section Section::Mergeable(std::string_view name, unsigned entry_size, bool holds_strings) {
  Section section = Named(name);
  section.flags |= SHF_MERGE | (holds_strings ? SHF_STRINGS : 0);
  section.entry_size = entry_size;
  return section;
}

Section Section::ForConstants(unsigned size) {
  return Mergeable(".rodata.cst" + std::to_string(size), size, /*holds_strings=*/false);
}

}  // namespace huecc::codegen
