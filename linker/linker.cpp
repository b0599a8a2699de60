// The steps of a link, in order.
#include "linker/linker.h"

#include "linker/context.h"
#include "linker/input/loader.h"
#include "linker/output/dynamic_section.h"
#include "linker/output/layout.h"
#include "linker/output/relocatable.h"
#include "linker/output/symbol_table.h"
#include "linker/output/write.h"
#include "linker/relocations/relocate.h"
#include "linker/sections/collect_garbage.h"
#include "linker/sections/eh_frame.h"
#include "linker/sections/merge.h"
#include "linker/sections/output_sections.h"
#include "linker/symbols/builtin.h"
#include "linker/symbols/exports.h"
#include "linker/symbols/replace.h"
#include "linker/symbols/resolve.h"

namespace huecc::linker {
namespace {

// Adds the empty record that ends .eh_frame, and returns the section for .eh_frame_hdr.
SectionId AddUnwindSections(Context& context, size_t frame_count) {
  context.sections.Add({.name = ".eh_frame", .flags = SHF_ALLOC, .size = 4});
  return context.sections.Add({.name = ".eh_frame_hdr",
                               .flags = SHF_ALLOC,
                               .alignment = 4,
                               .size = EhFrameHeaderSize(frame_count)});
}

SymbolId FindEntry(Context& context) {
  const std::string_view name = context.EntryName();
  const SymbolId entry = context.FindDefined(name);
  if (!entry && !name.empty()) context.Warn(Join({"the entry point '", name, "' is not defined"}));
  return entry;
}

// Without its entry point, an executable starts at its first instruction, as with GNU ld.
uint64_t StartAddress(const Context& context, const Indirection& indirection, SymbolId entry) {
  if (entry) return indirection.AddressOf(entry);
  const SectionHeader* const text = FindOutput(context, ".text");
  return text && !context.shared() ? text->address : 0;
}

Image WriteLoadable(Context& context) {
  const LinkOptions& options = context.options;

  // What goes in.
  DefineDsoHandle(context);
  DeclareBoundaries(context);
  ChooseExports(context);
  if (options.gc_sections) CollectGarbage(context);
  MergeSections(context);
  const std::vector<FunctionFrame> frames = PruneEhFrames(context);

  // What the linker must add, and how large that is.
  Indirection indirection(context);
  const Plan plan = ScanRelocations(context, indirection);
  indirection.FixSizes();
  DynamicSection dynamic(context, indirection);
  const SectionId frame_index = AddUnwindSections(context, frames.size());
  const SectionId build_id = options.build_id ? AddBuildId(context) : SectionId();
  const SymbolId entry = FindEntry(context);

  // Where everything goes.
  BuildOutputSections(context);
  context.StopOnErrors();
  const Layout layout = LayOut(context);
  PlaceBoundaries(context, layout);

  // The bytes.
  indirection.Fill(layout, dynamic.symbols().indices);
  dynamic.Fill(layout);
  context.SetContents(frame_index, BuildEhFrameHeader(context, frame_index, frames));
  if (options.strip != Strip::kAll) AppendSymbolTable(context, layout);
  Image image = WriteImage(context, layout, StartAddress(context, indirection, entry),
                           [&](SectionId section, char* bytes) {
                             ApplyRelocations(context, plan, indirection, layout, section, bytes);
                           });
  if (build_id) FillBuildId(context, build_id, image);
  return image;
}

LinkResult Finish(Context& context) {
  context.StopOnErrors();
  context.result.image = context.relocatable() ? WriteRelocatable(context) : WriteLoadable(context);
  if (!context.options.map_path.empty()) context.result.map = WriteMap(context);
  return std::move(context.result);
}

}  // namespace

LinkResult Link(const LinkOptions& options) {
  Context context(options);
  LoadInputs(context);
  ResolveSymbols(context);
  if (!HasIr(context)) return Finish(context);

  context.StopOnErrors();
  LinkOptions without_ir = options;
  without_ir.compile_ir = nullptr;
  Context second(without_ir);
  return ResolveWithCompiledIr(context, second) ? Finish(second) : Link(without_ir);
}

}  // namespace huecc::linker
