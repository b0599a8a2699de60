#include "driver/explain/syntax.h"

#include <algorithm>

#include "frontend/ast/dump.h"

namespace huecc::driver::explain {
namespace {

using frontend::NodeId;
using frontend::Token;

class SyntaxRecorder {
 public:
  SyntaxRecorder(const frontend::TranslationUnit& unit, SourceTable& sources, Json& out)
      : unit_(unit), sources_(sources), out_(out) {}

  void Record(NodeId definition, std::span<const Token> tokens) {
    const frontend::Ast& ast = unit_.ast;
    frontend::Ast::Extent extent = ast.extent(definition);
    // The definition's own extent starts at its name.
    const NodeId declaration = ast.Get<frontend::FunctionDefinition>(definition).declaration;
    extent.first = ast.extent(ast.Get<frontend::Declaration>(declaration).specifiers).first;
    out_["first"] = sources_.PositionOf(extent.first);
    out_["last"] = sources_.PositionOf(extent.last);
    auto token = std::ranges::find(tokens, extent.first, &Token::location);
    for (; token != tokens.end(); ++token) {
      RecordToken(*token);
      if (token->location == extent.last) break;
    }
    for (const NodeId node : NodesOf(definition)) RecordNode(node);
  }

 private:
  std::vector<NodeId> NodesOf(NodeId root) const {
    std::vector<NodeId> nodes{root};
    for (size_t next = 0; next < nodes.size(); ++next) unit_.ast.AppendChildren(nodes[next], nodes);
    std::ranges::sort(nodes);
    return nodes;
  }

  void RecordToken(const Token& token) {
    NameId macro;
    for (SourceLocation at = token.location; SourceManager::IsInMacro(at);) {
      const SourceManager::Expansion& expansion = sources_.sources().ExpansionOf(at);
      macro = expansion.macro;
      at = expansion.invocation;
    }
    const bool is_identifier = token.Is(frontend::TokenKind::kIdentifier);
    out_["tokens"].push_back(
        Json::array({CategoryOf(token.kind), SpellingOf(token, unit_.names),
                     sources_.PositionOf(token.location),
                     Mention(is_identifier ? token.name : NameId()), Mention(macro)}));
  }

  void RecordNode(NodeId node) {
    const frontend::NodeDescription description = Describe(unit_, node);
    Json& record = out_["nodes"].emplace_back();
    record["id"] = node.index();
    record["kind"] = description.kind;
    record["detail"] = description.detail;
    record["first"] = sources_.PositionOf(unit_.ast.extent(node).first);
    record["last"] = sources_.PositionOf(unit_.ast.extent(node).last);
    std::vector<NodeId> children;
    unit_.ast.AppendChildren(node, children);
    Json& list = record["children"] = Json::array();
    for (const NodeId child : children) list.push_back(child.index());
    if (description.name) record["name"] = Mention(description.name);
    if (description.decl) record["declaration"] = Mention(description.decl);
    if (description.type) record["type"] = Mention(description.type);
    if (description.converted) record["converted"] = Mention(description.converted);
    if (description.is_lvalue) record["lvalue"] = true;
    if (!description.constant.empty()) record["constant"] = description.constant;
  }

  // Each Mention gives the key of an entry in one of the tables, and makes the entry if it is new.
  template <typename Make>
  Json Mention(const char* table, uint32_t key, Make make) {
    Json& entry = out_[table][std::to_string(key)];
    if (entry.is_null()) entry = make();
    return key;
  }

  Json Mention(NameId name) {
    return name ? Mention("names", name.index(), [&] { return unit_.names[name]; }) : Json();
  }

  Json Mention(frontend::TypeId type) {
    return type ? Mention("types", type.bits(), [&] { return unit_.types.Spell(type); }) : Json();
  }

  Json Mention(frontend::DeclId id) {
    const frontend::Decl& decl = unit_.decls[id];
    return Mention("declarations", id.index(), [&] {
      // Pointing at a library's declaration would bring its whole header into the page.
      const bool is_shown = !sources_.sources().IsInSystemHeader(decl.location);
      return Json{{"name", Mention(decl.name)},
                  {"type", Mention(decl.type)},
                  {"position", is_shown ? sources_.PositionOf(decl.location) : Json()}};
    });
  }

  const frontend::TranslationUnit& unit_;
  SourceTable& sources_;
  Json& out_;
};

NodeId FindDefinition(const frontend::TranslationUnit& unit, SourceLocation location) {
  for (const frontend::DeclId id : unit.decls.ids()) {
    const frontend::Decl& decl = unit.decls[id];
    const bool has_body = decl.kind == frontend::DeclKind::kFunction &&
                          decl.definition != frontend::Definition::kNone;
    if (has_body && decl.location == location) return unit.BodyOf(id).definition;
  }
  return {};
}

}  // namespace

Json RecordSyntax(const frontend::TranslationUnit* unit, std::span<const Token> tokens,
                  SourceLocation location, SourceTable& sources) {
  Json out{{"first", nullptr}, {"last", nullptr}};
  out["tokens"] = out["nodes"] = Json::array();
  out["names"] = out["declarations"] = out["types"] = Json::object();
  if (const NodeId definition = unit ? FindDefinition(*unit, location) : NodeId()) {
    SyntaxRecorder(*unit, sources, out).Record(definition, tokens);
  }
  return out;
}

}  // namespace huecc::driver::explain
