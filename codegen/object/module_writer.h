// Puts a module's functions, data and file-scope assembly together into one output.
//
//   ModuleWriter writer(module, options);
//   for (each function, in order) writer.Append(fragment from a FunctionWriter);
//   std::string object = writer.Finish();
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "codegen/object/fragment.h"
#include "codegen/object/output_options.h"
#include "ssa/module.h"

namespace huecc::codegen {

class DebugUnit;
class ObjectBuilder;
class Stream;

// Every member may throw AssemblyError, if the module holds assembly.
class ModuleWriter {
 public:
  ModuleWriter(const ssa::Module& module, const OutputOptions& options);
  ~ModuleWriter();

  // Null without -g.
  const DebugUnit* debug_unit() const { return debug_unit_.get(); }
  void Append(const Fragment& fragment);
  // The bytes of the ELF object, or the assembly text.
  std::string Finish();

 private:
  void BeginFragment();
  void AppendHeader();
  void AppendData();
  void AppendDeclarations();

  const ssa::Module& module_;
  const OutputOptions& options_;
  std::unique_ptr<Stream> out_;
  std::unique_ptr<ObjectBuilder> object_;  // null for -S
  std::unique_ptr<DebugUnit> debug_unit_;
  uint32_t fragment_count_ = 0;
  std::string text_;
  IdVector<ssa::SymbolId, bool> is_used_;  // for -S
};

// Assembles a whole .s file to the bytes of an object. Throws AssemblyError, whose message starts
// with "file:line: error: ".
std::string Assemble(std::string_view source, std::string_view file_name);

}  // namespace huecc::codegen
