#include "frontend/ast/dump.h"

#include <absl/strings/escaping.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>

#include <algorithm>
#include <ranges>

#include "frontend/ast/shapes.h"
#include "frontend/ast/specifiers.h"
#include "frontend/ast/translation_unit.h"
#include "support/errors.h"

namespace huecc::frontend {
namespace {

// A long chain of operators would otherwise print a quadratic amount of space.
constexpr size_t kMaxIndent = 100;

std::string ShowNumber(const Type& type, Number number) {
  if (type.kind == TypeKind::kFloating) return absl::StrFormat("%.10Lg", number.floating);
  return type.is_signed ? absl::StrFormat("%d", absl::int128(number.integer))
                        : absl::StrFormat("%d", absl::uint128(number.integer));
}

std::string ShowName(const TranslationUnit& unit, NameId name) {
  return name ? std::string(unit.names[name]) : "";
}

// IDs are shown, since they tell apart things of one name.
std::string ShowField(const TranslationUnit& unit, std::string_view word, uint32_t field) {
  const std::string id = absl::StrCat("#", field);
  if (word == "name") return ShowName(unit, NameId(field));
  if (word == "decl") return ShowName(unit, unit.decls[DeclId(field)].name) + id;
  if (word == "label") return ShowName(unit, unit.labels[LabelId(field)].name) + id;
  if (word == "tag") return ShowName(unit, unit.types.tags[TagId(field)].name) + id;
  if (word == "unary") {
    const auto op = static_cast<UnaryOperator>(field);
    const bool is_postfix =
        op == UnaryOperator::kPostIncrement || op == UnaryOperator::kPostDecrement;
    return (is_postfix ? "postfix " : "") + std::string(Spelling(op));
  }
  if (word == "binary") return std::string(Spelling(static_cast<BinaryOperator>(field)));
  if (word == "keywords") return SpellSpecifiers(field);
  if (word == "arrow") return field != 0 ? "->" : ".";
  if (word == "number" && field != 0) return std::to_string(field);
  if (word == "string" && NameId(field)) {
    return '"' + absl::CEscape(std::string(unit.strings[NameId(field)])) + '"';
  }
  return "";
}

void DescribeFacts(const TranslationUnit& unit, NodeId node, NodeDescription& description) {
  if (node.index() >= unit.facts.size() || !unit.TypeOf(node)) return;
  const TypeId type = description.type = unit.TypeOf(node);
  if (!IsExpression(unit.ast.kind(node))) return;
  description.is_lvalue = unit.IsLvalue(node);
  const Number* value = unit.FoldedValueOf(node);
  if (value != nullptr && !unit.types.IsComplex(type))
    description.constant = ShowNumber(unit.types[type], *value);
  const TypeId converted = unit.ConvertedTypeOf(node);
  if (converted != type.Unqualified()) description.converted = converted;
}

std::string ShowNode(const TranslationUnit& unit, NodeId node) {
  const NodeDescription description = Describe(unit, node);
  std::string text(description.kind);
  if (!description.detail.empty()) text += " " + description.detail;
  if (description.type) text += " : " + unit.types.Spell(description.type);
  if (description.is_lvalue) text += " lvalue";
  if (!description.constant.empty()) text += " = " + description.constant;
  if (description.converted) text += " => " + unit.types.Spell(description.converted);
  return text;
}

bool Fits(std::string_view word, NodeKind kind) {
  if (word == "expr") return IsExpression(kind);
  if (word == "stmt") return IsStatement(kind);
  if (word == "init") return IsExpression(kind) || kind == NodeKind::kInitializerList;
  if (word == "operand") return IsExpression(kind) || kind == NodeKind::kTypeName;
  return word == "node" || word == ShapeOf(kind).name;
}

void VerifyChild(const Ast& ast, NodeId parent, const FieldShape& field, NodeId child,
                 std::vector<bool>& has_parent) {
  const auto fail = [&](const char* problem) {
    throw InternalError(absl::StrCat("node ", parent.index(), ", a ",
                                     std::string(ShapeOf(ast.kind(parent)).name), ": its ",
                                     std::string(field.word), " ", problem));
  };
  if (!child) {
    if (!field.is_optional) fail("is missing");
    return;
  }
  if (child >= parent) fail("does not come before it");
  if (!Fits(field.word, ast.kind(child))) fail("is of the wrong kind");
  if (has_parent[child.index()]) fail("has another parent");
  has_parent[child.index()] = true;
}

}  // namespace

NodeDescription Describe(const TranslationUnit& unit, NodeId node) {
  const NodeShape& shape = ShapeOf(unit.ast.kind(node));
  NodeDescription description{shape.name};
  for (size_t index = 0; index < shape.fields.size(); ++index) {
    if (shape.fields[index].is_child) continue;
    const std::string_view word = shape.fields[index].word;
    const uint32_t field = unit.ast.fields(node)[index];
    if (word == "name") description.name = NameId(field);
    if (word == "decl") description.decl = DeclId(field);
    const std::string text = ShowField(unit, word, field);
    if (!text.empty()) description.detail += (description.detail.empty() ? "" : " ") + text;
  }
  if (description.decl) description.name = unit.decls[description.decl].name;
  DescribeFacts(unit, node, description);
  return description;
}

std::string PrintAst(const TranslationUnit& unit) {
  std::string text;
  std::vector<std::pair<NodeId, size_t>> pending;
  std::vector<NodeId> children;
  for (const NodeId root : unit.external_declarations | std::views::reverse) {
    pending.emplace_back(root, 0);
  }
  while (!pending.empty()) {
    const auto [node, indent] = pending.back();
    pending.pop_back();
    text.append(indent, ' ').append(ShowNode(unit, node)).append("\n");
    children.clear();
    unit.ast.AppendChildren(node, children);
    for (const NodeId child : children | std::views::reverse) {
      pending.emplace_back(child, std::min(indent + 2, kMaxIndent));
    }
  }
  return text;
}

void VerifyAst(const TranslationUnit& unit) {
  const Ast& ast = unit.ast;
  std::vector<bool> has_parent(ast.size());
  for (const NodeId node : IdRange<NodeId>(ast.size())) {
    const NodeShape& shape = ShapeOf(ast.kind(node));
    for (size_t index = 0; index < shape.fields.size(); ++index) {
      const FieldShape& field = shape.fields[index];
      const uint32_t bits = ast.fields(node)[index];
      if (field.is_list) {
        for (const NodeId child : ast[ListId{bits}])
          VerifyChild(ast, node, field, child, has_parent);
      } else if (field.is_child) {
        VerifyChild(ast, node, field, NodeId(bits), has_parent);
      }
    }
  }
}

}  // namespace huecc::frontend
