#include "linker/relocations/kinds.h"

#include <elf.h>

#include <algorithm>
#include <array>

namespace huecc::linker {
namespace {

constexpr auto kKinds = [] {
  using enum Action;
  std::array<RelocationKind, R_X86_64_NUM + 1> kinds;
#define KIND(type, ...) kinds[type] = {#type, __VA_ARGS__}
  KIND(R_X86_64_NONE, kNothing);
  KIND(R_X86_64_64, kAbsolute, 8);
  KIND(R_X86_64_32, kAbsolute, 4, Range::kUnsigned);
  KIND(R_X86_64_32S, kAbsolute, 4);
  KIND(R_X86_64_16, kAbsolute, 2, Range::kEither);
  KIND(R_X86_64_8, kAbsolute, 1, Range::kEither);
  KIND(R_X86_64_PC64, kPcRelative, 8);
  KIND(R_X86_64_PC32, kPcRelative, 4);
  KIND(R_X86_64_PC16, kPcRelative, 2);
  KIND(R_X86_64_PC8, kPcRelative, 1);
  KIND(R_X86_64_PLT32, kCall, 4);
  KIND(R_X86_64_PLTOFF64, kPltFromGot, 8);
  KIND(R_X86_64_GOTPCREL, kGotPcRelative, 4);
  KIND(R_X86_64_GOTPCRELX, kGotPcRelative, 4);
  KIND(R_X86_64_REX_GOTPCRELX, kGotPcRelative, 4);
  KIND(R_X86_64_GOTPCREL64, kGotPcRelative, 8);
  KIND(R_X86_64_GOT32, kGotEntry, 4);
  KIND(R_X86_64_GOT64, kGotEntry, 8);
  KIND(R_X86_64_GOTPLT64, kGotEntry, 8);
  KIND(R_X86_64_GOTPC32, kGotBase, 4);
  KIND(R_X86_64_GOTPC64, kGotBase, 8);
  KIND(R_X86_64_GOTOFF64, kFromGot, 8);
  KIND(R_X86_64_SIZE32, kSize, 4, Range::kUnsigned);
  KIND(R_X86_64_SIZE64, kSize, 8);
  KIND(R_X86_64_TPOFF32, kLocalExec, 4);
  KIND(R_X86_64_TPOFF64, kLocalExec, 8);
  KIND(R_X86_64_GOTTPOFF, kInitialExec, 4);
  KIND(R_X86_64_DTPOFF32, kModuleOffset, 4);
  KIND(R_X86_64_DTPOFF64, kModuleOffset, 8);
  KIND(R_X86_64_TLSLD, kLocalDynamic, 4);
  KIND(R_X86_64_TLSGD, kGeneralDynamic, 4);
  KIND(R_X86_64_GOTPC32_TLSDESC, kDescriptor, 4);
  KIND(R_X86_64_TLSDESC_CALL, kDescriptorCall);
#undef KIND
  return kinds;
}();

}  // namespace

const RelocationKind& KindOf(uint32_t type) {
  return kKinds[std::min<uint32_t>(type, R_X86_64_NUM)];
}

}  // namespace huecc::linker
