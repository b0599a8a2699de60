#include "linker/input/shared_library.h"

#include <algorithm>
#include <utility>

#include "support/errors.h"

namespace huecc::linker {

using Word = Unaligned<uint32_t>;

SharedLibrary::SharedLibrary(ElfReader reader, std::string default_soname)
    : reader_(std::move(reader)), soname_(std::move(default_soname)) {
  std::string_view sysv_hash;
  for (const SectionHeader& section : reader_.sections()) {
    switch (section.type) {
      case SHT_DYNSYM:
        symbols_ = reader_.Table<ElfSymbol>(section);
        names_ = reader_.StringTable(section.link);
        break;
      case SHT_DYNAMIC: ReadDynamicSection(section); break;
      case SHT_GNU_HASH: ReadGnuHash(reader_.Contents(section)); break;
      case SHT_HASH: sysv_hash = reader_.Contents(section); break;
      case SHT_GNU_versym: versions_ = reader_.Table<Unaligned<uint16_t>>(section); break;
      case SHT_GNU_verdef: ReadVersionNames(section); break;
    }
  }
  if (bloom_.empty()) ReadSysvHash(sysv_hash);
  reader_.Require(!buckets_.empty(), "its hash table is empty");
  reader_.Require(versions_.empty() || versions_.size() == symbols_.size(),
                  "its version table has the wrong size");
}

void SharedLibrary::ReadDynamicSection(const SectionHeader& section) {
  const std::string_view strings = reader_.StringTable(section.link);
  for (const DynamicEntry& entry : reader_.Table<DynamicEntry>(section)) {
    if (entry.tag == DT_SONAME) soname_ = reader_.String(strings, entry.value);
    if (entry.tag == DT_NEEDED) dependencies_.push_back(reader_.String(strings, entry.value));
    if (entry.tag == DT_FLAGS_1 && (entry.value & DF_1_PIE))
      throw FatalError(path() + ": an executable cannot be an input of a link");
  }
}

void SharedLibrary::ReadGnuHash(std::string_view contents) {
  hash_header_ = reader_.Array<GnuHashHeader>(contents, 0, 1)[0];
  uint64_t offset = sizeof hash_header_;
  bloom_ = reader_.Array<Unaligned<uint64_t>>(contents, offset, hash_header_.bloom_size);
  offset += bloom_.size_bytes();
  buckets_ = reader_.Array<Word>(contents, offset, hash_header_.bucket_count);
  offset += buckets_.size_bytes();
  chains_ = reader_.Array<Word>(contents, offset, (contents.size() - offset) / sizeof(Word));
}

void SharedLibrary::ReadSysvHash(std::string_view contents) {
  reader_.Require(!contents.empty(), "it has no hash table");
  const auto counts = reader_.Array<Word>(contents, 0, 2);
  buckets_ = reader_.Array<Word>(contents, counts.size_bytes(), counts[0].value);
  chains_ =
      reader_.Array<Word>(contents, counts.size_bytes() + buckets_.size_bytes(), counts[1].value);
}

void SharedLibrary::ReadVersionNames(const SectionHeader& section) {
  const std::string_view contents = reader_.Contents(section);
  const std::string_view strings = reader_.StringTable(section.link);
  for (uint64_t offset = 0;;) {
    const Elf64_Verdef version =
        reader_.Array<Unaligned<Elf64_Verdef>>(contents, offset, 1)[0].value;
    const uint32_t name = reader_.Array<Word>(contents, offset + version.vd_aux, 1)[0].value;
    if (version.vd_ndx >= version_names_.size()) version_names_.resize(version.vd_ndx + 1);
    if (version.vd_ndx > VER_NDX_GLOBAL)
      version_names_[version.vd_ndx] = reader_.String(strings, name);
    if (version.vd_next == 0) return;
    offset += version.vd_next;
  }
}

bool SharedLibrary::DependsOn(std::string_view soname) const {
  return std::ranges::contains(dependencies_, soname);
}

uint32_t SharedLibrary::Find(std::string_view name, uint32_t gnu_hash,
                             std::string_view version) const {
  if (bloom_.empty()) return FindInSysvHash(name, version);
  const uint64_t bits = BloomBits(gnu_hash, hash_header_.bloom_shift);
  if ((bloom_[gnu_hash / 64 % bloom_.size()].value & bits) != bits) return 0;
  uint32_t index = buckets_[gnu_hash % buckets_.size()].value;
  if (index == 0) return 0;
  // A chain holds the hashes of consecutive symbols. The lowest bit marks the last.
  for (;; ++index) {
    const uint32_t link = index - hash_header_.first_symbol;
    reader_.Require(link < chains_.size(), "a hash chain is out of range");
    if ((chains_[link].value | 1) == (gnu_hash | 1) && Defines(index, name, version)) return index;
    if (chains_[link].value & 1) return 0;
  }
}

uint32_t SharedLibrary::FindInSysvHash(std::string_view name, std::string_view version) const {
  uint32_t index = buckets_[SysvHash(name) % buckets_.size()].value;
  for (size_t steps = 0; index != 0 && !Defines(index, name, version); ++steps) {
    reader_.Require(index < chains_.size() && steps < chains_.size(), "a hash chain has no end");
    index = chains_[index].value;
  }
  return index;
}

bool SharedLibrary::Defines(uint32_t index, std::string_view name, std::string_view version) const {
  reader_.Require(index < symbols_.size(), "a symbol index is out of range");
  if (symbols_[index].section == SHN_UNDEF || NameOf(index) != name) return false;
  return version.empty() ? IsDefaultVersion(index) : VersionOf(index) == version;
}

bool SharedLibrary::IsDefaultVersion(uint32_t index) const {
  return versions_.empty() || !(versions_[index].value & kHiddenVersion);
}

std::string_view SharedLibrary::NameOf(uint32_t index) const {
  return reader_.String(names_, symbols_[index].name);
}

std::string_view SharedLibrary::VersionOf(uint32_t index) const {
  const uint32_t version = versions_.empty() ? 0 : versions_[index].value & ~kHiddenVersion;
  return version < version_names_.size() ? version_names_[version] : std::string_view();
}

const SectionHeader& SharedLibrary::SectionOf(uint32_t index) const {
  return reader_.SectionAt(symbols_[index].section);
}

std::vector<uint32_t> SharedLibrary::UndefinedSymbols() const {
  // .gnu.hash leaves out the undefined symbols, which therefore come first.
  size_t end = symbols_.size();
  if (!bloom_.empty() && !chains_.empty()) end = std::min<size_t>(end, hash_header_.first_symbol);
  std::vector<uint32_t> undefined;
  for (uint32_t index = 1; index < end; ++index) {
    if (symbols_[index].section == SHN_UNDEF) undefined.push_back(index);
  }
  return undefined;
}

std::vector<uint32_t> SharedLibrary::AliasesOf(uint32_t index) const {
  std::vector<uint32_t> aliases;
  for (uint32_t other = 1; other < symbols_.size(); ++other) {
    if (symbols_[other].value == symbols_[index].value &&
        symbols_[other].section == symbols_[index].section && IsDefaultVersion(other)) {
      aliases.push_back(other);
    }
  }
  return aliases;
}

}  // namespace huecc::linker
