// The last step of assembling: gives each symbol its value, and each fixup either its bytes or a
// relocation.
#pragma once

#include <vector>

#include "codegen/object/elf/elf_writer.h"
#include "codegen/object/fragment.h"

namespace huecc::codegen {

// An Expression whose labels have become the object's symbols.
struct SymbolicValue {
  ObjectSymbolId symbol;
  ObjectSymbolId minus;
  int64_t addend = 0;
  Modifier modifier = Modifier::kNone;
};

struct OpenQuestions {
  struct Fact {
    ObjectSymbolId symbol;
    SymbolicValue value;
  };
  struct Field {
    ObjectSectionId section;
    uint8_t size;
    Fixup::Use use;
    uint64_t offset;
    SymbolicValue value;
  };

  std::vector<Fact> values;
  std::vector<Fact> sizes;
  std::vector<Fact> versions;
  std::vector<Field> fields;
};

// Whether a relocation must name the label itself, and not its section and an offset. The linker
// tells which item of a mergeable section is meant by the symbol alone, and a GOT has no offsets.
inline bool NeedsOwnSymbol(const Section& section, Modifier modifier) {
  return (section.flags & SHF_MERGE) || modifier > Modifier::kPlt;
}

void Resolve(ObjectFile& object, const OpenQuestions& questions);

}  // namespace huecc::codegen
