// The syntax tree: a dense array of small records, children before their parents. Only this class
// knows the packing. Everyone else reads through the views of nodes.h:
//   const auto [condition, body] = ast.Get<While>(node);
#pragma once

#include <array>
#include <cstring>
#include <span>
#include <type_traits>
#include <vector>

#include "frontend/ast/nodes.h"
#include "support/source_location.h"

namespace huecc::frontend {

class Ast {
 public:
  using Fields = std::array<uint32_t, 4>;

  // Where a node's own token is (an operator, say), and its first and last tokens.
  struct Extent {
    SourceLocation location, first, last;
  };

  template <typename View>
  NodeId Add(const View& view, Extent extent) {
    static_assert(sizeof(View) <= sizeof(Fields) && std::is_trivially_copyable_v<View>);
    Node node{{}, extent, KindOfView<View>::kValue};
    if constexpr (!std::is_empty_v<View>) std::memcpy(node.fields.data(), &view, sizeof(View));
    return nodes_.Add(node);
  }
  void Reserve(size_t count) { nodes_.reserve(count); }
  // Forgets the newest nodes.
  void Truncate(uint32_t size) { nodes_.resize(size); }
  ListId AddList(std::span<const NodeId> nodes) { return lists_.Create(nodes); }
  void Parenthesize(NodeId node, SourceLocation open, SourceLocation close);
  // Records that the nodes from `first` on follow __extension__.
  void MarkAsExtension(NodeId first);

  NodeKind kind(NodeId node) const { return nodes_[node].kind; }
  template <typename View>
  bool Is(NodeId node) const {
    return kind(node) == KindOfView<View>::kValue;
  }
  template <typename View>
  View Get(NodeId node) const {
    assert(Is<View>(node));
    View view;
    std::memcpy(static_cast<void*>(&view), nodes_[node].fields.data(), sizeof(View));
    return view;
  }
  std::span<const NodeId> operator[](ListId list) const { return lists_[list]; }

  SourceLocation location(NodeId node) const { return nodes_[node].extent.location; }
  const Extent& extent(NodeId node) const { return nodes_[node].extent; }
  bool is_parenthesized(NodeId node) const { return nodes_[node].is_parenthesized; }
  bool is_extension(NodeId node) const { return nodes_[node].is_extension; }
  uint32_t size() const { return nodes_.size(); }

  // For walks that go by the table of shapes.
  const Fields& fields(NodeId node) const { return nodes_[node].fields; }
  // Appends the children of `node`, in the order of its fields.
  void AppendChildren(NodeId node, std::vector<NodeId>& children) const;

 private:
  struct Node {
    Fields fields;
    Extent extent;
    NodeKind kind;
    bool is_parenthesized = false;
    bool is_extension = false;
  };

  IdVector<NodeId, Node> nodes_;
  ListPool<NodeId> lists_;
};

}  // namespace huecc::frontend
