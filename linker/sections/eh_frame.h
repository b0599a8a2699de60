// Unwind tables. .eh_frame is a list of records: CIEs, which hold what functions have in common,
// and one FDE for each function. .eh_frame_hdr lists the FDEs by address, for binary search.
#pragma once

#include "linker/context.h"

namespace huecc::linker {

inline bool IsEhFrame(const Section& section) { return section.name == ".eh_frame"; }

struct FrameRecord {
  bool is_cie() const { return cie_distance == 0; }

  uint32_t offset;
  uint32_t size;
  uint32_t cie_distance;
  // An FDE's first relocation is that of its function.
  std::span<const Relocation> relocations;
};

std::vector<FrameRecord> SplitEhFrame(Context& context, Section& section);

struct FunctionFrame {
  SectionId section;
  uint32_t offset;
  SymbolId function;
  int64_t addend;
};

// Removes the FDEs of functions that are not in the output, and returns the others.
std::vector<FunctionFrame> PruneEhFrames(Context& context);

// The size is known before layout, and the contents after it.
inline uint64_t EhFrameHeaderSize(size_t frame_count) { return 12 + 8 * frame_count; }
std::string BuildEhFrameHeader(const Context& context, SectionId header,
                               std::span<const FunctionFrame> frames);

}  // namespace huecc::linker
