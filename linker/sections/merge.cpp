#include "linker/sections/merge.h"

#include <algorithm>

#include "linker/sections/output_sections.h"
#include "support/bits.h"
#include "support/errors.h"

namespace huecc::linker {
namespace {

constexpr uint64_t kLargestPieceAlignment = 64;

struct Pool {
  SectionId section;
  std::string contents;
  absl::flat_hash_map<std::string_view, uint32_t> offsets;
};

bool CanMerge(const Section& section) {
  return section.live && (section.flags & SHF_MERGE) && !(section.flags & (SHF_WRITE | SHF_TLS)) &&
         section.relocations.empty() && !section.contents.empty() && section.size <= UINT32_MAX &&
         section.entry_size != 0 && section.size % section.entry_size == 0 &&
         section.alignment <= kLargestPieceAlignment;
}

// The size of the first piece of `rest`: a string with its terminator, or a constant.
size_t PieceSize(const Section& section, std::string_view rest) {
  const size_t width = section.entry_size;
  if (!(section.flags & SHF_STRINGS)) return width;
  if (width == 1) return std::min(rest.find('\0'), rest.size() - 1) + 1;
  size_t size = width;
  while (size < rest.size() &&
         rest.substr(size - width, width).find_first_not_of('\0') != std::string_view::npos) {
    size += width;
  }
  return size;
}

Pool& PoolFor(Context& context, std::vector<Pool>& pools, const Section& section) {
  Section wanted{.name = OutputNameOf(section.name),
                 .flags = section.flags & ~uint64_t{SHF_GROUP},
                 .alignment = section.alignment,
                 .entry_size = section.entry_size};
  for (Pool& pool : pools) {
    const Section& other = context.sections[pool.section];
    if (other.name == wanted.name && other.flags == wanted.flags &&
        other.alignment == wanted.alignment && other.entry_size == wanted.entry_size) {
      return pool;
    }
  }
  return pools.emplace_back(Pool{context.sections.Add(std::move(wanted))});
}

void Merge(Section& section, Pool& pool) {
  section.pool = pool.section;
  for (uint32_t offset = 0; offset < section.size;) {
    const std::string_view rest = section.contents.substr(offset);
    const std::string_view piece = rest.substr(0, PieceSize(section, rest));
    const uint64_t end = AlignUp(pool.contents.size(), section.alignment);
    if (end > UINT32_MAX) throw FatalError(Join({section.name, " is larger than 4 GiB"}));
    const auto [entry, added] = pool.offsets.try_emplace(piece, end);
    if (added) {
      pool.contents.resize(end);
      pool.contents += piece;
    }
    section.pieces.push_back({offset, entry->second});
    offset += piece.size();
  }
}

}  // namespace

void MergeSections(Context& context) {
  std::vector<Pool> pools;
  for (const SectionId id : context.sections.ids()) {
    if (!CanMerge(context.sections[id])) continue;
    Pool& pool = PoolFor(context, pools, context.sections[id]);
    Merge(context.sections[id], pool);
  }
  for (Pool& pool : pools) context.SetContents(pool.section, std::move(pool.contents));
}

}  // namespace huecc::linker
