#include "codegen/dwarf/functions/scope_tree.h"

#include <algorithm>

namespace huecc::codegen {

void ScopeTree::Begin(const ssa::Function& function, Label start) {
  function_ = &function;
  nodes_.clear();
  ranges_.clear();
  node_by_key_.clear();
  const ssa::DebugScopeId scope = info_.functions[info_.function_by_symbol[function.symbol]].scope;
  current_ = node_by_key_[{ssa::InlineSiteId(), scope}] = nodes_.Add({.scope = scope});
  Open(kRoot, start);
}

ssa::DebugScopeId ScopeTree::ScopeAt(const ssa::DebugFunction& function,
                                     SourceLocation location) const {
  const std::span<const ssa::DebugBoundary> boundaries = info_.BoundariesOf(function);
  if (boundaries.empty()) return function.scope;
  const auto after = std::ranges::upper_bound(boundaries, info_.sources.InvocationOf(location), {},
                                              &ssa::DebugBoundary::location);
  return after == boundaries.begin() ? function.scope : after[-1].scope;
}

ScopeTree::NodeId ScopeTree::NodeOf(ssa::Origin origin) {
  for (;; origin = function_->inline_sites[origin.inlined_at].call) {
    const ssa::SymbolId owner =
        origin.inlined_at ? function_->inline_sites[origin.inlined_at].callee : function_->symbol;
    if (const ssa::DebugFunctionId described = info_.function_by_symbol.GetOrDefault(owner))
      return NodeOf(origin.inlined_at, ScopeAt(info_.functions[described], origin.location));
  }
}

ScopeTree::NodeId ScopeTree::NodeOf(ssa::InlineSiteId site, ssa::DebugScopeId scope) {
  if (const auto found = node_by_key_.find(std::pair(site, scope)); found != node_by_key_.end())
    return found->second;
  const ssa::DebugScopeId outer = info_.scopes[scope].parent;
  const NodeId parent = outer ? NodeOf(site, outer) : NodeOf(function_->inline_sites[site].call);
  const NodeId node = nodes_.Add({site, scope, parent, nodes_[parent].depth + 1});
  const NodeId elder = std::exchange(nodes_[parent].last_child, node);
  (elder ? nodes_[elder].next_sibling : nodes_[parent].first_child) = node;
  return node_by_key_[{site, scope}] = node;
}

// Walks up from both ends to their common ancestor, whose range goes on.
void ScopeTree::Enter(NodeId node, Label here) {
  NodeId left = std::exchange(current_, node);
  while (left != node) {
    if (nodes_[left].depth >= nodes_[node].depth) {
      left = Close(left, here);
    } else {
      node = Open(node, here);
    }
  }
}

void ScopeTree::End(Label end) {
  Enter(kRoot, end);
  Close(kRoot, end);
}

// These two return the parent.
ScopeTree::NodeId ScopeTree::Open(NodeId id, Label here) {
  Node& node = nodes_[id];
  const RangeId range = ranges_.Add({here});
  (node.last_range ? ranges_[node.last_range].next : node.first_range) = range;
  node.last_range = range;
  return node.parent;
}

ScopeTree::NodeId ScopeTree::Close(NodeId id, Label here) {
  ranges_[nodes_[id].last_range].end = here;
  return nodes_[id].parent;
}

}  // namespace huecc::codegen
