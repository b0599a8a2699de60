#include "frontend/ast/ast.h"

#include <algorithm>
#include <utility>

#include "frontend/ast/shapes.h"
#include "frontend/ast/specifiers.h"

namespace huecc::frontend {
namespace {

constexpr FieldShape ParseField(std::string_view word) {
  FieldShape field{.is_optional = word.ends_with('?'), .is_list = word.ends_with('*')};
  if (field.is_optional || field.is_list) word.remove_suffix(1);
  field.word = word;
  field.is_child = word[0] <= 'Z' || word == "expr" || word == "stmt" || word == "init" ||
                   word == "operand" || word == "node";
  return field;
}

template <typename View>
constexpr NodeShape ParseShape(std::string_view name, std::string_view words) {
  NodeShape shape{name};
  size_t count = 0;
  while (!words.empty()) {
    const size_t length = std::min(words.find(' '), words.size());
    shape.fields[count++] = ParseField(words.substr(0, length));
    words.remove_prefix(std::min(length + 1, words.size()));
  }
  assert(count * sizeof(uint32_t) == (std::is_empty_v<View> ? 0 : sizeof(View)));
  return shape;
}

#define HUECC_SHAPE(view, shape) ParseShape<view>(#view, shape),
constexpr NodeShape kShapes[] = {HUECC_NODES(HUECC_SHAPE)};
#undef HUECC_SHAPE

}  // namespace

const NodeShape& ShapeOf(NodeKind kind) { return kShapes[std::to_underlying(kind)]; }

std::string_view Spelling(UnaryOperator op) {
  static constexpr std::string_view kSpellings[] = {"+",  "-",  "~",  "!",  "&",        "*",
                                                    "++", "--", "++", "--", "__real__", "__imag__"};
  return kSpellings[std::to_underlying(op)];
}

std::string_view Spelling(BinaryOperator op) {
  static constexpr std::string_view kSpellings[] = {
      "*", "/", "%",  "+",  "-",  "<<", ">>", "&",  "^", "|",
      "<", ">", "<=", ">=", "==", "!=", "&&", "||", ","};
  return kSpellings[std::to_underlying(op)];
}

std::string SpellSpecifiers(uint32_t keywords) {
  std::string text;
  const auto append = [&](uint32_t specifier, std::string_view spelling) {
    if ((keywords & specifier) != 0) text.append(text.empty() ? "" : " ").append(spelling);
  };
#define HUECC_APPEND(name, spelling) append(Specifier::k##name, spelling);
  HUECC_SPECIFIERS(HUECC_APPEND)
#undef HUECC_APPEND
  if ((keywords & Specifier::kSecondLong) != 0) text.insert(text.find("long"), "long ");
  return text;
}

void Ast::Parenthesize(NodeId node, SourceLocation open, SourceLocation close) {
  nodes_[node].is_parenthesized = true;
  nodes_[node].extent.first = open;
  nodes_[node].extent.last = close;
}

void Ast::MarkAsExtension(NodeId first) {
  for (uint32_t index = first.index(); index < size(); ++index) {
    nodes_[NodeId(index)].is_extension = true;
  }
}

void Ast::AppendChildren(NodeId node, std::vector<NodeId>& children) const {
  const NodeShape& shape = ShapeOf(kind(node));
  for (size_t index = 0; index < shape.fields.size(); ++index) {
    const uint32_t field = nodes_[node].fields[index];
    if (!shape.fields[index].is_child) continue;
    if (shape.fields[index].is_list) {
      const auto list = lists_[ListId{field}];
      children.append_range(list);
    } else if (NodeId(field)) {
      children.emplace_back(field);
    }
  }
}

}  // namespace huecc::frontend
