#include "frontend/analyze.h"

#include "frontend/check/declarations/declarations.h"
#include "frontend/check/statements/statements.h"
#include "frontend/check/warnings/warnings.h"
#include "frontend/parse/parser.h"
#include "support/errors.h"

namespace huecc::frontend {
namespace {

void CheckExternalDeclaration(Context& context, NodeId node) {
  TranslationUnit& unit = context.unit;
  unit.facts.resize(unit.ast.size());
  context.needs_nodes =
      unit.keeps_whole_tree || unit.ast.Is<FunctionDefinition>(node) || unit.ast.Is<Asm>(node);
  switch (unit.ast.kind(node)) {
    case NodeKind::kFunctionDefinition: return CheckFunctionDefinition(context, node);
    case NodeKind::kStaticAssert: return CheckStaticAssert(context, node);
    case NodeKind::kAsm: return unit.file_scope_asm.push_back(node);
    default: return CheckDeclaration(context, node);
  }
}

void AnalyzeNextDeclaration(Parser& parser, Context& context) {
  TranslationUnit& unit = context.unit;
  const uint32_t start = unit.ast.size();
  const NodeId node = parser.ParseNextDeclaration();
  if (!node) return;
  CheckExternalDeclaration(context, node);
  if (context.needs_nodes) return unit.external_declarations.push_back(node);
  unit.ast.Truncate(start);
  unit.facts.resize(start);
}

// `#pragma weak name = target` declares `name` if nothing else does.
DeclId DeclareLike(Context& context, const SymbolPragma& pragma) {
  const DeclId target = context.resolver.LinkedEntity(pragma.target);
  if (!target) {
    context.report.Error(pragma.location, "%s is an alias of %s, which is not defined", pragma.name,
                         pragma.target);
    return {};
  }
  const Decl model = context.unit.decls[target];
  const DeclId decl = context.resolver.Declare({pragma.name, pragma.location}, Specifier::kExtern,
                                               model.kind == DeclKind::kFunction);
  context.unit.decls[decl].type = model.type;
  return decl;
}

void ApplySymbolPragma(Context& context, const SymbolPragma& pragma) {
  TranslationUnit& unit = context.unit;
  const bool is_weak = pragma.kind == SymbolPragma::Kind::kWeak;
  DeclId decl = context.resolver.LinkedEntity(pragma.name);
  if (!decl && is_weak && pragma.target) decl = DeclareLike(context, pragma);
  if (!decl || unit.decls[decl].linkage != Linkage::kExternal) return;
  unit.decls[decl].is_weak |= is_weak;
  if (!pragma.target) return;
  DeclAttributes& attributes = EditAttributes(unit, decl);
  NameId& field = is_weak ? attributes.alias : attributes.asm_label;
  if (field) return;
  field = unit.strings.Intern(unit.names[pragma.target]);
  if (is_weak && unit.decls[decl].definition == Definition::kNone) unit.definitions.push_back(decl);
}

}  // namespace

void Analyze(Preprocessor& preprocessor, const LanguageOptions& language, Diagnostics& diagnostics,
             TranslationUnit& unit) {
  if (language.unsigned_char) unit.types.MakeCharUnsigned();
  Reporter report(unit, language, diagnostics);
  Resolver resolver(unit, language, report);
  Parser parser(preprocessor, language, diagnostics, report, resolver, unit);
  Context context{unit, language, report, resolver};
  try {
    if (parser.AtEnd()) report.Extension(parser.location(), "an empty translation unit");
    for (; !parser.AtEnd(); report.Flush()) AnalyzeNextDeclaration(parser, context);
  } catch (const FatalError&) {
    report.Flush();
    throw;
  }
  for (const SymbolPragma& pragma : preprocessor.symbol_pragmas())
    ApplySymbolPragma(context, pragma);
  FinishDefinitions(context);
  WarnAboutFileScope(context);
  report.Flush();
}

}  // namespace huecc::frontend
