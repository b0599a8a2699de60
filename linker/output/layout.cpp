#include "linker/output/layout.h"

#include <algorithm>

#include "support/bits.h"

namespace huecc::linker {
namespace {

constexpr uint64_t kFixedBase = 0x400000;
constexpr uint64_t kHardwarePage = 4096;

uint32_t PermissionsOf(const SectionHeader& section) {
  return PF_R | (section.flags & SHF_WRITE ? PF_W : 0) | (section.flags & SHF_EXECINSTR ? PF_X : 0);
}

// .tbss is only a template's size: each thread gets its own copy, and the image needs none.
bool TakesAddresses(const SectionHeader& section) {
  return section.type != SHT_NOBITS || !(section.flags & SHF_TLS);
}

void AssignAddresses(Context& context, Layout& layout, uint64_t headers_size) {
  uint64_t tls_alignment = 1;
  for (const OutputSection& output : context.outputs) {
    if (output.header.flags & SHF_TLS)
      tls_alignment = std::max(tls_alignment, +output.header.alignment);
  }
  uint64_t address = layout.base + headers_size;
  uint64_t tls_end = 0;
  uint32_t permissions = PF_R;
  bool relro = false;
  layout.code_end = layout.data_end = address;
  for (OutputSection& output : context.outputs) {
    SectionHeader& header = output.header;
    if (!(header.flags & SHF_ALLOC)) break;
    if (PermissionsOf(header) != permissions || output.relro != relro)
      address = AlignUp(address, context.options.page_size);
    permissions = PermissionsOf(header);
    relro = output.relro;
    if (header.flags & SHF_TLS) {
      header.address =
          tls_end ? AlignUp(tls_end, header.alignment) : AlignUp(address, tls_alignment);
      tls_end = header.address + header.size;
    } else {
      header.address = AlignUp(address, header.alignment);
    }
    header.offset = header.address - layout.base;
    if (TakesAddresses(header)) address = header.address + header.size;
    if (header.type != SHT_NOBITS) layout.data_end = address;
    if (permissions & PF_X) layout.code_end = address;
  }
  layout.end = address;
}

class SegmentBuilder {
 public:
  SegmentBuilder(const Context& context, uint64_t base) : context_(context), base_(base) {}

  std::vector<SegmentHeader> Build(uint64_t headers_size) {
    if (context_.has_interpreter()) {
      const uint64_t size = headers_size - sizeof(FileHeader);
      const uint64_t address = base_ + sizeof(FileHeader);
      segments_.push_back({PT_PHDR, PF_R, sizeof(FileHeader), address, address, size, size, 8});
    }
    Cover(PT_INTERP, [](const OutputSection& output) { return output.name == ".interp"; });
    AddLoads(headers_size);
    Cover(PT_DYNAMIC,
          [](const OutputSection& output) { return output.header.type == SHT_DYNAMIC; });
    for (const OutputSection& output : context_.outputs) {
      if (output.header.type == SHT_NOTE && (output.header.flags & SHF_ALLOC))
        Extend(Start(PT_NOTE, output.header), output.header);
    }
    Cover(PT_TLS,
          [](const OutputSection& output) -> bool { return output.header.flags & SHF_TLS; });
    Cover(PT_GNU_EH_FRAME,
          [](const OutputSection& output) { return output.name == ".eh_frame_hdr"; });
    segments_.push_back({.type = PT_GNU_STACK,
                         .flags = PF_R | PF_W | (context_.executable_stack ? PF_X : 0U),
                         .memory_size = context_.options.stack_size,
                         .alignment = 16});
    if (context_.options.relro) AddRelro();
    return std::move(segments_);
  }

 private:
  SegmentHeader& Start(uint32_t type, const SectionHeader& first) {
    return segments_.emplace_back(SegmentHeader{type, PermissionsOf(first), first.offset,
                                                first.address, first.address, 0, 0, 1});
  }

  static void Extend(SegmentHeader& segment, const SectionHeader& section) {
    segment.memory_size = section.address + section.size - segment.address;
    if (section.type != SHT_NOBITS) segment.file_size = segment.memory_size;
    segment.alignment = std::max(+segment.alignment, +section.alignment);
  }

  // Adds one segment over the sections that pass the test, if there are any. They are adjacent.
  SegmentHeader* Cover(uint32_t type, bool (*test)(const OutputSection&)) {
    SegmentHeader* segment = nullptr;
    for (const OutputSection& output : context_.outputs) {
      if (!(output.header.flags & SHF_ALLOC) || !test(output)) continue;
      if (!segment) segment = &Start(type, output.header);
      Extend(*segment, output.header);
    }
    return segment;
  }

  void AddLoads(uint64_t headers_size) {
    const size_t first = segments_.size();
    segments_.push_back({PT_LOAD, PF_R, 0, base_, base_, headers_size, headers_size, 1});
    for (const OutputSection& output : context_.outputs) {
      const SectionHeader& header = output.header;
      if (!(header.flags & SHF_ALLOC) || !TakesAddresses(header)) continue;
      if (segments_.back().flags != PermissionsOf(header)) Start(PT_LOAD, header);
      Extend(segments_.back(), header);
    }
    // The loader must keep the largest alignment when it chooses where the image goes.
    uint64_t alignment = context_.options.page_size;
    const std::span loads = std::span(segments_).subspan(first);
    for (const SegmentHeader& load : loads) {
      if (context_.position_independent()) alignment = std::max(alignment, +load.alignment);
    }
    for (SegmentHeader& load : loads) load.alignment = alignment;
  }

  void AddRelro() {
    SegmentHeader* segment = Cover(PT_GNU_RELRO, [](const OutputSection& output) {
      return output.relro && TakesAddresses(output.header);
    });
    if (!segment) return;
    // The loader protects whole pages only, and nothing else lies on the last one.
    segment->memory_size =
        AlignUp(segment->address + segment->memory_size, kHardwarePage) - segment->address;
    segment->flags = PF_R;
    segment->alignment = 1;
  }

  const Context& context_;
  const uint64_t base_;
  std::vector<SegmentHeader> segments_;
};

}  // namespace

Layout LayOut(Context& context) {
  Layout layout;
  if (!context.relocatable()) {
    if (!context.position_independent())
      layout.base = AlignUp(kFixedBase, context.options.page_size);
    // The number of segments does not depend on the addresses, which do depend on it.
    const size_t count = SegmentBuilder(context, layout.base).Build(0).size();
    const uint64_t headers_size = sizeof(FileHeader) + count * sizeof(SegmentHeader);
    AssignAddresses(context, layout, headers_size);
    layout.segments = SegmentBuilder(context, layout.base).Build(headers_size);
  }
  for (const SegmentHeader& segment : layout.segments) {
    if (segment.type != PT_TLS) continue;
    layout.tls_start = segment.address;
    layout.thread_pointer = segment.address + AlignUp(segment.memory_size, segment.alignment);
  }
  for (Section& section : context.sections) {
    if (section.output)
      section.address = context.outputs[section.output].header.address + section.offset;
  }
  return layout;
}

const SectionHeader* FindOutput(const Context& context, std::string_view name) {
  for (const OutputSection& output : context.outputs) {
    if (output.name == name) return &output.header;
  }
  return nullptr;
}

}  // namespace huecc::linker
