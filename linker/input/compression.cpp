#include "linker/input/compression.h"

#include <zlib.h>

namespace huecc::linker {
namespace {

constexpr uint64_t kHighestRatio = 1032;  // that zlib can reach

struct [[gnu::packed]] CompressionHeader {
  uint32_t type, reserved;
  uint64_t size, alignment;
};

const CompressionHeader& CompressionOf(const ElfReader& reader, const SectionHeader& header) {
  return reader.Array<CompressionHeader>(reader.Contents(header), 0, 1)[0];
}

}  // namespace

bool HasUnknownCompression(const ElfReader& reader, const SectionHeader& header) {
  return (header.flags & SHF_COMPRESSED) && CompressionOf(reader, header).type != ELFCOMPRESS_ZLIB;
}

void Decompress(Context& context, const ElfReader& reader, const SectionHeader& header,
                Section& section) {
  constexpr const char* kDamaged = "a compressed section is damaged";
  const CompressionHeader& compression = CompressionOf(reader, header);
  const std::string_view packed = section.contents.substr(sizeof compression);
  reader.Require(compression.size <= kHighestRatio * packed.size(), kDamaged);
  std::string plain(compression.size, '\0');
  uLongf size = plain.size();
  const int status = uncompress(reinterpret_cast<Bytef*>(plain.data()), &size,
                                reinterpret_cast<const Bytef*>(packed.data()), packed.size());
  reader.Require(status == Z_OK && size == plain.size(), kDamaged);
  section.flags &= ~uint64_t{SHF_COMPRESSED};
  section.alignment = compression.alignment;
  section.size = size;
  section.contents = context.Keep(std::move(plain));
}

}  // namespace huecc::linker
