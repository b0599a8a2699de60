// Finds which code belongs to which scope of a function, and of the calls inlined into it.
//
// Nothing in the IR marks scopes. An instruction's source location tells its scope, however the
// passes have moved it, so a scope is just the set of address ranges whose origins lie within it.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <utility>
#include <vector>

#include "codegen/object/expression.h"
#include "ssa/debug_info.h"

namespace huecc::codegen {

class ScopeTree {
 public:
  using NodeId = Id<struct ScopeNodeTag>;
  using RangeId = Id<struct ScopeRangeTag>;

  struct Range {
    Label start;
    Label end;
    RangeId next;
  };
  // One scope, in one inlined copy of its function.
  struct Node {
    ssa::InlineSiteId site;
    ssa::DebugScopeId scope;
    NodeId parent;
    uint32_t depth = 0;
    NodeId first_child;
    NodeId last_child;
    NodeId next_sibling;
    RangeId first_range;
    RangeId last_range;
  };
  static constexpr NodeId kRoot{0};

  explicit ScopeTree(const ssa::DebugInfo& info) : info_(info) {}

  void Begin(const ssa::Function& function, Label start);
  NodeId NodeOf(ssa::Origin origin);
  NodeId current() const { return current_; }
  // The code from `here` on lies in `node`.
  void Enter(NodeId node, Label here);
  void End(Label end);

  IdRange<NodeId> ids() const { return nodes_.ids(); }
  const Node& operator[](NodeId node) const { return nodes_[node]; }
  const Range& operator[](RangeId range) const { return ranges_[range]; }

 private:
  ssa::DebugScopeId ScopeAt(const ssa::DebugFunction& function, SourceLocation location) const;
  NodeId NodeOf(ssa::InlineSiteId site, ssa::DebugScopeId scope);
  NodeId Open(NodeId node, Label here);
  NodeId Close(NodeId node, Label here);

  const ssa::DebugInfo& info_;
  const ssa::Function* function_ = nullptr;
  IdVector<NodeId, Node> nodes_;
  IdVector<RangeId, Range> ranges_;
  absl::flat_hash_map<std::pair<ssa::InlineSiteId, ssa::DebugScopeId>, NodeId> node_by_key_;
  NodeId current_;
};

}  // namespace huecc::codegen
