#include "linker/sections/eh_frame.h"

#include <algorithm>

#include "linker/output/layout.h"
#include "support/errors.h"

namespace huecc::linker {
namespace {

constexpr uint32_t kCieDistanceField = 4;  // counted back from the field itself
constexpr uint32_t kFunctionField = 8;

// Pointer encodings, from the Linux Standard Base.
constexpr char kUnsigned4 = 0x03;
constexpr char kSigned4 = 0x0b;
constexpr char kPcRelative = 0x10;
constexpr char kHeaderRelative = 0x30;

[[noreturn]] void Refuse(const Context& context, const Section& section) {
  throw FatalError(context.objects[section.object].name +
                   ": malformed ELF file: .eh_frame is damaged");
}

void SetRelocations(Context& context, Section& section, std::span<const Relocation> relocations) {
  const std::string_view bytes =
      context.Keep({reinterpret_cast<const char*>(relocations.data()), relocations.size_bytes()});
  section.relocations = {reinterpret_cast<const Relocation*>(bytes.data()), relocations.size()};
}

void SortRelocations(Context& context, Section& section) {
  const auto offset = [](const Relocation& relocation) { return relocation.offset; };
  if (std::ranges::is_sorted(section.relocations, {}, offset)) return;
  std::vector<Relocation> sorted(section.relocations.begin(), section.relocations.end());
  std::ranges::stable_sort(sorted, {}, offset);
  SetRelocations(context, section, sorted);
}

bool DescribesLiveCode(const Context& context, const Section& section, const FrameRecord& fde) {
  if (fde.relocations.empty() || fde.relocations[0].offset != fde.offset + kFunctionField)
    return false;
  const Symbol& function = context.symbols[context.TargetOf(section, fde.relocations[0])];
  return function.section && function.object == section.object &&
         context.sections[function.section].live;
}

void Prune(Context& context, SectionId id, std::vector<FunctionFrame>& frames) {
  Section& section = context.sections[id];
  std::string contents;
  std::vector<Relocation> relocations;
  absl::flat_hash_map<uint32_t, uint32_t> moved_cies;
  for (const FrameRecord& record : SplitEhFrame(context, section)) {
    if (!record.is_cie() && !DescribesLiveCode(context, section, record)) continue;
    const uint32_t offset = contents.size();
    contents += section.contents.substr(record.offset, record.size);
    for (const Relocation& relocation : record.relocations)
      relocations.emplace_back(relocation).offset -= record.offset - offset;
    if (record.is_cie()) {
      moved_cies[record.offset] = offset;
      continue;
    }
    const auto cie = moved_cies.find(record.offset + kCieDistanceField - record.cie_distance);
    if (cie == moved_cies.end()) Refuse(context, section);
    Store<uint32_t>(&contents[offset + kCieDistanceField],
                    offset + kCieDistanceField - cie->second);
    const Relocation& function = record.relocations[0];
    frames.push_back({id, offset, context.TargetOf(section, function), function.addend});
  }
  // Padding between sections would read as the end of the table.
  section.alignment = 1;
  section.flags &= ~uint64_t{SHF_WRITE};
  if (contents.size() == section.size) return;
  context.SetContents(id, std::move(contents));
  SetRelocations(context, section, relocations);
}

}  // namespace

std::vector<FrameRecord> SplitEhFrame(Context& context, Section& section) {
  SortRelocations(context, section);
  std::vector<FrameRecord> records;
  auto next = section.relocations.begin();
  for (std::string_view rest = section.contents; !rest.empty();) {
    if (rest.size() < 4) Refuse(context, section);
    const uint64_t size = uint64_t{4} + Load<uint32_t>(rest, 0);
    const uint32_t offset = section.contents.size() - rest.size();
    if (size > rest.size() || (size > 4 && size < kFunctionField)) Refuse(context, section);
    const auto first = next;
    while (next != section.relocations.end() && next->offset < offset + size) ++next;
    if (size > 4) {  // an empty record ends a table, and the output gets one of its own
      records.push_back({offset,
                         static_cast<uint32_t>(size),
                         Load<uint32_t>(rest, kCieDistanceField),
                         {first, next}});
    }
    rest.remove_prefix(size);
  }
  return records;
}

std::vector<FunctionFrame> PruneEhFrames(Context& context) {
  std::vector<FunctionFrame> frames;
  for (const SectionId id : context.sections.ids()) {
    if (IsEhFrame(context.sections[id])) Prune(context, id, frames);
  }
  return frames;
}

std::string BuildEhFrameHeader(const Context& context, SectionId header,
                               std::span<const FunctionFrame> frames) {
  const uint64_t base = context.sections[header].address;
  std::vector<std::array<int32_t, 2>> table;
  table.reserve(frames.size());
  for (const FunctionFrame& frame : frames) {
    const uint64_t function = context.AddressOf(context.symbols[frame.function], frame.addend);
    const uint64_t fde = context.sections[frame.section].address + frame.offset;
    table.push_back({static_cast<int32_t>(function - base), static_cast<int32_t>(fde - base)});
  }
  std::ranges::sort(table);
  std::string contents = {1, kPcRelative | kSigned4, kUnsigned4, kHeaderRelative | kSigned4};
  Append<int32_t>(contents, FindOutput(context, ".eh_frame")->address - base - contents.size());
  Append<uint32_t>(contents, table.size());
  for (const auto& entry : table) Append(contents, entry);
  return contents;
}

}  // namespace huecc::linker
