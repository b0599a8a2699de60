// Translates C types into the debugger's, each once, as they are asked for.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <vector>

#include "frontend/ast/translation_unit.h"
#include "ssa/debug_info.h"

namespace huecc::frontend::lower {

class TypeDescriber {
 public:
  TypeDescriber(const TranslationUnit& unit, ssa::DebugInfo& info)
      : unit_(unit), types_(unit.types), info_(info) {}

  // The entry is filled in by Complete, since types refer to each other in cycles and long chains.
  ssa::DebugTypeId Of(TypeId type);
  void Complete();
  // The nameless variable that holds the value of an array's length expression.
  ssa::DebugVariableId LengthVariable(NodeId length);

 private:
  Qualifiers OwnQualifiers(TypeId type) const;
  ssa::DebugType Describe(TypeId type);
  ssa::DebugType DescribeQualified(TypeId type);
  ssa::DebugType DescribeBasic(TypeId type) const;
  ssa::DebugType DescribeArray(TypeId type);
  ssa::DebugType DescribeTagged(TypeId type);
  void AddMembers(TypeId type);

  const TranslationUnit& unit_;
  const Types& types_;
  ssa::DebugInfo& info_;
  absl::flat_hash_map<uint32_t, ssa::DebugTypeId> by_bits_;
  std::vector<std::pair<TypeId, ssa::DebugTypeId>> pending_;
  absl::flat_hash_map<NodeId, ssa::DebugVariableId> length_variables_;
};

}  // namespace huecc::frontend::lower
