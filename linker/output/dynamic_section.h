// .dynamic: tells the loader which libraries to load and where its tables are.
#pragma once

#include "linker/output/dynamic_symbols.h"

namespace huecc::linker {

class DynamicSection {
 public:
  // Makes all the sections that the loader reads, at their final sizes. Relocations must have
  // been scanned.
  DynamicSection(Context& context, const Indirection& indirection);

  // After layout.
  void Fill(const Layout& layout);
  const DynamicSymbols& symbols() const { return symbols_; }

 private:
  void AddNames(StringTable& strings);
  void AddFlags();
  void Add(int64_t tag, uint64_t value) { Append(entries_, DynamicEntry{tag, value}); }
  void LinkSectionHeaders();

  Context& context_;
  const Indirection& indirection_;
  DynamicSymbols symbols_;
  SectionId section_;
  std::string entries_;
};

}  // namespace huecc::linker
