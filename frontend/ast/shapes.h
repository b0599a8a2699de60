// The shapes that nodes.h declares, taken apart at compile time.
#pragma once

#include <array>
#include <string_view>

#include "frontend/ast/nodes.h"

namespace huecc::frontend {

struct FieldShape {
  std::string_view word;  // without ? or *; empty past the last field
  bool is_child = false;
  bool is_optional = false;
  bool is_list = false;
};

struct NodeShape {
  std::string_view name;
  std::array<FieldShape, 4> fields;
};

const NodeShape& ShapeOf(NodeKind kind);

}  // namespace huecc::frontend
