// Checks function definitions (C17 6.9.1), old-style ones too.
#include "frontend/check/declarations/declarations.h"
#include "frontend/check/statements/statements.h"
#include "frontend/check/warnings/warnings.h"

namespace huecc::frontend {
namespace {

class FunctionChecker : CheckerPart {
 public:
  FunctionChecker(Context& context, NodeId node)
      : CheckerPart(context),
        node_(node),
        definition_(ast.Get<FunctionDefinition>(node)),
        specifiers_(ast.Get<Declaration>(definition_.declaration).specifiers),
        declared_(ast.Get<InitDeclarator>(
            ast[ast.Get<Declaration>(definition_.declaration).declarators][0])),
        list_(ast.Get<FunctionOf>(ast[ast.Get<Declarator>(declared_.declarator).derivations][0])),
        decl_(unit.decls[declared_.decl]),
        body_{node, definition_.body} {}

  void Check() {
    const size_t sizes = context.sizes.size();
    TypeId type = BuildDeclaredType(context, BuildSpecifiedType(context, specifiers_), specifiers_,
                                    declared_.declarator, DeclaratorSite::kFunctionDefinition);
    const TypeId result = CheckResult(types.TargetOf(type).Unqualified());
    WarnIfUndeclared();
    if (list_.style == FunctionOf::kOldStyle) {
      type = CheckOldStyleParameters(type);
    } else {
      CheckPrototypeParameters();
    }
    for (const NodeId size : std::span(context.sizes).subspan(sizes)) {
      if (ast.Is<ArrayOf>(size))
        report.Error(size, "'[*]' is not allowed in a function definition");
    }
    KeepSizes(context, node_, sizes);
    const bool is_defined = Declare(type);
    if (unit.names[decl_.name] == "main" && context.language.hosted) CheckMain(result);
    CheckBody(result);
    if (!is_defined) return;
    decl_.contents = unit.bodies.size();
    unit.bodies.push_back(std::move(body_));
  }

 private:
  uint32_t keywords() const { return ast.Get<Specifiers>(specifiers_).keywords; }

  TypeId CheckResult(TypeId result) {
    if (IsComplete(result) || types.IsVoid(result)) return result;
    return report.Error(node_, "%s returns the incomplete type %s", decl_.name, result);
  }

  void WarnIfUndeclared() {
    const bool is_declared = decl_.type && !decl_.is_implicit;
    if (decl_.linkage != Linkage::kExternal || (is_declared && types[decl_.type].has_prototype) ||
        (keywords() & Specifier::kInline) != 0 || unit.names[decl_.name] == "main") {
      return;
    }
    if (report.IsEnabled(WarningId::kMissingPrototypes, node_)) {
      report.Warn(WarningId::kMissingPrototypes, node_, "no previous prototype for %s", decl_.name);
    } else if (!is_declared) {
      report.Warn(WarningId::kMissingDeclarations, node_, "no previous declaration of %s",
                  decl_.name);
    }
  }

  bool Declare(TypeId type) {
    constexpr uint32_t kAllowed = Specifier::kStatic | Specifier::kExtern;
    const uint32_t classes = keywords() & Specifier::kStorageClasses;
    if ((classes & ~kAllowed) != 0 || classes == kAllowed) {
      report.Error(specifiers_, "a function definition cannot be '%s'", SpellSpecifiers(classes));
      return false;
    }
    if (!MergeDeclaration(context, {declared_.decl, type, specifiers_, declared_.declarator, true}))
      return false;
    constexpr uint32_t kExternInline = Specifier::kExtern | Specifier::kInline;
    const bool may_be_replaced = (keywords() & kExternInline) == kExternInline &&
                                 (decl_.is_gnu_inline || context.language.gnu89_inline);
    return Define(context, declared_.decl,
                  may_be_replaced ? Definition::kInlineOnly : Definition::kFull, node_);
  }

  void AddParameter(NodeId node, TypeId passed_as) {
    const DeclId id = ast.Get<Parameter>(node).decl;
    Decl& parameter = unit.decls[id];
    if (!IsComplete(parameter.type)) {
      parameter.type = report.Error(node, "the parameter %s has the incomplete type %s",
                                    parameter.name, parameter.type);
    }
    parameter.definition = Definition::kFull;
    body_.parameters.push_back({id, passed_as.Unqualified()});
  }

  void CheckPrototypeParameters() {
    for (const NodeId node : ast[list_.parameters]) {
      const Decl& parameter = unit.decls[ast.Get<Parameter>(node).decl];
      if (types.IsVoid(parameter.type)) continue;
      if (!parameter.name) report.Needs(Standard::kC23, node, "unnamed parameters in a definition");
      AddParameter(node, parameter.type);
    }
  }

  // Returns the function's type, which is that of an earlier prototype if the parameters fit it.
  TypeId CheckOldStyleParameters(TypeId type) {
    for (const NodeId declaration : ast[definition_.parameters])
      DeclareOldStyleParameters(declaration);
    const auto parameters = ast[list_.parameters];
    const bool has_prototype = types[decl_.type].has_prototype && !decl_.is_implicit;
    report.Warn(WarningId::kOldStyleDefinition, node_, "old-style definition of %s", decl_.name);
    if (!has_prototype)
      report.Warn(WarningId::kStrictPrototypes, node_,
                  "this function definition is not a prototype");
    std::vector<TypeId> passed;
    for (const NodeId node : parameters) {
      Decl& parameter = unit.decls[ast.Get<Parameter>(node).decl];
      if (parameter.storage != Storage::kAutomatic) DefaultToInt(node, parameter);
      TypeId passed_as = types.PromoteArgument(parameter.type);
      // GNU C lets a prototype name the unpromoted type.
      if (has_prototype && passed.size() < types.ParametersOf(decl_.type).size() &&
          types.AreCompatible(types.ParametersOf(decl_.type)[passed.size()],
                              parameter.type.Unqualified())) {
        passed_as = parameter.type.Unqualified();
      }
      passed.push_back(passed_as);
      AddParameter(node, passed_as);
    }
    return has_prototype
               ? types.Function(types.TargetOf(type), passed, types[decl_.type].is_variadic)
               : type;
  }

  void DefaultToInt(NodeId node, Decl& parameter) {
    if (context.language.AtLeast(Standard::kC99)) {
      report.Warn(WarningId::kImplicitInt, node, "the type of %s defaults to 'int'",
                  parameter.name);
    }
    parameter.type = kIntType;
    parameter.storage = Storage::kAutomatic;
    parameter.is_assigned = true;
  }

  void DeclareOldStyleParameters(NodeId declaration) {
    const auto [specifiers, declarators] = ast.Get<Declaration>(declaration);
    const TypeId specified = BuildSpecifiedType(context, specifiers);
    for (const NodeId node : ast[declarators]) {
      const auto [decl, declarator, initializer] = ast.Get<InitDeclarator>(node);
      const NameId name = unit.decls[decl].name;
      if (unit.decls[decl].storage == Storage::kAutomatic)
        report.Error(node, "redefinition of the parameter %s", name);
      if (initializer) report.Error(node, "the parameter %s cannot have an initializer", name);
      DeclareParameter(context, decl, specified, specifiers, declarator);
    }
  }

  void CheckMain(TypeId result) {
    if (decl_.linkage != Linkage::kExternal) return;
    if (!types.AreCompatible(result, kIntType)) {
      report.Warn(WarningId::kMain, node_, "'main' should return 'int', not %s", result);
    }
    if ((keywords() & Specifier::kFunctionSpecifiers) != 0) {
      report.Warn(WarningId::kConstraint, node_, "'main' cannot be '%s'",
                  SpellSpecifiers(keywords() & Specifier::kFunctionSpecifiers));
    }
  }

  void CheckBody(TypeId result) {
    FunctionState& function = context.function;
    function.decl = declared_.decl;
    function.result = result;
    function.jumps.Reset();
    function.tracks_initialization = report.IsEnabled(WarningId::kUninitialized, node_);
    for (const FunctionBody::Parameter& parameter : body_.parameters)
      function.locals.push_back(parameter.decl);

    CheckStatement(context, definition_.body);
    function.jumps.CheckJumps(report);
    // After an error, part of the body may be missing.
    if (!report.has_errors_since_flush()) {
      WarnIfEndIsReached(context, definition_.body);
      WarnAboutEarlyReads(context);
      WarnAboutLocals(context);
    }

    body_.address_taken_labels = std::exchange(function.address_taken_labels, {});
    function.decl = {};
    function.tracks_initialization = false;
    function.labels.clear();
    function.locals.clear();
    function.early_reads.clear();
    function.first_assigned.clear();
  }

  NodeId node_;
  FunctionDefinition definition_;
  NodeId specifiers_;
  InitDeclarator declared_;
  FunctionOf list_;
  Decl& decl_;
  FunctionBody body_;
};

}  // namespace

void CheckFunctionDefinition(Context& context, NodeId definition) {
  FunctionChecker(context, definition).Check();
}

}  // namespace huecc::frontend
