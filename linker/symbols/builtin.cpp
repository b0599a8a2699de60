#include "linker/symbols/builtin.h"

#include "linker/symbols/resolve.h"

namespace huecc::linker {
namespace {

using namespace std::string_view_literals;

// ---- __dso_handle, as an object with these symbols and sections.

enum DsoSymbol : uint32_t { kHandle, kFinalizer, kCxaFinalize };

//   void* __dso_handle = &__dso_handle;
constexpr Relocation kHandleRelocations[] = {{0, R_X86_64_64, kHandle, 0}};
//   mov __cxa_finalize@GOTPCREL(%rip), %rax;  test %rax, %rax;  jz 1f
//   lea __dso_handle(%rip), %rdi;  jmp *%rax;  1: ret
constexpr auto kFinalizerCode =
    "\x48\x8b\x05\0\0\0\0\x48\x85\xc0\x74\x09\x48\x8d\x3d\0\0\0\0\xff\xe0\xc3"sv;
constexpr Relocation kFinalizerRelocations[] = {{3, R_X86_64_GOTPCREL, kCxaFinalize, -4},
                                                {15, R_X86_64_PC32, kHandle, -4}};
constexpr Relocation kFiniArrayRelocations[] = {{0, R_X86_64_64, kFinalizer, 0}};
constexpr auto kNullPointer = "\0\0\0\0\0\0\0\0"sv;

SectionId AddSection(Context& context, ObjectId object, Section section) {
  section.object = object;
  section.size = section.contents.size();
  section.flags |= SHF_ALLOC;
  section.alignment = 8;
  return context.objects[object].sections.emplace_back(context.sections.Add(std::move(section)));
}

void AddFinalizer(Context& context, ObjectId object) {
  const SectionId code = AddSection(context, object,
                                    {.name = ".text",
                                     .flags = SHF_EXECINSTR,
                                     .contents = kFinalizerCode,
                                     .relocations = kFinalizerRelocations});
  AddSection(context, object,
             {.name = ".fini_array",
              .type = SHT_FINI_ARRAY,
              .flags = SHF_WRITE,
              .contents = kNullPointer,
              .relocations = kFiniArrayRelocations});
  std::vector<SymbolId>& symbols = context.objects[object].symbols;
  symbols.push_back(context.symbols.Add(
      {.section = code, .object = object, .kind = Symbol::Kind::kDefined, .binding = STB_LOCAL}));
  symbols.push_back(AddGlobal(context, {.name = "__cxa_finalize", .binding = STB_WEAK}));
}

// ---- Boundaries

enum class Edge : uint8_t { kStart, kEnd, kImageStart, kCodeEnd, kDataEnd, kImageEnd, kTlsBase };

struct Boundary {
  std::string_view symbol;
  Edge edge;
  std::string_view section;
};

constexpr Boundary kBoundaries[] = {
    {"_GLOBAL_OFFSET_TABLE_", Edge::kStart, ".got.plt"},
    {"_DYNAMIC", Edge::kStart, ".dynamic"},
    {"__GNU_EH_FRAME_HDR", Edge::kStart, ".eh_frame_hdr"},
    {"__preinit_array_start", Edge::kStart, ".preinit_array"},
    {"__preinit_array_end", Edge::kEnd, ".preinit_array"},
    {"__init_array_start", Edge::kStart, ".init_array"},
    {"__init_array_end", Edge::kEnd, ".init_array"},
    {"__fini_array_start", Edge::kStart, ".fini_array"},
    {"__fini_array_end", Edge::kEnd, ".fini_array"},
    {"__rela_iplt_start", Edge::kStart, ".rela.iplt"},
    {"__rela_iplt_end", Edge::kEnd, ".rela.iplt"},
    {"__ehdr_start", Edge::kImageStart},
    {"__executable_start", Edge::kImageStart},
    {"etext", Edge::kCodeEnd},
    {"_etext", Edge::kCodeEnd},
    {"__etext", Edge::kCodeEnd},
    {"edata", Edge::kDataEnd},
    {"_edata", Edge::kDataEnd},
    {"__bss_start", Edge::kDataEnd},
    {"end", Edge::kImageEnd},
    {"_end", Edge::kImageEnd},
    {"_TLS_MODULE_BASE_", Edge::kTlsBase},
};

void Declare(Context& context, std::string_view name, uint8_t visibility) {
  const SymbolId id = context.Find(name);
  if (!id) return;
  Symbol& symbol = context.symbols[id];
  if (symbol.defined() || !symbol.referenced) return;
  symbol.kind = Symbol::Kind::kBoundary;
  symbol.value = symbol.size = 0;
  if (!symbol.hidden()) symbol.visibility = visibility;
}

void Place(Context& context, std::string_view name, uint64_t address) {
  const SymbolId id = context.Find(name);
  if (id && context.symbols[id].kind == Symbol::Kind::kBoundary)
    context.symbols[id].value = address;
}

uint64_t AddressOf(const Context& context, const Layout& layout, const Boundary& boundary) {
  switch (boundary.edge) {
    case Edge::kImageStart: return layout.base;
    case Edge::kCodeEnd: return layout.code_end;
    case Edge::kDataEnd: return layout.data_end;
    case Edge::kImageEnd: return layout.end;
    // An executable's offsets from this base are relaxed into offsets from the thread pointer.
    case Edge::kTlsBase: return context.shared() ? layout.tls_start : layout.thread_pointer;
    case Edge::kStart:
    case Edge::kEnd: break;
  }
  const SectionHeader* header = FindOutput(context, boundary.section);
  if (!header) return layout.base;
  return header->address + (boundary.edge == Edge::kEnd ? header->size : 0);
}

}  // namespace

void DefineDsoHandle(Context& context) {
  const SymbolId handle = context.Find("__dso_handle");
  if (!handle || context.symbols[handle].defined()) return;
  const ObjectId object = context.objects.Add({.name = "<linker>", .symbols = {handle}});
  const SectionId data = AddSection(context, object,
                                    {.name = ".data.rel.ro",
                                     .flags = SHF_WRITE,
                                     .contents = kNullPointer,
                                     .relocations = kHandleRelocations});
  AddGlobal(context, {.name = "__dso_handle",
                      .size = kNullPointer.size(),
                      .section = data,
                      .object = object,
                      .kind = Symbol::Kind::kDefined,
                      .type = STT_OBJECT,
                      .visibility = STV_HIDDEN});
  if (context.shared()) AddFinalizer(context, object);
}

void DeclareBoundaries(Context& context) {
  for (const Boundary& boundary : kBoundaries) {
    // Start-up code tests `_DYNAMIC` to learn whether there is a dynamic section.
    if (boundary.section == ".dynamic" && !context.has_dynamic_section()) continue;
    Declare(context, boundary.symbol, STV_HIDDEN);
  }
  for (const Section& section : context.sections) {
    if (section.name.starts_with('.') || !section.allocated()) continue;
    Declare(context, Join({"__start_", section.name}), STV_PROTECTED);
    Declare(context, Join({"__stop_", section.name}), STV_PROTECTED);
  }
}

void PlaceBoundaries(Context& context, const Layout& layout) {
  for (const Boundary& boundary : kBoundaries)
    Place(context, boundary.symbol, AddressOf(context, layout, boundary));
  for (const OutputSection& output : context.outputs) {
    if (output.name.starts_with('.')) continue;
    Place(context, Join({"__start_", output.name}), output.header.address);
    Place(context, Join({"__stop_", output.name}), output.header.address + output.header.size);
  }
}

}  // namespace huecc::linker
