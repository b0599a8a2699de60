// Fills in the module's debug information. It looks at each function after it has been lowered, and
// changes nothing in it but to say which variable each slot holds.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <vector>

#include "frontend/lower/debug/type_describer.h"
#include "frontend/lower/debug/variable_homes.h"
#include "frontend/lower/symbols.h"

namespace huecc::frontend::lower {

class Describer {
 public:
  Describer(const Symbols& symbols, ssa::DebugInfo& info)
      : unit_(symbols.unit), ast_(unit_.ast), symbols_(symbols), info_(info), types_(unit_, info) {}

  void DescribeFunction(DeclId decl, ssa::Function& function, const VariableHomes& homes);
  // After all functions.
  void DescribeGlobals();

 private:
  struct OpenScope {
    ssa::DebugScopeId scope;
    SourceLocation last;
  };

  void WalkBody(NodeId body, ssa::DebugScopeId outermost);
  ssa::DebugScopeId EnterScope(NodeId node, std::span<const NodeId> statements,
                               ssa::DebugScopeId parent);
  void CloseScopesWithin(ssa::DebugScopeId scope, SourceLocation at_latest);
  void AddBoundary(SourceLocation location, ssa::DebugScopeId scope);
  void NoteUse(NodeId node);
  void NoteAssignment(NodeId target);

  void AddDeclared(std::span<const NodeId> statements);
  void AddParameters(const FunctionBody& body);
  ssa::DebugVariableId AddVariable(DeclId decl);
  void TieToSlot(ssa::ValueId address, ssa::DebugVariableId variable);
  ssa::DebugSlice VariablesFrom(uint32_t first) const {
    return {first, info_.variables.size() - first};
  }

  const TranslationUnit& unit_;
  const Ast& ast_;
  const Symbols& symbols_;
  ssa::DebugInfo& info_;
  TypeDescriber types_;

  // About the current function.
  ssa::Function* function_ = nullptr;
  const VariableHomes* homes_ = nullptr;
  ssa::DebugFunction described_;
  absl::flat_hash_map<DeclId, ssa::DebugVariableId> parameters_;
  std::vector<OpenScope> open_scopes_;
};

}  // namespace huecc::frontend::lower
