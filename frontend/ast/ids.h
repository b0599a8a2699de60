// The typed indices by which the front end's tables refer to each other.
#pragma once

#include "support/id.h"

namespace huecc::frontend {

using NodeId = Id<struct NodeTag>;          // a node of the syntax tree
using DeclId = Id<struct DeclTag>;          // a variable, function, typedef or enumerator
using TagId = Id<struct TagTag>;            // a struct, union or enum
using MemberId = Id<struct MemberTag>;      // a member of a struct or union
using LabelId = Id<struct LabelTag>;        // a label
using ConstantId = Id<struct ConstantTag>;  // the value of an arithmetic constant

// A run of consecutive entries in one of the tables.
struct Slice {
  uint32_t start = 0;
  uint32_t size = 0;
};

}  // namespace huecc::frontend
