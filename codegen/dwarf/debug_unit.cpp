#include "codegen/dwarf/debug_unit.h"

#include <algorithm>
#include <ranges>

#include "codegen/dwarf/constants.h"
#include "codegen/dwarf/types.h"
#include "codegen/object/shared_labels.h"

namespace huecc::codegen {
namespace {

constexpr unsigned kAddressSize = 8;
constexpr uint8_t kWasInlined = 1;  // DW_INL_inlined

// Each section's contribution starts with its length, which does not count itself.
void BeginContribution(DebugBytes& out, Label end, unsigned version) {
  out.Value(4, Expression::Difference(end, out.Here(), -4));
  out.Value(2, version);
}

void BeginLists(DebugBytes& out, std::string_view section, Label end) {
  out.SwitchSection(section);
  BeginContribution(out, end, dwarf::kVersion);
  out.Byte(kAddressSize);
  out.Byte(0);      // the size of a segment selector
  out.Value(4, 0);  // no table of offsets follows
}

}  // namespace

DebugUnit::DebugUnit(const ssa::Module& module) : module_(module), info_(*module.debug_info) {
  FindFunctions();
  NumberFiles();
}

void DebugUnit::FindFunctions() {
  is_inlined_.resize(info_.functions.size());
  for (const ssa::SymbolId id : module_.symbols.ids()) {
    const ssa::Symbol& symbol = module_.symbols[id];
    const ssa::DebugFunctionId described = info_.function_by_symbol.GetOrDefault(id);
    if (!described || !symbol.function || !symbol.is_defined()) continue;
    emitted_.push_back(described);
    for (const ssa::InlineSite& site : module_.functions[symbol.function].inline_sites) {
      if (const auto callee = info_.function_by_symbol.GetOrDefault(site.callee))
        is_inlined_[callee] = true;
    }
  }
}

// Only the files that something is said about are listed.
void DebugUnit::NumberFiles() {
  const SourceManager& sources = info_.sources;
  const auto segment_of = [&](SourceLocation location) {
    return &sources.SegmentOf(sources.InvocationOf(location));
  };
  AddFile(NameOf(module_.source_file));
  for (const ssa::DebugFunction& function : info_.functions) {
    const SourceManager::Segment* last = segment_of(function.end);
    for (const auto* segment = segment_of(function.location); segment <= last; ++segment)
      AddFile(segment->name);
  }
  for (const ssa::DebugType& type : info_.types)
    if (type.location) AddFile(segment_of(type.location)->name);
  for (uint32_t i = 0; i < info_.globals.count; ++i)
    AddFile(
        segment_of(info_.variables[ssa::DebugVariableId(info_.globals.first + i)].location)->name);
}

void DebugUnit::AddFile(std::string_view name) {
  if (file_numbers_.try_emplace(name, files_.size() + 1).second) files_.push_back(name);
}

std::string DebugUnit::MapPrefix(std::string_view path) const {
  for (const auto& [from, to] : std::views::reverse(info_.prefix_mappings)) {
    if (path.starts_with(NameOf(from)))
      return std::string(NameOf(to)).append(path.substr(NameOf(from).size()));
  }
  return std::string(path);
}

SourceLine DebugUnit::LineOf(SourceLocation location) const {
  const SourcePosition position = info_.sources.PositionOf(location);
  const auto file = file_numbers_.find(position.file);
  if (file == file_numbers_.end()) return {.file = 1};  // line 0 means none
  return {file->second, position.line, position.column};
}

Label DebugUnit::LabelOf(ssa::DebugTypeId type) const {
  return type ? SharedLabel(kFirstDebugLabel + type.index()) : Label();
}

Label DebugUnit::FunctionLabel(ssa::DebugFunctionId function, uint32_t which) const {
  return SharedLabel(kFirstDebugLabel + info_.types.size() + 3 * function.index() + which);
}

void DebugUnit::WriteFileAndLine(DebugBytes& out, SourceLocation location) const {
  const SourceLine line = LineOf(location);
  out.Unsigned(line.file);
  out.Unsigned(line.line);
}

void DebugUnit::BeginFunction(DebugBytes& out, Entry entry, const ssa::DebugFunction& function,
                              bool has_children) const {
  out.Begin(entry, NameOf(function.name), LabelOf(function.result), has_children);
  WriteFileAndLine(out, function.location);
  out.Byte(function.is_external);
  out.Byte(function.has_prototype);
}

void DebugUnit::WriteStaticAddress(DebugBytes& out, const ssa::DebugVariable& variable) const {
  if (!variable.symbol || !module_.symbols[variable.symbol].is_defined()) return out.Block({});
  if (module_.symbols[variable.symbol].kind != ssa::SymbolKind::kThreadLocal) {
    out.Unsigned(1 + kAddressSize);
    out.Byte(dwarf::op::kAddr);
    out.Value(kAddressSize, Label(variable.symbol));
    return;
  }
  out.Unsigned(1 + 8 + 1);
  out.Byte(dwarf::op::kConst8u);
  out.Value(8, Expression(variable.symbol, 0, Modifier::kDtpOff));
  out.Byte(dwarf::op::kFormTlsAddress);
}

void DebugUnit::WriteStart(Stream& stream) const {
  const std::string directory = MapPrefix(NameOf(info_.directory));
  stream.SourceFile(0, directory, MapPrefix(files_.front()));
  for (size_t i = 0; i < files_.size(); ++i) stream.SourceFile(i + 1, {}, MapPrefix(files_[i]));

  WriteAbbreviations(stream);
  DebugBytes out(stream);
  BeginLists(out, ".debug_rnglists", kRangeListsEnd);
  BeginLists(out, ".debug_loclists", kLocationListsEnd);
  out.SwitchSection(".debug_line");
  const Label line_table = out.Here();

  out.SwitchSection(".debug_info");
  out.Define(kUnitStart);
  BeginContribution(out, kUnitEnd, dwarf::kVersion);
  out.Byte(dwarf::kCompileUnitHeader);
  out.Byte(kAddressSize);
  out.Value(4, kAbbreviationsStart);
  out.Begin(Entry::kUnit, MapPrefix(files_.front()));
  out.String(NameOf(info_.producer));
  out.Byte(dwarf::kLanguageC11);
  out.String(directory);
  out.Value(4, line_table);
  out.Value(kAddressSize, 0);
  out.Value(4, kUnitRanges);
  out.Flush();
}

void DebugUnit::WriteEnd(Stream& stream) const {
  DebugBytes out(stream);
  out.SwitchSection(".debug_info");
  for (const ssa::DebugTypeId id : info_.types.ids()) {
    out.Define(LabelOf(id));
    WriteType(out, *this, info_.types[id], LabelOf(info_.types[id].target), {});
  }
  for (const ssa::DebugFunctionId id : info_.functions.ids()) {
    if (!is_inlined_[id]) continue;
    out.Define(AbstractEntryOf(id));
    BeginFunction(out, Entry::kAbstractFunction, info_.functions[id], /*has_children=*/false);
    out.Byte(kWasInlined);
  }
  WriteGlobals(out);
  out.EndChildren();
  out.Define(kUnitEnd);

  out.SwitchSection(".debug_loclists");
  out.Define(kLocationListsEnd);
  WriteAddressRanges(out);
}

void DebugUnit::WriteGlobals(DebugBytes& out) const {
  for (uint32_t i = 0; i < info_.globals.count; ++i) {
    const ssa::DebugVariable& variable =
        info_.variables[ssa::DebugVariableId(info_.globals.first + i)];
    const bool is_elsewhere = variable.is_external &&
                              (!variable.symbol || !module_.symbols[variable.symbol].is_defined());
    out.Begin(is_elsewhere ? Entry::kExternDeclaration : Entry::kGlobal, NameOf(variable.name),
              LabelOf(variable.type));
    WriteFileAndLine(out, variable.location);
    out.Byte(variable.is_external);
    if (!is_elsewhere) WriteStaticAddress(out, variable);
  }
}

// The unit's code is listed twice, since some readers look only in .debug_aranges.
void DebugUnit::WriteAddressRanges(DebugBytes& out) const {
  out.SwitchSection(".debug_rnglists");
  out.Define(kUnitRanges);
  for (const ssa::DebugFunctionId function : emitted_) {
    out.Byte(dwarf::range_list::kStartEnd);
    out.Value(kAddressSize, CodeStartOf(function));
    out.Value(kAddressSize, CodeEndOf(function));
  }
  out.Byte(dwarf::range_list::kEnd);
  out.Define(kRangeListsEnd);

  constexpr unsigned kPairSize = 2 * kAddressSize;  // the header is padded to as much
  out.SwitchSection(".debug_aranges");
  out.Value(4, (emitted_.size() + 2) * kPairSize - 4);
  out.Value(2, 2);  // the version
  out.Value(4, kUnitStart);
  out.Byte(kAddressSize);
  out.Value(5, 0);
  for (const ssa::DebugFunctionId function : emitted_) {
    out.Value(kAddressSize, CodeStartOf(function));
    out.Value(kAddressSize, Expression::Difference(CodeEndOf(function), CodeStartOf(function)));
  }
  out.Value(kAddressSize, 0);
  out.Value(kAddressSize, 0);
  out.Flush();
}

}  // namespace huecc::codegen
