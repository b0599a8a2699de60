#pragma once

#include <elf.h>

#include <cstdint>
#include <string>
#include <string_view>

namespace huecc::codegen {

// What an ELF section is called and what it is for. Type and flags are SHT_ and SHF_ values.
struct Section {
  // With the type and flags that the name implies: `.bss.x` holds no bytes, `.text.f` is code.
  static Section Named(std::string_view name);
  // For `entry_size`-byte constants, or strings of such characters, that the linker may merge.
  static Section Mergeable(std::string_view name, unsigned entry_size, bool holds_strings);
  static Section ForConstants(unsigned size);

  bool is_code() const { return flags & SHF_EXECINSTR; }
  bool has_bytes() const { return type != SHT_NOBITS; }
  // Sections with equal keys are one.
  std::string key() const { return group.empty() ? name : name + '\0' + group; }

  std::string name;
  uint32_t type = 0;
  uint32_t flags = 0;
  uint32_t entry_size = 0;
  std::string group;        // the signature of its COMDAT group, if any
  uint32_t subsection = 0;  // each is gathered apart, and they follow in the order of first use
};

// How the flags and the type are spelled in a .section directive.
struct SectionWord {
  std::string_view text;
  uint32_t value;
};
extern const SectionWord kSectionFlagLetters[9];
extern const SectionWord kSectionTypeNames[7];

}  // namespace huecc::codegen
