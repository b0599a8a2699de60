#include "codegen/object/symbols.h"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/str_cat.h>

#include <algorithm>

#include "codegen/assembler/encoding/binary_stream.h"
#include "codegen/assembler/text_stream.h"

namespace huecc::codegen {
namespace {

using ssa::Linkage;
using ssa::SymbolKind;

SymbolTrait TypeOf(const ssa::Symbol& symbol) {
  if (symbol.is_ifunc) return SymbolTrait::kIndirectFunction;
  if (symbol.kind == SymbolKind::kFunction) return SymbolTrait::kFunction;
  return symbol.kind == SymbolKind::kThreadLocal ? SymbolTrait::kThreadLocal : SymbolTrait::kObject;
}

Section UsualSection(std::string_view name, bool is_separate, std::string_view symbol_name) {
  if (!is_separate) return Section::Named(name);
  return Section::Named(std::string(name).append(".").append(symbol_name));
}

bool IsAllZeros(const ssa::Data& data) {
  return data.relocations.empty() &&
         std::ranges::all_of(data.bytes, [](uint8_t byte) { return byte == 0; });
}

class DataWriter {
 public:
  DataWriter(Stream& out, const ssa::Module& module, const OutputOptions& options)
      : out_(out), module_(module), options_(options) {}

  void Run() {
    // Variables that the user puts in one section must agree on its flags.
    for (const ssa::Symbol& symbol : module_.symbols)
      if (symbol.data && symbol.section) named_section_flags_[symbol.section] |= FlagsFor(symbol);
    for (const ssa::SymbolId id : module_.symbols.ids()) {
      const ssa::Symbol& symbol = module_.symbols[id];
      if (!symbol.is_defined()) continue;
      if (symbol.alias_of) {
        DescribeSymbol(out_, module_, id);
        out_.Equate(id, Label(symbol.alias_of));
      } else if (symbol.data) {
        WriteVariable(id, symbol);
      }
      ListIn(".init_array", symbol.constructor_priority, id);
      ListIn(".fini_array", symbol.destructor_priority, id);
    }
  }

 private:
  // The loader writes the addresses in a constant, and then protects it.
  bool IsPatchedByLoader(const ssa::Data& data) const {
    return options_.is_position_independent &&
           std::ranges::any_of(data.relocations, [](const auto& item) { return !item.base; });
  }

  uint32_t FlagsFor(const ssa::Symbol& symbol) const {
    if (symbol.kind == SymbolKind::kThreadLocal) return SHF_ALLOC | SHF_WRITE | SHF_TLS;
    const bool is_read_only = symbol.is_constant && !IsPatchedByLoader(module_.data[symbol.data]);
    return is_read_only ? SHF_ALLOC : SHF_ALLOC | SHF_WRITE;
  }

  std::string_view UsualSectionName(const ssa::Symbol& symbol, const ssa::Data& data) const {
    if (symbol.kind == SymbolKind::kThreadLocal) return IsAllZeros(data) ? ".tbss" : ".tdata";
    if (symbol.is_constant) return IsPatchedByLoader(data) ? ".data.rel.ro" : ".rodata";
    return IsAllZeros(data) ? ".bss" : ".data";
  }

  Section SectionOf(const ssa::Symbol& symbol, const ssa::Data& data) {
    if (symbol.section) {
      Section section = Section::Named(module_.names[symbol.section]);
      section.flags |= named_section_flags_[symbol.section];
      return section;
    }
    if (data.is_string && symbol.is_constant && symbol.linkage == Linkage::kPrivate)
      return Section::Mergeable(absl::StrCat(".rodata.str1.", symbol.alignment), 1, true);
    return UsualSection(UsualSectionName(symbol, data), options_.data_sections,
                        module_.names[symbol.name]);
  }

  void WriteVariable(ssa::SymbolId id, const ssa::Symbol& symbol) {
    const ssa::Data& data = module_.data[symbol.data];
    const Expression size = static_cast<int64_t>(data.size);
    DescribeSymbol(out_, module_, id);
    if (symbol.linkage == Linkage::kCommon)
      return out_.State({id, SymbolFact::Kind::kCommon, {}, size, symbol.alignment});
    const Section section = SectionOf(symbol, data);
    out_.SwitchSection(section);
    out_.Align(symbol.alignment, Stream::kAnySkip);
    if (symbol.linkage != Linkage::kPrivate) out_.SetSize(id, size);
    out_.Define(id);
    !section.has_bytes() && IsAllZeros(data) ? out_.Zeros(data.size) : WriteContents(data);
  }

  void WriteContents(const ssa::Data& data) {
    const std::string_view bytes(reinterpret_cast<const char*>(data.bytes.data()),
                                 data.bytes.size());
    uint64_t written = 0;
    const auto write_up_to = [&](uint64_t end) {
      const std::string_view part = bytes.substr(std::min(written, bytes.size()), end - written);
      out_.Bytes(part);
      out_.Zeros(end - written - part.size());
    };
    for (const auto& [offset, target, addend, base, size] : data.relocations) {
      write_up_to(offset);
      out_.Value(size, Expression::Difference(target, base ? Label(base) : Label(), addend));
      written = offset + size;
    }
    write_up_to(data.size);
  }

  // The linker sorts the sections with a number before the one without.
  void ListIn(std::string name, int32_t priority, ssa::SymbolId function) {
    if (priority == ssa::kNoPriority) return;
    if (priority != ssa::kDefaultPriority)
      absl::StrAppend(&name, ".", absl::Dec(priority, absl::kZeroPad5));
    out_.SwitchSection(Section::Named(name));
    out_.Align(8, Stream::kAnySkip);
    out_.Value(8, Label(function));
  }

  Stream& out_;
  const ssa::Module& module_;
  const OutputOptions& options_;
  absl::flat_hash_map<NameId, uint32_t> named_section_flags_;
};

}  // namespace

std::unique_ptr<Stream> MakeStream(const ssa::Module& module, const OutputOptions& options) {
  if (options.is_assembly) return std::make_unique<TextStream>(module);
  return std::make_unique<BinaryStream>();
}

void DescribeSymbol(Stream& out, const ssa::Module& module, ssa::SymbolId id) {
  const ssa::Symbol& symbol = module.symbols[id];
  if (symbol.linkage == Linkage::kPrivate) return;
  if (symbol.linkage == Linkage::kWeak) out.Describe(id, SymbolTrait::kWeak);
  if (symbol.linkage == Linkage::kExternal && symbol.is_defined())
    out.Describe(id, SymbolTrait::kGlobal);
  if (!symbol.is_local() && symbol.visibility != ssa::Visibility::kDefault) {
    const bool is_hidden = symbol.visibility == ssa::Visibility::kHidden;
    out.Describe(id, is_hidden ? SymbolTrait::kHidden : SymbolTrait::kProtected);
  }
  if (symbol.is_defined()) out.Describe(id, TypeOf(symbol));
}

Section SectionOfFunction(const ssa::Module& module, const OutputOptions& options,
                          ssa::SymbolId id) {
  const NameId name = module.symbols[id].section;
  const std::string_view usual = module.symbols[id].is_cold ? ".text.unlikely" : ".text";
  if (!name) return UsualSection(usual, options.function_sections, module.NameOf(id));
  Section section = Section::Named(module.names[name]);
  section.flags |= SHF_ALLOC | SHF_EXECINSTR;
  return section;
}

void WriteData(Stream& out, const ssa::Module& module, const OutputOptions& options) {
  DataWriter(out, module, options).Run();
}

}  // namespace huecc::codegen
