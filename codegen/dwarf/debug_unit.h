// The debug information of a module as a whole: one DWARF compilation unit. Its start is written
// before the functions and its end after them. In between it is only read, by any thread.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <string>
#include <string_view>
#include <vector>

#include "codegen/assembler/stream.h"
#include "codegen/dwarf/entries.h"
#include "ssa/debug_info.h"
#include "ssa/module.h"

namespace huecc::codegen {

class DebugUnit {
 public:
  // The module has debug information, and its passes have run.
  explicit DebugUnit(const ssa::Module& module);

  void WriteStart(Stream& out) const;
  // The types, the global variables, and the address ranges.
  void WriteEnd(Stream& out) const;

  const ssa::Module& module() const { return module_; }
  const ssa::DebugInfo& info() const { return info_; }
  std::string_view NameOf(NameId name) const { return name ? module_.names[name] : ""; }
  SourceLine LineOf(SourceLocation location) const;

  Label LabelOf(ssa::DebugTypeId type) const;
  // The entry that the inlined copies of a function refer to.
  Label AbstractEntryOf(ssa::DebugFunctionId function) const { return FunctionLabel(function, 0); }
  Label CodeStartOf(ssa::DebugFunctionId function) const { return FunctionLabel(function, 1); }
  Label CodeEndOf(ssa::DebugFunctionId function) const { return FunctionLabel(function, 2); }

  // These write parts of entries.
  void WriteFileAndLine(DebugBytes& out, SourceLocation location) const;
  void BeginFunction(DebugBytes& out, Entry entry, const ssa::DebugFunction& function,
                     bool has_children) const;
  void WriteStaticAddress(DebugBytes& out, const ssa::DebugVariable& variable) const;

 private:
  void FindFunctions();
  void NumberFiles();
  void AddFile(std::string_view name);
  std::string MapPrefix(std::string_view path) const;
  Label FunctionLabel(ssa::DebugFunctionId function, uint32_t which) const;
  void WriteGlobals(DebugBytes& out) const;
  void WriteAddressRanges(DebugBytes& out) const;

  const ssa::Module& module_;
  const ssa::DebugInfo& info_;
  std::vector<ssa::DebugFunctionId> emitted_;
  IdVector<ssa::DebugFunctionId, bool> is_inlined_;
  std::vector<std::string_view> files_;  // file N + 1 of the line table
  absl::flat_hash_map<std::string_view, uint32_t> file_numbers_;
};

}  // namespace huecc::codegen
