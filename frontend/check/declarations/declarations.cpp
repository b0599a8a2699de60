// Checks declarations of variables, functions and typedefs (C17 6.7).
#include "frontend/check/declarations/declarations.h"

#include <bit>

#include "frontend/check/expressions/expressions.h"

namespace huecc::frontend {
namespace {

using S = Specifier;

class DeclarationChecker : CheckerPart {
 public:
  DeclarationChecker(Context& context, NodeId node)
      : CheckerPart(context),
        node_(node),
        specifiers_(ast.Get<Declaration>(node).specifiers),
        keywords_(ast.Get<Specifiers>(specifiers_).keywords),
        in_function_(context.function.decl) {}

  void Check() {
    const auto declarators = ast[ast.Get<Declaration>(node_).declarators];
    CheckStorageClasses();
    if (InfersType() && !declarators.empty()) {
      if (declarators.size() > 1)
        report.Error(declarators[1], "only one variable's type can be inferred at a time");
      return CheckInferred(declarators[0]);
    }
    if (declarators.empty()) return CheckEmpty();
    const size_t sizes = context.sizes.size();
    const TypeId specified = BuildSpecifiedType(context, specifiers_);
    KeepSizes(context, node_, sizes);
    for (const NodeId node : declarators) {
      const NodeId declarator = ast.Get<InitDeclarator>(node).declarator;
      const TypeId type =
          BuildDeclaredType(context, specified, specifiers_, declarator, DeclaratorSite::kObject);
      KeepSizes(context, node, sizes);
      Declare(node, type);
    }
  }

 private:
  bool Has(uint32_t keywords) const { return (keywords_ & keywords) != 0; }

  bool InfersType() const {
    const uint32_t type_keywords = keywords_ & S::kTypes;
    if (ast.Get<Specifiers>(specifiers_).type) return false;
    return type_keywords == S::kAutoType || (type_keywords == 0 && Has(S::kAuto) && IsC23());
  }

  void CheckStorageClasses() {
    uint32_t classes = keywords_ & S::kStorageClasses;
    if (classes == 0 || classes == S::kExtern || classes == S::kTypedef) return;
    if (InfersType() && !Has(S::kTypedef)) classes &= ~S::kAuto;
    if (Has(S::kStatic | S::kExtern) && !Has(S::kConstexpr)) classes &= ~S::kThreadLocal;
    if (Has(S::kStatic | S::kRegister | S::kAuto)) classes &= ~S::kConstexpr;
    if (std::popcount(classes) > 1) {
      report.Error(specifiers_, "the storage classes '%s' cannot be combined",
                   SpellSpecifiers(classes));
    } else if (!in_function_ && classes == S::kAuto) {
      report.Error(specifiers_, "'auto' is not allowed at file scope");
    } else if (!in_function_ && classes == S::kRegister) {
      report.Error(
          specifiers_,
          "'register' is not allowed at file scope: global register variables are not supported");
    } else if (in_function_ && classes == S::kThreadLocal) {
      report.Error(specifiers_,
                   "a thread-local variable in a function must be 'static' or 'extern'");
    }
  }

  void CheckEmpty() {
    const Specifiers specifiers = ast.Get<Specifiers>(specifiers_);
    if (keywords_ == 0 && !specifiers.type) return;  // only attributes
    const size_t sizes = context.sizes.size();
    const TypeId type =
        specifiers.type || Has(S::kTypes) ? BuildSpecifiedType(context, specifiers_) : kIntType;
    KeepSizes(context, node_, sizes);
    const TagId tag =
        specifiers.type && !ast.Is<TypedefName>(specifiers.type) ? types[type].tag : TagId();
    if (Has(S::kFunctionSpecifiers)) {
      report.Error(node_, "'%s' needs a function",
                   SpellSpecifiers(keywords_ & S::kFunctionSpecifiers));
    } else if (type && (!tag || (!types.tags[tag].name && !types.IsEnum(type)))) {
      report.Warn(WarningId::kConstraint, node_, "the declaration does not declare anything");
    }
    if (const NodeId packed =
            FindAttribute(ast, ast[specifiers.attributes], AttributeKind::kPacked)) {
      report.Warn(WarningId::kAttributes, packed,
                  "'packed' is ignored here; put it after 'struct' or after the '}'");
    }
  }

  void CheckInferred(NodeId node) {
    const auto [decl, declarator, initializer] = ast.Get<InitDeclarator>(node);
    if (!ast[ast.Get<Declarator>(declarator).derivations].empty() || !initializer ||
        ast.Is<InitializerList>(initializer) || Has(S::kTypedef)) {
      report.Error(
          node,
          "a type can be inferred only for a plain name with an expression as its initializer");
      return;
    }
    const bool is_constant = !in_function_ || Has(S::kStatic | S::kConstexpr);
    const Temporarily folding(context.folding,
                              is_constant ? Folding::kInitializer : Folding::kWhereSafe);
    const Temporarily inferred(context.inferred, decl);
    const TypeId type = CheckValue(context, initializer);
    if (!type) return;
    if (BitFieldOf(unit, initializer) != nullptr)
      report.Error(initializer, "a type cannot be inferred from a bit-field");
    is_initializer_checked_ = true;
    Declare(node, Qualify(context, type, keywords_, node));
  }

  void Declare(NodeId node, TypeId type) {
    const InitDeclarator declared = ast.Get<InitDeclarator>(node);
    const Decl& decl = unit.decls[declared.decl];
    const bool is_function = types.IsFunction(type) && !Has(S::kTypedef);
    if (Has(S::kFunctionSpecifiers) && !is_function && type) {
      report.Error(node, "%s is not a function, so it cannot be '%s'", decl.name,
                   SpellSpecifiers(keywords_ & S::kFunctionSpecifiers));
    }
    if (types[type].is_variably_modified && (!in_function_ || decl.linkage != Linkage::kNone)) {
      type = report.Error(node, "the size of %s is not constant, so it must be local to a function",
                          decl.name);
    }
    if (declared.initializer && (is_function || Has(S::kTypedef))) {
      report.Error(node, "the %s %s cannot have an initializer",
                   is_function ? "function" : "typedef", decl.name);
    }
    if (Has(S::kTypedef)) {
      DeclareTypedef(node, declared, type);
    } else if (is_function) {
      DeclareFunction(node, declared, type);
    } else {
      DeclareVariable(node, declared, Has(S::kConstexpr) ? type.With(kConst) : type);
    }
  }

  void DeclareTypedef(NodeId node, InitDeclarator declared, TypeId type) {
    Decl& decl = unit.decls[declared.decl];
    const AttributeList attributes = GatherAttributes(ast, specifiers_, declared.declarator);
    if (decl.type && decl.location && !AreSame(decl.type, type)) {
      report.Error(node, "the typedef %s is redefined as %s, but was '%s'", decl.name, type,
                   types.SpellPlainly(decl.type));
      report.Note(decl.location, "the previous declaration is here");
      return;
    }
    if (decl.type && decl.location && !report.sources().IsInSystemHeader(decl.location)) {
      report.Needs(Standard::kC11, node, "redefining a typedef");
    }
    const TypeId earlier = decl.type;
    decl.type =
        MakeAttributedAlias(context, LimitComplexity(context, type, node), decl.name, attributes);
    if (earlier && decl.type && types[earlier].alignment > types[decl.type].alignment) {
      types.Edit(decl.type).alignment = types[earlier].alignment;
    }
    if (types.IsFunction(type) && FindAttribute(ast, attributes, AttributeKind::kNoreturn)) {
      types.Edit(decl.type).is_noreturn = true;
    }
    ApplyAttributes(context, declared.decl, attributes);
    if (!in_function_) return;
    context.function.locals.push_back(declared.decl);
    GuardAgainstJumps(node, declared.decl);
  }

  bool AreSame(TypeId a, TypeId b) const {
    return !b ||
           (types.AreCompatible(a, b) && IsComplete(a) == IsComplete(b) &&
            types[a].tag == types[b].tag && types[a].has_prototype == types[b].has_prototype &&
            !types[b].is_variably_modified);
  }

  void DeclareFunction(NodeId node, InitDeclarator declared, TypeId type) {
    const uint32_t forbidden =
        S::kAuto | S::kRegister | S::kThreadLocal | S::kConstexpr | (in_function_ ? S::kStatic : 0);
    if (Has(forbidden)) {
      report.Error(node, "this function cannot be '%s'", SpellSpecifiers(keywords_ & forbidden));
    }
    DeclId decl = declared.decl;
    if (unit.decls[decl].linkage == Linkage::kNone) {
      decl = context.late_links[declared.decl] = context.resolver.LinkAsFunction(decl);
    }
    MergeDeclaration(context, {decl, type, specifiers_, declared.declarator});
  }

  void DeclareVariable(NodeId node, InitDeclarator declared, TypeId type) {
    const auto [id, declarator, initializer] = declared;
    Decl& decl = unit.decls[id];
    if (types.IsVoid(type) && (!Has(S::kExtern) || initializer)) {
      type = report.Error(node, "the variable %s has type 'void'", decl.name);
    }
    if (decl.linkage == Linkage::kNone) {
      DeclareLocal(node, declared, type);
    } else if (!MergeDeclaration(context, {id, type, specifiers_, declarator}) ||
               !DefineGlobal(node, declared)) {
      return;
    }
    decl.is_constexpr = Has(S::kConstexpr);
    if (decl.is_constexpr) CheckConstexpr(node, type, initializer);
    if (initializer) {
      if (!IsComplete(decl.type) && !types.IsArray(decl.type))
        decl.type = ReportIncomplete(node, decl);
      decl.is_assigned = true;  // so `int x = x;` is quiet, as it is meant to be
      Initialize(context, id, initializer, is_initializer_checked_);
    } else if (decl.linkage == Linkage::kNone && !IsComplete(decl.type)) {
      decl.type = ReportIncomplete(node, decl);
    }
    // Only now: a jump within the initializer, or out of it, has no cleanup of this variable to
    // run.
    if (in_function_ && decl.linkage == Linkage::kNone) GuardAgainstJumps(node, id);
  }

  TypeId ReportIncomplete(NodeId node, const Decl& decl) {
    if (types.IsArray(decl.type))
      return report.Error(node, "the array %s needs a size or an initializer", decl.name);
    if (types.tags[types[decl.type].tag].has_errors) return {};
    return report.Error(node, "the variable %s has the incomplete type %s", decl.name, decl.type);
  }

  bool DefineGlobal(NodeId node, InitDeclarator declared) {
    const NameId name = unit.decls[declared.decl].name;
    if (!declared.initializer)
      return Has(S::kExtern) || Define(context, declared.decl, Definition::kTentative, node);
    if (in_function_) {
      report.Error(node, "%s is 'extern', so it cannot be initialized inside a function", name);
      return false;
    }
    if (Has(S::kExtern) && !unit.decls[declared.decl].type.Has(kConst)) {
      report.Warn(WarningId::kGeneral, node, "%s is initialized and declared 'extern'", name);
    }
    return Define(context, declared.decl, Definition::kFull, node);
  }

  void DeclareLocal(NodeId node, InitDeclarator declared, TypeId type) {
    Decl& decl = unit.decls[declared.decl];
    if (Has(S::kStatic) && types[type].is_variable_length) {
      type = report.Error(node, "the size of the static array %s is not constant", decl.name);
    }
    decl.type = type;
    decl.storage = Has(S::kThreadLocal) ? Storage::kThread
                   : Has(S::kStatic)    ? Storage::kStatic
                                        : Storage::kAutomatic;
    decl.is_register = Has(S::kRegister);
    decl.definition = Definition::kFull;
    if (decl.storage != Storage::kAutomatic) {
      unit.definitions.push_back(declared.decl);
      if (!type.Has(kConst)) NoteStaticInInline(context, node, declared.decl);
    }
    if (const NameId label = ast.Get<Declarator>(declared.declarator).asm_label) {
      if (Has(S::kRegister | S::kStatic)) {
        EditAttributes(unit, declared.decl).asm_label = label;
      } else {
        report.Warn(WarningId::kGeneral, node, "the asm label of %s is ignored without 'register'",
                    decl.name);
      }
    }
    ApplyAttributes(context, declared.decl,
                    GatherAttributes(ast, specifiers_, declared.declarator));
    if (in_function_) context.function.locals.push_back(declared.decl);
  }

  void GuardAgainstJumps(NodeId node, DeclId id) {
    using Kind = JumpScopes::Kind;
    const Decl& decl = unit.decls[id];
    JumpScopes& jumps = context.function.jumps;
    if (decl.kind == DeclKind::kVariable && types[decl.type].is_variable_length) {
      jumps.Open(Kind::kVariableArray, node);
    } else if (unit.AttributesOf(id).cleanup) {
      jumps.Open(Kind::kCleanup, node);
    } else if (types[decl.type].is_variably_modified) {
      jumps.Open(Kind::kVariablyModified, node);
    }
  }

  void CheckConstexpr(NodeId node, TypeId type, NodeId initializer) {
    if (!initializer) {
      report.Error(node, "a 'constexpr' variable needs an initializer");
    } else if ((type.qualifiers() & ~kConst) != 0 || types[type].is_variably_modified) {
      report.Error(node, "a 'constexpr' variable cannot have type %s", type);
    }
  }

  NodeId node_, specifiers_;
  uint32_t keywords_;
  bool in_function_;
  bool is_initializer_checked_ = false;
};

}  // namespace

void CheckDeclaration(Context& context, NodeId declaration) {
  DeclarationChecker(context, declaration).Check();
}

void CheckStaticAssert(Context& context, NodeId node) {
  const TranslationUnit& unit = context.unit;
  const auto [condition, message] = unit.ast.Get<StaticAssert>(node);
  if (CheckIntegerConstant(context, condition, "a static assertion") != 0) return;
  std::string text;
  if (message) text.append(": ").append(unit.strings[unit.ast.Get<String>(message).bytes]);
  std::erase(text, '\0');
  context.report.Error(condition, "static assertion failed%s", text);
}

}  // namespace huecc::frontend
