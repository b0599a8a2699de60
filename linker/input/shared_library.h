// A shared library as an input. Its symbols are looked up in its own hash table, as the dynamic
// loader does: reading all of libc's would take longer than the rest of a small link.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "linker/elf_format.h"

namespace huecc::linker {

class SharedLibrary {
 public:
  // `default_soname` is what the output asks the loader for if the library has no DT_SONAME.
  SharedLibrary(ElfReader reader, std::string default_soname);

  const std::string& path() const { return reader_.name(); }
  const std::string& soname() const { return soname_; }
  bool DependsOn(std::string_view soname) const;

  // The index of the definition of `name`, or 0. An empty `version` finds the default one.
  uint32_t Find(std::string_view name, uint32_t gnu_hash, std::string_view version = {}) const;
  const ElfSymbol& symbol(uint32_t index) const { return symbols_[index]; }
  std::string_view NameOf(uint32_t index) const;
  std::string_view VersionOf(uint32_t index) const;  // empty if it has none
  const SectionHeader& SectionOf(uint32_t index) const;

  std::vector<uint32_t> UndefinedSymbols() const;
  // The variables at the same address as `index`, itself included: `environ` and `__environ`.
  std::vector<uint32_t> AliasesOf(uint32_t index) const;

  uint32_t position = 0;  // on the command line
  bool needed = false;    // the output gets a DT_NEEDED for it
  bool loaded = false;    // at run time: it is needed, or a library that is loaded names it

 private:
  void ReadDynamicSection(const SectionHeader& section);
  void ReadGnuHash(std::string_view contents);
  void ReadSysvHash(std::string_view contents);
  void ReadVersionNames(const SectionHeader& section);
  uint32_t FindInSysvHash(std::string_view name, std::string_view version) const;
  bool Defines(uint32_t index, std::string_view name, std::string_view version) const;
  bool IsDefaultVersion(uint32_t index) const;

  ElfReader reader_;
  std::string soname_;
  std::vector<std::string_view> dependencies_;
  std::span<const ElfSymbol> symbols_;
  std::string_view names_;
  std::span<const Unaligned<uint16_t>> versions_;
  std::vector<std::string_view> version_names_;

  // Of .gnu.hash if there is a Bloom filter, and of .hash otherwise.
  GnuHashHeader hash_header_{};
  std::span<const Unaligned<uint64_t>> bloom_;
  std::span<const Unaligned<uint32_t>> buckets_;
  std::span<const Unaligned<uint32_t>> chains_;
};

}  // namespace huecc::linker
