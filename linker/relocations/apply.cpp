// The second pass over the relocations: see relocate.h.
#include "linker/relocations/relax.h"
#include "linker/relocations/relocate.h"
#include "support/bits.h"
#include "support/errors.h"

namespace huecc::linker {
namespace {

bool Fits(uint64_t value, const RelocationKind& kind) {
  const unsigned width = kind.size * 8;
  return (kind.range != Range::kUnsigned && FitsSigned(value, width)) ||
         (kind.range != Range::kSigned && ZeroExtend(value, width) == value);
}

void StoreField(char* field, uint64_t value, int size) {
  switch (size) {
    case 8: return Store<uint64_t>(field, value);
    case 4: return Store<uint32_t>(field, value);
    case 2: return Store<uint16_t>(field, value);
    case 1: return Store<uint8_t>(field, value);
  }
}

class Applier {
 public:
  Applier(const Context& context, const Indirection& indirection, const Layout& layout)
      : context_(context), indirection_(indirection), layout_(layout) {}

  void ApplyToLoaded(const Section& section, std::span<const Action> actions, char* start) const {
    for (size_t i = 0; i < actions.size(); ++i) {
      const Relocation& relocation = section.relocations[i];
      const Action action = actions[i];
      if (action == Action::kNothing || action == Action::kDescriptorCall) continue;
      char* field = start + relocation.offset;
      if (action >= Action::kBypassGot) field = Rewrite(action, field);
      if (!field) continue;
      const uint64_t value = Compute(action, context_.TargetOf(section, relocation),
                                     relocation.addend, section.address + (field - start));
      Put(section, relocation, KindOf(relocation.type), field, value);
    }
  }

  // Debug sections need no tables, so they were not scanned.
  void ApplyToUnloaded(const Section& section, char* start) const {
    // What describes dropped code gets address 0, except where a 0 would end a list.
    const uint64_t tombstone = section.name == ".debug_ranges" || section.name == ".debug_loc";
    for (const Relocation& relocation : section.relocations) {
      const RelocationKind& kind = CheckedKind(context_, section, relocation);
      if (kind.size == 0) continue;
      const Symbol& symbol = context_.symbols[context_.TargetOf(section, relocation)];
      uint64_t value = context_.AddressOf(symbol, relocation.addend);
      if (kind.action == Action::kModuleOffset) value -= layout_.tls_start;
      if (kind.action == Action::kPcRelative) value -= section.address + relocation.offset;
      if (kind.action == Action::kSize) value = symbol.size + relocation.addend;
      if (IsDiscarded(context_, symbol)) value = tombstone;
      Put(section, relocation, kind, start + relocation.offset, value);
    }
  }

 private:
  uint64_t Compute(Action action, SymbolId symbol, int64_t addend, uint64_t place) const {
    using enum Action;
    const Indirection& tables = indirection_;
    const auto got = [&](GotKind kind) { return tables.GotEntryOf(symbol, kind) + addend; };
    switch (action) {
      case kAbsolute: return tables.AddressOf(symbol, addend);
      case kPcRelative:
      case kBypassGot: return tables.AddressOf(symbol, addend) - place;
      case kCall: return tables.CallTargetOf(symbol, addend) - place;
      case kGotPcRelative: return got(GotKind::kAddress) - place;
      case kGotEntry: return got(GotKind::kAddress) - tables.GotBase();
      case kGotBase: return tables.GotBase() + addend - place;
      case kFromGot: return tables.AddressOf(symbol, addend) - tables.GotBase();
      case kPltFromGot: return tables.CallTargetOf(symbol, addend) - tables.GotBase();
      case kSize: return context_.symbols[symbol].size + addend;
      case kLocalExec: return tables.AddressOf(symbol, addend) - layout_.thread_pointer;
      case kModuleOffset: return tables.AddressOf(symbol, addend) - layout_.tls_start;
      case kLocalDynamic: return tables.ModuleGotEntry() + addend - place;
      case kGeneralDynamic: return got(GotKind::kModuleAndOffset) - place;
      case kDescriptor: return got(GotKind::kDescriptor) - place;
      case kInitialExec:
      case kGeneralDynamicToInitialExec:
      case kDescriptorToInitialExec: return got(GotKind::kThreadOffset) - place;
      // The field was relative to the end of its instruction, for which the addend held -4.
      case kInitialExecToLocalExec:
      case kGeneralDynamicToLocalExec:
      case kDescriptorToLocalExec:
        return tables.AddressOf(symbol, addend) + 4 - layout_.thread_pointer;
      default: return 0;
    }
  }

  void Put(const Section& section, const Relocation& relocation, const RelocationKind& kind,
           char* field, uint64_t value) const {
    if (!Fits(value, kind)) [[unlikely]]
      ReportOverflow(section, relocation);
    StoreField(field, value, kind.size);
  }

  [[noreturn]] void ReportOverflow(const Section& section, const Relocation& relocation) const {
    const Symbol& symbol = context_.symbols[context_.TargetOf(section, relocation)];
    throw FatalError(Join({context_.Describe(section, relocation.offset), ": relocation ",
                           KindOf(relocation.type).name, " cannot reach '", symbol.name,
                           "'; code and data must fit in 2 GiB"}));
  }

  const Context& context_;
  const Indirection& indirection_;
  const Layout& layout_;
};

}  // namespace

void ApplyRelocations(const Context& context, const Plan& plan, const Indirection& indirection,
                      const Layout& layout, SectionId id, char* bytes) {
  const Section& section = context.sections[id];
  if (section.relocations.empty()) return;
  const Applier applier(context, indirection, layout);
  if (section.allocated()) {
    applier.ApplyToLoaded(section, plan[id], bytes);
  } else {
    applier.ApplyToUnloaded(section, bytes);
  }
}

}  // namespace huecc::linker
