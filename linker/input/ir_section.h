// The section in which an object carries its IR: a checksum, the size of the kind, the kind and
// the IR. AttachIr, in whole_program.h, writes it.
#pragma once

#include <optional>
#include <string_view>

#include "linker/elf_format.h"

namespace huecc::linker {

struct IrSection {
  std::string_view kind;
  std::string_view ir;
};

// Nothing unless there is one, and it is intact and still belongs to this object.
std::optional<IrSection> FindIr(const ElfReader& object);

}  // namespace huecc::linker
