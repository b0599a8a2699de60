// The records of an ELF file, and bounds-checked views of them. The constants come from <elf.h>.
// The records are packed so that they can be read in place: an archive aligns its members to 2.
#pragma once

#include <elf.h>

#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>

namespace huecc::linker {

struct [[gnu::packed]] FileHeader {
  unsigned char identity[EI_NIDENT];
  uint16_t type, machine;
  uint32_t version;
  uint64_t entry, segments_offset, sections_offset;
  uint32_t flags;
  uint16_t header_size, segment_size, segment_count, section_size, section_count, names_section;
};

struct [[gnu::packed]] SegmentHeader {
  uint32_t type, flags;
  uint64_t offset, address, physical_address, file_size, memory_size, alignment;
};

struct [[gnu::packed]] SectionHeader {
  uint32_t name, type;
  uint64_t flags, address, offset, size;
  uint32_t link, info;
  uint64_t alignment, entry_size;
};

struct [[gnu::packed]] ElfSymbol {
  uint8_t binding() const { return ELF64_ST_BIND(info); }
  uint8_t type() const { return ELF64_ST_TYPE(info); }
  uint8_t visibility() const { return ELF64_ST_VISIBILITY(other); }

  uint32_t name;
  uint8_t info, other;
  uint16_t section;
  uint64_t value, size;
};

struct [[gnu::packed]] Relocation {
  uint64_t offset;
  uint32_t type, symbol;
  int64_t addend;
};

struct [[gnu::packed]] DynamicEntry {
  int64_t tag;
  uint64_t value;
};

// An element of an array of integers that may be misaligned.
template <typename T>
struct [[gnu::packed]] Unaligned {
  T value;
};

template <typename T>
T Load(std::string_view bytes, size_t offset) {
  T value;
  std::memcpy(&value, &bytes[offset], sizeof value);
  return value;
}

template <typename T>
void Store(char* bytes, const T& value) {
  std::memcpy(bytes, &value, sizeof value);
}

template <typename T>
void Append(std::string& bytes, const T& value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

// The bytes of an input file. Every access is checked, and a bad one is a FatalError.
class ElfReader {
 public:
  // Checks the file header and finds the section headers.
  ElfReader(std::string name, std::string_view bytes);

  const std::string& name() const { return name_; }
  uint16_t type() const { return header().type; }
  std::span<const SectionHeader> sections() const { return sections_; }
  const SectionHeader& SectionAt(uint64_t index) const;
  std::string_view SectionNames() const;
  std::string_view Contents(const SectionHeader& section) const;
  std::string_view StringTable(uint32_t section) const;
  std::string_view String(std::string_view table, uint64_t offset) const;

  template <typename T>
  std::span<const T> Table(const SectionHeader& section) const {
    const std::string_view contents = Contents(section);
    return Array<T>(contents, 0, contents.size() / sizeof(T));
  }

  template <typename T>
  std::span<const T> Array(std::string_view bytes, uint64_t offset, uint64_t count) const {
    static_assert(alignof(T) == 1);
    Require(offset <= bytes.size() && count <= (bytes.size() - offset) / sizeof(T),
            "a table is cut short");
    return {reinterpret_cast<const T*>(bytes.data() + offset), count};
  }

  void Require(bool condition, const char* fault) const {
    if (!condition) [[unlikely]]
      Refuse(fault);
  }

 private:
  const FileHeader& header() const { return Array<FileHeader>(bytes_, 0, 1)[0]; }
  [[noreturn]] void Refuse(const char* fault) const;

  std::string name_;
  std::string_view bytes_;
  std::span<const SectionHeader> sections_;
};

// The hash functions of .gnu.hash and of .hash.
uint32_t GnuHash(std::string_view name);
uint32_t SysvHash(std::string_view name);

struct [[gnu::packed]] GnuHashHeader {
  uint32_t bucket_count, first_symbol, bloom_size, bloom_shift;
};

// The two bits that a name sets in its word of the Bloom filter of .gnu.hash.
constexpr uint64_t BloomBits(uint32_t hash, uint32_t shift) {
  return uint64_t{1} << (hash % 64) | uint64_t{1} << ((hash >> (shift % 32)) % 64);
}

// Marks an entry of .gnu.version as not the default version of its name.
constexpr uint16_t kHiddenVersion = 0x8000;

}  // namespace huecc::linker
