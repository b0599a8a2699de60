#include "codegen/object/module_writer.h"

#include "codegen/assembler/assembly_error.h"
#include "codegen/assembler/encoding/binary_stream.h"
#include "codegen/assembler/parser/parser.h"
#include "codegen/assembler/syntax.h"
#include "codegen/dwarf/debug_unit.h"
#include "codegen/object/elf/object_builder.h"
#include "codegen/object/symbols.h"

namespace huecc::codegen {
namespace {

std::string_view SourceName(const ssa::Module& module) {
  if (!module.source_file) return {};
  const std::string_view path = module.names[module.source_file];
  return path.substr(path.rfind('/') + 1);
}

}  // namespace

ModuleWriter::ModuleWriter(const ssa::Module& module, const OutputOptions& options)
    : module_(module), options_(options), out_(MakeStream(module, options)) {
  if (options.is_assembly) {
    is_used_.resize(module.symbols.size());
    text_ = "\t.file\t";
    AppendQuoted(text_, SourceName(module));
  } else {
    std::vector<std::string_view> names;
    for (const ssa::SymbolId symbol : module.symbols.ids()) names.push_back(module.NameOf(symbol));
    object_ = std::make_unique<ObjectBuilder>(names);
  }
  if (module.debug_info) debug_unit_ = std::make_unique<DebugUnit>(module);
  AppendHeader();
}

ModuleWriter::~ModuleWriter() = default;

// A function's fragment has the number of its symbol, so the others come after those.
void ModuleWriter::BeginFragment() { out_->Begin(module_.symbols.size() + fragment_count_++); }

void ModuleWriter::Append(const Fragment& fragment) {
  if (object_) return object_->Append(fragment);
  text_ += fragment.text;
  for (const ssa::SymbolId symbol : fragment.used_symbols) is_used_[symbol] = true;
}

void ModuleWriter::AppendHeader() {
  BeginFragment();
  out_->SwitchSection(Section::Named(".text"));
  for (const auto& [text, location] : module_.file_scope_asms)
    out_->Source(module_.names[text], location);
  if (debug_unit_) debug_unit_->WriteStart(*out_);
  Append(out_->Finish());
}

void ModuleWriter::AppendData() {
  BeginFragment();
  WriteData(*out_, module_, options_);
  if (debug_unit_) debug_unit_->WriteEnd(*out_);
  Append(out_->Finish());
}

// An object lists only the declarations that it refers to, but GNU as lists all that it hears of.
void ModuleWriter::AppendDeclarations() {
  BeginFragment();
  for (const ssa::SymbolId symbol : module_.symbols.ids()) {
    if (!module_.symbols[symbol].is_defined() && (object_ || is_used_[symbol]))
      DescribeSymbol(*out_, module_, symbol);
  }
  out_->SwitchSection(Section::Named(".note.GNU-stack"));
  Append(out_->Finish());
}

std::string ModuleWriter::Finish() {
  AppendData();
  AppendDeclarations();
  return object_ ? object_->Finish(SourceName(module_)) : std::move(text_);
}

std::string Assemble(std::string_view source, std::string_view file_name) {
  BinaryStream out;
  out.Begin(0);
  out.SwitchSection(Section::Named(".text"));
  Parser parser(out);
  parser.ParseFile(source, file_name);
  try {
    ObjectBuilder object({});
    object.Append(out.Finish());
    return object.Finish(parser.source_name());
  } catch (const AssemblyError& error) {
    throw AssemblyError(std::string(file_name) + ": error: " + error.what());
  }
}

}  // namespace huecc::codegen
