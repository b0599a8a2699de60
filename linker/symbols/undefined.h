// Reports undefined symbols, with who refers to them and the library that would define them.
#pragma once

#include <span>

#include "linker/context.h"

namespace huecc::linker {

struct UndefinedReference {
  SymbolId symbol;
  SectionId section;
  uint64_t offset;
};

void ReportUndefined(Context& context, std::vector<UndefinedReference> references);

}  // namespace huecc::linker
