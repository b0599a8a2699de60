#include "linker/output/write.h"

#include <absl/strings/str_format.h>

#include <algorithm>

#include "linker/output/string_table.h"
#include "linker/sections/output_sections.h"
#include "support/bits.h"
#include "support/errors.h"
#include "support/parallel.h"

namespace huecc::linker {
namespace {

constexpr uint64_t kLargestFile = uint64_t{1} << 32;
constexpr uint32_t kBuildIdSize = 20;
constexpr uint64_t kBytesPerThread = 1 << 20;

unsigned ThreadsFor(const Context& context, const Image& image) {
  return std::min<uint64_t>(context.options.thread_count,
                            image.bytes().size() / kBytesPerThread + 1);
}

void AppendSectionNames(Context& context) {
  constexpr std::string_view kOwnName = ".shstrtab";
  StringTable names;
  for (OutputSection& output : context.outputs) output.header.name = names.Add(output.name);
  const uint32_t own_name = names.Add(kOwnName);
  const OutputId table =
      AppendOutput(context, {.name = kOwnName, .type = SHT_STRTAB}, std::move(names.bytes));
  context.outputs[table].header.name = own_name;
  if (IndexInFile(table) >= SHN_LORESERVE) throw FatalError("the output has too many sections");
}

// Places the sections that layout has not, and returns where they end.
uint64_t AssignFileOffsets(Context& context, const Layout& layout) {
  uint64_t end = std::max(layout.data_end - layout.base, sizeof(FileHeader));
  for (OutputSection& output : context.outputs) {
    SectionHeader& header = output.header;
    if ((header.flags & SHF_ALLOC) && !context.relocatable()) continue;
    header.offset = end = AlignUp(end, header.alignment);
    if (header.type != SHT_NOBITS) end += header.size;
  }
  return end;
}

FileHeader MakeFileHeader(const Context& context, const Layout& layout, uint64_t entry,
                          uint64_t sections_offset) {
  // Tools take indirect functions and unique symbols for what they are only in a GNU file.
  const bool gnu = std::ranges::any_of(context.symbols, [](const Symbol& symbol) {
    return symbol.type == STT_GNU_IFUNC || symbol.binding == STB_GNU_UNIQUE;
  });
  const uint8_t abi = gnu ? ELFOSABI_GNU : ELFOSABI_NONE;
  uint16_t type = context.position_independent() ? ET_DYN : ET_EXEC;
  if (context.relocatable()) type = ET_REL;
  const auto section_count = static_cast<uint16_t>(context.outputs.size() + 1);
  const bool segments = !layout.segments.empty();
  return {.identity = {ELFMAG0, 'E', 'L', 'F', ELFCLASS64, ELFDATA2LSB, EV_CURRENT, abi},
          .type = type,
          .machine = EM_X86_64,
          .version = EV_CURRENT,
          .entry = entry,
          .segments_offset = segments ? sizeof(FileHeader) : 0,
          .sections_offset = sections_offset,
          .header_size = sizeof(FileHeader),
          .segment_size = static_cast<uint16_t>(segments ? sizeof(SegmentHeader) : 0),
          .segment_count = static_cast<uint16_t>(layout.segments.size()),
          .section_size = sizeof(SectionHeader),
          .section_count = section_count,
          .names_section = static_cast<uint16_t>(section_count - 1)};
}

// The pieces of .init and .fini run one into the next, so gaps in code must be no-ops.
void FillGaps(const Context& context, const OutputSection& output, char* image) {
  if (!(output.header.flags & SHF_EXECINSTR) || output.header.type == SHT_NOBITS) return;
  char* const start = image + output.header.offset;
  uint64_t end = 0;
  for (const SectionId id : output.members) {
    const Section& section = context.sections[id];
    std::fill(start + end, start + section.offset, '\x90');
    end = section.offset + section.size;
  }
}

// Each section is relocated at once, while its copy is in the cache.
void CopySections(const Context& context, Image& image, const Relocate& relocate) {
  ParallelFor(context.sections.size(), ThreadsFor(context, image), [&](size_t index) {
    const Section& section = context.sections[SectionId(index)];
    if (!section.output || section.contents.empty()) return;
    char* const bytes = image.data() + context.FileOffsetOf(section);
    section.contents.copy(bytes, section.contents.size());
    relocate(SectionId(index), bytes);
  });
}

}  // namespace

Image WriteImage(Context& context, const Layout& layout, uint64_t entry, const Relocate& relocate) {
  AppendSectionNames(context);
  const uint64_t sections_offset = AlignUp(AssignFileOffsets(context, layout), 8);
  if (sections_offset > kLargestFile) throw FatalError("the output would be larger than 4 GiB");
  Image image(sections_offset + (context.outputs.size() + 1) * sizeof(SectionHeader));
  Store(image.data(), MakeFileHeader(context, layout, entry, sections_offset));
  for (size_t i = 0; i < layout.segments.size(); ++i)
    Store(image.data() + sizeof(FileHeader) + i * sizeof(SegmentHeader), layout.segments[i]);
  for (const OutputId id : context.outputs.ids()) {
    FillGaps(context, context.outputs[id], image.data());
    Store(image.data() + sections_offset + IndexInFile(id) * sizeof(SectionHeader),
          context.outputs[id].header);
  }
  CopySections(context, image, relocate);
  return image;
}

SectionId AddBuildId(Context& context) {
  std::string note;
  Append(note, Elf64_Nhdr{sizeof ELF_NOTE_GNU, kBuildIdSize, NT_GNU_BUILD_ID});
  Append(note, ELF_NOTE_GNU);
  note.append(kBuildIdSize, '\0');
  const SectionId section = context.sections.Add(
      {.name = ".note.gnu.build-id", .type = SHT_NOTE, .flags = SHF_ALLOC, .alignment = 4});
  context.SetContents(section, std::move(note));
  return section;
}

// The ID only has to tell builds apart, so a fast hash will do. It is widened by hashing again.
void FillBuildId(const Context& context, SectionId note, Image& image) {
  const std::hash<std::string_view> hash;
  const size_t chunk_count = image.bytes().size() / kBytesPerThread + 1;
  std::string digest(chunk_count * sizeof(size_t), '\0');
  ParallelFor(chunk_count, ThreadsFor(context, image), [&](size_t chunk) {
    Store(&digest[chunk * sizeof(size_t)],
          hash(image.bytes().substr(chunk * kBytesPerThread, kBytesPerThread)));
  });
  for (size_t size = 0; size < kBuildIdSize; size += sizeof(size_t)) Append(digest, hash(digest));
  const Section& section = context.sections[note];
  digest.copy(image.data() + context.FileOffsetOf(section) + section.size - kBuildIdSize,
              kBuildIdSize, digest.size() - kBuildIdSize);
}

std::string WriteMap(const Context& context) {
  IdVector<SectionId, std::vector<const Symbol*>> symbols(context.sections.size());
  for (const SymbolId id : context.globals) {
    const Symbol& symbol = context.symbols[id];
    if (symbol.section) symbols[symbol.section].push_back(&symbol);
  }
  std::string map = "         address       size  section, input, symbol\n";
  const auto line = [&](uint64_t address, uint64_t size, const std::string& text) {
    absl::StrAppendFormat(&map, "%16x %10x  %s\n", address, size, text);
  };
  for (const OutputSection& output : context.outputs) {
    line(output.header.address, output.header.size, std::string(output.name));
    for (const SectionId id : output.members) {
      const Section& section = context.sections[id];
      const std::string file = section.object ? context.objects[section.object].name : "<linker>";
      line(section.address, section.size, Join({"  ", file, " (", section.name, ")"}));
      std::ranges::stable_sort(symbols[id], {}, &Symbol::value);
      for (const Symbol* symbol : symbols[id])
        line(context.AddressOf(*symbol), symbol->size, Join({"    ", symbol->name}));
    }
  }
  return map;
}

}  // namespace huecc::linker
