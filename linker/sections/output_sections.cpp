#include "linker/sections/output_sections.h"

#include <algorithm>
#include <charconv>

#include "support/bits.h"
#include "support/errors.h"

namespace huecc::linker {
namespace {

constexpr uint64_t kPlacementFlags = SHF_ALLOC | SHF_WRITE | SHF_EXECINSTR | SHF_TLS;
constexpr uint64_t kMergeFlags = SHF_MERGE | SHF_STRINGS;
constexpr uint64_t kLargestOutput = uint64_t{1} << 44;

bool InFamily(std::string_view name, std::string_view family) {
  return name.starts_with(family) && (name.size() == family.size() || name[family.size()] == '.');
}

// Constructors run by the number in ".init_array.N", and those without one last.
int PriorityOf(std::string_view name) {
  constexpr int kLast = 65536;
  int number = kLast;
  const std::string_view digits = name.substr(name.rfind('.') + 1);
  std::from_chars(digits.data(), digits.data() + digits.size(), number);
  const bool reversed = InFamily(name, ".ctors") || InFamily(name, ".dtors");
  return reversed && number >= 0 && number < kLast ? kLast - 1 - number : number;
}

// Code that rarely runs is kept apart, so that the rest fills fewer pages and cache lines.
int TemperatureOf(std::string_view name) {
  if (InFamily(name, ".text.unlikely")) return 0;
  return InFamily(name, ".text.startup") || InFamily(name, ".text.exit") ? 1 : 2;
}

void SortMembers(const Context& context, OutputSection& output) {
  const bool array = output.name == ".init_array" || output.name == ".fini_array";
  if (!array && output.name != ".text") return;
  std::ranges::stable_sort(output.members, {}, [&](SectionId id) {
    return (array ? PriorityOf : TemperatureOf)(context.sections[id].name);
  });
}

bool IsRelro(const LinkOptions& options, const OutputSection& output) {
  if (!(output.header.flags & SHF_WRITE)) return false;
  const std::string_view name = output.name;
  return (output.header.flags & SHF_TLS) || output.header.type == SHT_DYNAMIC ||
         name == ".init_array" || name == ".fini_array" || name == ".preinit_array" ||
         name == ".data.rel.ro" || name == ".got" || (name == ".got.plt" && options.bind_now);
}

enum class Rank : uint8_t {
  kInterpreter,
  kNote,
  kLoaderTable,
  kReadOnly,
  kCode,
  kTlsData,
  kTlsZeros,
  kRelro,
  kData,
  kZeros,
  kNotLoaded
};

Rank RankOf(const OutputSection& output) {
  const uint64_t flags = output.header.flags;
  const uint32_t type = output.header.type;
  if (!(flags & SHF_ALLOC)) return Rank::kNotLoaded;
  if (flags & SHF_TLS) return type == SHT_NOBITS ? Rank::kTlsZeros : Rank::kTlsData;
  if (flags & SHF_EXECINSTR) return Rank::kCode;
  if (output.relro) return Rank::kRelro;
  if (flags & SHF_WRITE) return type == SHT_NOBITS ? Rank::kZeros : Rank::kData;
  if (output.name == ".interp") return Rank::kInterpreter;
  if (type == SHT_NOTE) return Rank::kNote;
  return type == SHT_PROGBITS ? Rank::kReadOnly : Rank::kLoaderTable;
}

class Builder {
 public:
  explicit Builder(Context& context) : context_(context) {}

  void Run() {
    for (const ObjectId object : context_.ObjectsInOrder()) {
      for (const SectionId id : context_.objects[object].sections) {
        if (id && context_.sections[id].live && !context_.sections[id].pool) Add(id);
      }
    }
    for (const SectionId id : context_.sections.ids()) {
      if (!context_.sections[id].object && context_.sections[id].size != 0) Add(id);
    }
    if (!context_.relocatable()) Arrange();
    for (OutputSection& output : outputs_) PlaceMembers(context_.outputs.Add(std::move(output)));
  }

 private:
  void Add(SectionId id) {
    const Section& section = context_.sections[id];
    const std::string_view name =
        context_.relocatable() ? section.name : OutputNameOf(section.name);
    const auto [entry, added] = by_name_.try_emplace(name, outputs_.size());
    if (added) {
      outputs_.push_back({name,
                          {.type = section.type,
                           .flags = section.flags & kMergeFlags,
                           .alignment = 1,
                           .entry_size = section.entry_size}});
    }
    SectionHeader& header = outputs_[entry->second].header;
    if (header.entry_size != section.entry_size || ((header.flags ^ section.flags) & kMergeFlags)) {
      header.flags &= ~kMergeFlags;
      header.entry_size = 0;
    }
    if (header.type == SHT_NOBITS) header.type = section.type;
    header.flags |=
        section.flags & (kPlacementFlags | (context_.relocatable() ? SHF_GNU_RETAIN : 0));
    header.alignment = std::max(+header.alignment, section.alignment);
    outputs_[entry->second].members.push_back(id);
  }

  void Arrange() {
    for (OutputSection& output : outputs_) {
      SectionHeader& header = output.header;
      if (header.flags & SHF_TLS) header.flags |= SHF_WRITE;
      if ((header.flags & SHF_WRITE) && (header.flags & SHF_EXECINSTR))
        context_.Error(Join({"section ", output.name, " is both writable and executable"}));
      output.relro = IsRelro(context_.options, output);
      // Only the end of the last segment can be left out of the file.
      if (header.type == SHT_NOBITS && RankOf(output) != Rank::kZeros && !(header.flags & SHF_TLS))
        header.type = SHT_PROGBITS;
      SortMembers(context_, output);
    }
    std::ranges::stable_sort(outputs_, {}, RankOf);
  }

  void PlaceMembers(OutputId id) {
    OutputSection& output = context_.outputs[id];
    for (const SectionId member : output.members) {
      Section& section = context_.sections[member];
      section.output = id;
      section.offset = AlignUp(output.header.size, section.alignment);
      output.header.size = section.offset + section.size;
      if (output.header.size > kLargestOutput)
        throw FatalError(Join({output.name, " is too large"}));
    }
  }

  Context& context_;
  std::vector<OutputSection> outputs_;
  absl::flat_hash_map<std::string_view, size_t> by_name_;
};

}  // namespace

std::string_view OutputNameOf(std::string_view name) {
  constexpr std::string_view kFamilies[] = {
      ".text",  ".rodata", ".data.rel.ro", ".data",       ".bss",
      ".tdata", ".tbss",   ".init_array",  ".fini_array", ".gcc_except_table"};
  for (const std::string_view family : kFamilies) {
    if (InFamily(name, family)) return family;
  }
  if (InFamily(name, ".ctors")) return ".init_array";
  return InFamily(name, ".dtors") ? ".fini_array" : name;
}

void BuildOutputSections(Context& context) { Builder(context).Run(); }

OutputId AppendOutput(Context& context, Section section, std::string contents) {
  const SectionHeader header{.type = section.type,
                             .flags = section.flags,
                             .size = contents.size(),
                             .alignment = section.alignment,
                             .entry_size = section.entry_size};
  const OutputId output = section.output = context.outputs.Add({section.name, header});
  const SectionId id = context.sections.Add(std::move(section));
  context.outputs[output].members.push_back(id);
  context.SetContents(id, std::move(contents));
  return output;
}

}  // namespace huecc::linker
