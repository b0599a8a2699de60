// Prints a module: its heading, its declarations and data, and its functions.
#include <absl/strings/str_cat.h>

#include "ssa/text/printer.h"
#include "ssa/text/spelling.h"
#include "ssa/text/syntax.h"

namespace huecc::ssa {
namespace {

using SymbolSet = IdVector<SymbolId, uint8_t>;

void MarkMentioned(const Function& function, SymbolSet& mentioned) {
  for (const SymbolId label : function.labels) mentioned[label] = true;
  const auto mark = [&](ValueId value) {
    if (function.Is(value, Opcode::kGlobal) || function.Is(value, Opcode::kThreadLocal)) {
      mentioned[function.payload<SymbolId>(value)] = true;
    }
  };
  for (const BlockId block : function.block_ids()) {
    for (const ValueId value : function.instructions(block)) {
      mark(value);
      for (const ValueId operand : function.operands(value)) mark(operand);
    }
  }
}

SymbolSet FindPrintedSymbols(const Module& module) {
  SymbolSet printed(module.symbols.size());
  for (const SymbolId id : module.symbols.ids()) {
    const Symbol& symbol = module.symbols[id];
    if (symbol.kind == SymbolKind::kLabel) continue;
    if (symbol.function || symbol.data || symbol.alias_of) printed[id] = true;
    if (symbol.alias_of) printed[symbol.alias_of] = true;
    if (symbol.function) MarkMentioned(module.functions[symbol.function], printed);
    if (!symbol.data) continue;
    for (const DataRelocation& relocation : module.data[symbol.data].relocations) {
      printed[relocation.target] = true;
      if (relocation.base) printed[relocation.base] = true;
    }
  }
  return printed;
}

// Lines of "offset: bytes" for the bytes from `begin` to `end`. Long runs of zeros are left out.
void AppendBytes(std::string& text, const Data& data, uint64_t begin, uint64_t end) {
  constexpr uint64_t kBytesPerLine = 64;
  const std::string_view bytes(reinterpret_cast<const char*>(data.bytes.data()),
                               std::min<uint64_t>(end, data.bytes.size()));
  while ((begin = bytes.find_first_not_of('\0', begin)) != std::string_view::npos) {
    std::string_view line = bytes.substr(begin, kBytesPerLine);
    line = line.substr(0, line.find_last_not_of('\0') + 1);
    absl::StrAppend(&text, "  ", begin, ": ", text::Quoted(line), "\n");
    begin += line.size();
  }
}

std::string RelocationText(const Module& module, const DataRelocation& relocation) {
  std::string text = absl::StrCat("  ", relocation.offset, ":");
  if (relocation.size != SizeOf(kAddressType)) {
    text::AppendWord(text, NameOf(IntegerOfSize(relocation.size)));
  }
  text::AppendWord(text, SymbolText(module, relocation.target));
  if (relocation.base) text += " - " + SymbolText(module, relocation.base);
  if (relocation.addend != 0) absl::StrAppend(&text, " + ", relocation.addend);
  return text + '\n';
}

std::string DataText(const Module& module, const Data& data) {
  std::string contents;
  uint64_t offset = 0;
  for (const DataRelocation& relocation : data.relocations) {
    AppendBytes(contents, data, offset, relocation.offset);
    contents += RelocationText(module, relocation);
    offset = relocation.offset + relocation.size;
  }
  AppendBytes(contents, data, offset, data.size);
  const std::string heading = absl::StrCat(" size ", data.size, data.is_string ? " string" : "");
  return contents.empty() ? heading : heading + " {\n" + contents + "}";
}

// Anything but a function with a body.
std::string DeclarationText(const Module& module, SymbolId id) {
  const Symbol& symbol = module.symbols[id];
  std::string text(text::kSymbolKinds[static_cast<int>(symbol.kind)]);
  text += ' ' + SymbolText(module, id) + text::AttributesText(module, id);
  if (symbol.data) text += DataText(module, module.data[symbol.data]);
  if (symbol.function && module.IsLive(symbol.function)) {
    text += " in " + SymbolText(module, module.functions[symbol.function].symbol);
  }
  return text + '\n';
}

}  // namespace

std::string SymbolText(const Module& module, SymbolId symbol) {
  return text::NameText('@', module.NameOf(symbol));
}

std::string PrintModule(const Module& module, const PrintOptions& options) {
  std::string text = absl::StrCat("ssa ", text::kFormatVersion, "\n");
  if (module.source_file) text += "source " + text::Quoted(module.names[module.source_file]) + '\n';
  if (module.is_interposable) text += "interposable\n";
  if (module.hot_count != 0) absl::StrAppend(&text, "hot ", module.hot_count, "\n");
  for (const FileScopeAsm& statement : module.file_scope_asms) {
    text += "asm " + text::Quoted(module.names[statement.text]) + '\n';
  }

  const SymbolSet printed = FindPrintedSymbols(module);
  std::string declarations;
  for (const SymbolId id : module.symbols.ids()) {
    const Symbol& symbol = module.symbols[id];
    const bool has_body = symbol.function && symbol.kind == SymbolKind::kFunction;
    if (printed[id] && !has_body) declarations += DeclarationText(module, id);
  }
  if (!declarations.empty()) text += '\n' + declarations;
  for (const FunctionId id : module.functions.ids()) {
    if (module.IsLive(id)) text += '\n' + PrintFunction(module, module.functions[id], options);
  }
  return text;
}

}  // namespace huecc::ssa
