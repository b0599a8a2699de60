#include "linker/output/relocatable.h"

#include "linker/output/symbol_table.h"
#include "linker/output/write.h"
#include "linker/relocations/relocate.h"
#include "linker/sections/eh_frame.h"
#include "linker/sections/output_sections.h"

namespace huecc::linker {
namespace {

Relocation CarryOver(const Context& context, const SymbolTable& table, const Section& section,
                     Relocation relocation) {
  CheckedKind(context, section, relocation);
  const SymbolId id = context.TargetOf(section, relocation);
  const Symbol& symbol = context.symbols[id];
  relocation.offset += section.offset;
  relocation.symbol = table.indices[id];
  if (IsDiscarded(context, symbol)) {
    relocation.type = R_X86_64_NONE;
  } else if (symbol.type == STT_SECTION && symbol.section) {
    relocation.symbol = IndexInFile(context.sections[symbol.section].output);
    relocation.addend = context.AddressOf(symbol, relocation.addend);
  }
  return relocation;
}

void AppendRelocations(Context& context, const SymbolTable& table, OutputId target) {
  std::string contents;
  for (const SectionId id : context.outputs[target].members) {
    const Section& section = context.sections[id];
    for (const Relocation& relocation : section.relocations)
      Append(contents, CarryOver(context, table, section, relocation));
  }
  if (contents.empty()) return;
  const OutputId output =
      AppendOutput(context,
                   {.name = context.Keep(Join({".rela", context.outputs[target].name})),
                    .type = SHT_RELA,
                    .flags = SHF_INFO_LINK,
                    .alignment = 8,
                    .entry_size = sizeof(Relocation)},
                   std::move(contents));
  context.outputs[output].header.link = IndexInFile(table.section);
  context.outputs[output].header.info = IndexInFile(target);
}

}  // namespace

Image WriteRelocatable(Context& context) {
  PruneEhFrames(context);
  BuildOutputSections(context);
  const Layout layout = LayOut(context);
  const IdRange<OutputId> targets = context.outputs.ids();
  const SymbolTable table = AppendSymbolTable(context, layout);
  for (const OutputId target : targets) AppendRelocations(context, table, target);
  const uint64_t stack_flags = context.executable_stack ? SHF_EXECINSTR : 0;
  AppendOutput(context, {.name = ".note.GNU-stack", .flags = stack_flags}, "");
  return WriteImage(context, layout, 0, [](SectionId, char*) {});
}

}  // namespace huecc::linker
