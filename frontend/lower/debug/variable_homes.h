#pragma once

#include <absl/container/flat_hash_map.h>

#include <span>

#include "frontend/ast/ids.h"
#include "ssa/instruction.h"

namespace huecc::frontend::lower {

// Where lowering has put a function's variables.
struct VariableHomes {
  // The address of each automatic variable; for a variable length array, of a slot that holds it.
  const absl::flat_hash_map<DeclId, ssa::ValueId>& variables;
  const absl::flat_hash_map<NodeId, ssa::ValueId>& length_slots;
  // For each C parameter, the first parameter of the signature that belongs to it.
  std::span<const uint32_t> first_parameters;
};

}  // namespace huecc::frontend::lower
