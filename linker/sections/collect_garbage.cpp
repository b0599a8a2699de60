#include "linker/sections/collect_garbage.h"

#include "linker/sections/eh_frame.h"

namespace huecc::linker {
namespace {

// Sections that are used without any relocation pointing at them.
bool IsRoot(const Context& context, const Section& section) {
  const std::string_view name = section.name;
  if (!name.starts_with('.') &&
      (context.Find(Join({"__start_", name})) || context.Find(Join({"__stop_", name})))) {
    return true;
  }
  return (section.flags & SHF_GNU_RETAIN) ||
         (section.type != SHT_PROGBITS && section.type != SHT_NOBITS) || name == ".init" ||
         name == ".fini" || name.starts_with(".ctors") || name.starts_with(".dtors") ||
         name.starts_with(".init_array") || name.starts_with(".fini_array");
}

class Marker {
 public:
  explicit Marker(Context& context) : context_(context) {}

  void Run() {
    for (Section& section : context_.sections)
      section.live = !section.allocated() || IsEhFrame(section);
    MarkRoots();
    while (!worklist_.empty()) {
      const Section& section = context_.sections[worklist_.back()];
      worklist_.pop_back();
      MarkTargets(section, section.relocations);
    }
  }

 private:
  void MarkRoots() {
    const LinkOptions& options = context_.options;
    for (const SectionId id : context_.sections.ids()) {
      if (IsEhFrame(context_.sections[id])) MarkHandlers(context_.sections[id]);
      if (IsRoot(context_, context_.sections[id])) Mark(id);
    }
    for (const SymbolId id : context_.globals) {
      if (context_.symbols[id].exported) Mark(id);
    }
    for (const std::string& name : options.undefined) Mark(context_.Find(name));
    Mark(context_.Find(context_.EntryName()));
    Mark(context_.Find(options.init));
    Mark(context_.Find(options.fini));
  }

  // An FDE keeps its exception table and personality routine, but not its function.
  void MarkHandlers(Section& section) {
    for (const FrameRecord& record : SplitEhFrame(context_, section)) {
      if (!record.relocations.empty())
        MarkTargets(section, record.relocations.subspan(record.is_cie() ? 0 : 1));
    }
  }

  void MarkTargets(const Section& section, std::span<const Relocation> relocations) {
    for (const Relocation& relocation : relocations) Mark(context_.TargetOf(section, relocation));
  }

  void Mark(SymbolId symbol) {
    if (symbol) Mark(context_.symbols[symbol].section);
  }

  void Mark(SectionId section) {
    if (!section || context_.sections[section].live) return;
    context_.sections[section].live = true;
    worklist_.push_back(section);
  }

  Context& context_;
  std::vector<SectionId> worklist_;
};

}  // namespace

void CollectGarbage(Context& context) { Marker(context).Run(); }

}  // namespace huecc::linker
