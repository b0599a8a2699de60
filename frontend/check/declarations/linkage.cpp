// Merges the declarations of a function or a global variable, and decides what is defined (C17
// 6.2.2, 6.7.4 and 6.9).
#include <absl/container/flat_hash_map.h>

#include <algorithm>

#include "frontend/check/declarations/declarations.h"
#include "frontend/check/expressions/expressions.h"

namespace huecc::frontend {
namespace {

using S = Specifier;

// Under GNU C89's rules, `extern inline` gives a body for inlining only, and plain `inline` defines
// the symbol. Under C99's, it is the other way round.
bool IsInlineOnly(const Decl& decl, const LanguageOptions& language) {
  if (!decl.is_inline || decl.linkage != Linkage::kExternal) return false;
  return decl.is_gnu_inline || language.gnu89_inline ? !decl.has_inline_without_extern
                                                     : !decl.has_declaration_not_only_inline;
}

class Merger : CheckerPart {
 public:
  Merger(Context& context, const Redeclaration& declaration)
      : CheckerPart(context),
        new_(declaration),
        decl_(unit.decls[declaration.decl]),
        keywords_(ast.Get<Specifiers>(declaration.specifiers).keywords),
        is_function_(types.IsFunction(declaration.type)) {}

  bool Merge() {
    if (!new_.type) return false;
    if (decl_.builtin != Builtin::kNone && is_function_ && !new_.is_definition &&
        !IsOfLibatomic()) {
      if (!decl_.type) TypeImplicitFunction(context, new_.decl);
      return true;  // a builtin keeps its own type
    }
    decl_.builtin = Builtin::kNone;
    if (!decl_.type) {
      decl_.kind = is_function_ ? DeclKind::kFunction : DeclKind::kVariable;
      decl_.storage = Has(S::kThreadLocal) && !is_function_ ? Storage::kThread : Storage::kStatic;
      decl_.type = new_.type;
    } else if (!AgreesInKind() || !MergeType()) {
      report.Note(decl_.location, "the previous %s is here",
                  decl_.is_implicit ? "implicit declaration" : "declaration");
      return false;
    }
    if (decl_.is_implicit) decl_.location = ast.location(new_.declarator);
    decl_.is_implicit = false;
    MergeSymbol();
    ApplyAttributes(context, new_.decl, GatherAttributes(ast, new_.specifiers, new_.declarator));
    if (is_function_) MergeFunctionSpecifiers();
    return true;
  }

 private:
  bool Has(uint32_t keywords) const { return (keywords_ & keywords) != 0; }

  // A program that declares a sized atomic means the library's, which may take other arguments.
  bool IsOfLibatomic() const {
    const auto info = FindBuiltin(unit.names[decl_.name]);
    return !decl_.type && info && info->object_size != 0;
  }

  bool AgreesInKind() {
    const NodeId where = new_.declarator;
    const bool is_static = Has(S::kStatic | S::kConstexpr) && !context.function.decl;
    if (is_function_ != (decl_.kind == DeclKind::kFunction)) {
      report.Error(where, "%s is redeclared as a different kind of symbol", decl_.name);
    } else if (is_static && decl_.linkage == Linkage::kExternal) {
      if (decl_.definition == Definition::kInlineOnly) {
        decl_.linkage = Linkage::kInternal;
        return true;
      }
      report.Error(where, "the static declaration of %s follows one that is not static",
                   decl_.name);
    } else if (!is_static && !is_function_ && !Has(S::kExtern) &&
               decl_.linkage == Linkage::kInternal) {
      report.Error(where, "the non-static declaration of %s follows a static one", decl_.name);
    } else if (!is_function_ && Has(S::kThreadLocal) != (decl_.storage == Storage::kThread)) {
      report.Error(where, "only some declarations of %s are thread-local", decl_.name);
    } else {
      return true;
    }
    return false;
  }

  // An old-style definition has no prototype, but a later one must agree with it.
  bool AgreesWithOldStyleBody() const {
    if (!is_function_ || decl_.contents == UINT32_MAX || types[decl_.type].has_prototype ||
        !types[new_.type].has_prototype)
      return true;
    return std::ranges::equal(unit.BodyOf(new_.decl).parameters, types.ParametersOf(new_.type),
                              [&](FunctionBody::Parameter parameter, TypeId type) {
                                return types.AreCompatible(parameter.passed_as, type);
                              });
  }

  bool MergeType() {
    if (types.AreCompatible(decl_.type, new_.type) && AgreesWithOldStyleBody()) {
      decl_.type = types.Composite(decl_.type, new_.type);
      return true;
    }
    // A call guessed the type. gcc forgives a wrong guess of a library function, or of no result.
    if (decl_.is_implicit &&
        (types[decl_.type].has_prototype || types.IsVoid(types.TargetOf(new_.type)))) {
      report.Warn(types[decl_.type].has_prototype ? WarningId::kBuiltinDeclarationMismatch
                                                  : WarningId::kGeneral,
                  new_.declarator, "the type of %s conflicts with its implicit declaration",
                  decl_.name);
      decl_.type = new_.type;
      decl_.is_noreturn = false;
      return true;
    }
    report.Error(new_.declarator, "conflicting types for %s: %s here, but %s before", decl_.name,
                 new_.type, decl_.type);
    return false;
  }

  void MergeSymbol() {
    const auto visibility =
        static_cast<Visibility>(ast.Get<Specifiers>(new_.specifiers).visibility);
    if (visibility != Visibility::kUnspecified &&
        unit.AttributesOf(new_.decl).visibility == Visibility::kUnspecified) {
      EditAttributes(unit, new_.decl).visibility = visibility;
    }
    const NameId label = ast.Get<Declarator>(new_.declarator).asm_label;
    if (!label) return;
    NameId& kept = EditAttributes(unit, new_.decl).asm_label;
    if (kept && kept != label) {
      report.Warn(WarningId::kPragmas, new_.declarator,
                  "%s already has another asm label; this one is ignored", decl_.name);
    } else {
      kept = label;
    }
  }

  void MergeFunctionSpecifiers() {
    decl_.is_noreturn |= Has(S::kNoreturn) || types[new_.type].is_noreturn;
    decl_.is_inline |= Has(S::kInline);
    if (context.function.decl) return;
    const bool is_plain_inline = Has(S::kInline) && !Has(S::kExtern);
    decl_.has_inline_without_extern |= is_plain_inline || (new_.is_definition && !Has(S::kInline));
    decl_.has_declaration_not_only_inline |= !is_plain_inline;
  }

  const Redeclaration& new_;
  Decl& decl_;
  uint32_t keywords_;
  bool is_function_;
};

class Finisher : CheckerPart {
 public:
  using CheckerPart::CheckerPart;

  void Finish() {
    std::erase_if(unit.definitions, [&](DeclId id) { return SettleWeakref(id); });
    for (const DeclId id : unit.definitions) {
      Decl& decl = unit.decls[id];
      const DeclAttributes& attributes = unit.AttributesOf(id);
      if (attributes.alias || attributes.ifunc) {
        CheckAlias(decl, attributes.alias ? attributes.alias : attributes.ifunc);
      } else if (decl.definition == Definition::kTentative) {
        CompleteTentative(decl);
      } else if (decl.kind == DeclKind::kFunction) {
        decl.definition =
            IsInlineOnly(decl, context.language) ? Definition::kInlineOnly : Definition::kFull;
      }
    }
    for (const auto [node, function, used] : context.inline_uses) {
      if (unit.decls[function].definition != Definition::kInlineOnly) continue;
      report.Warn(WarningId::kConstraint, node, "%s is static, but the inline function %s is not",
                  unit.decls[used].name, unit.decls[function].name);
    }
  }

 private:
  // Returns whether `id` is a weak reference, which defines nothing.
  bool SettleWeakref(DeclId id) {
    Decl& decl = unit.decls[id];
    if (!decl.is_weak || decl.linkage != Linkage::kInternal || !decl.attributes) return false;
    if (decl.definition == Definition::kFull)
      report.Error(decl.location, "%s is both a weak reference and a definition", decl.name);
    DeclAttributes& attributes = EditAttributes(unit, id);
    if (attributes.alias) attributes.weakref = std::exchange(attributes.alias, {});
    decl.definition = Definition::kNone;
    return true;
  }

  void CompleteTentative(Decl& decl) {
    if (IsComplete(decl.type)) return;
    if (types.IsArray(decl.type)) {
      report.Warn(decl.linkage == Linkage::kInternal ? WarningId::kConstraint : WarningId::kGeneral,
                  decl.location, "the array %s is assumed to have one element", decl.name);
      decl.type = types.ArrayOf(types.TargetOf(decl.type), 1);
    } else if (!types.tags[types[decl.type].tag].has_errors) {
      report.Error(decl.location, "the variable %s has the incomplete type %s", decl.name,
                   decl.type);
    }
  }

  void CheckAlias(Decl& decl, NameId target) {
    if (symbols_.empty()) {
      for (const DeclId id : unit.definitions) {
        if (unit.decls[id].linkage != Linkage::kNone)
          symbols_.emplace(unit.strings.Intern(unit.SymbolNameOf(id)), id);
      }
    }
    const auto found = symbols_.find(target);
    if (decl.definition == Definition::kFull) {
      report.Error(decl.location, "%s is both an alias and a definition", decl.name);
    } else if (found == symbols_.end() || &unit.decls[found->second] == &decl) {
      report.Error(decl.location, "%s is an alias of '%s', which is not defined", decl.name,
                   unit.strings[target]);
    } else {
      unit.decls[found->second].is_used = true;
    }
    decl.definition = Definition::kNone;
  }

  absl::flat_hash_map<NameId, DeclId> symbols_;
};

}  // namespace

bool MergeDeclaration(Context& context, const Redeclaration& declaration) {
  return Merger(context, declaration).Merge();
}

bool Define(Context& context, DeclId id, Definition definition, NodeId where) {
  TranslationUnit& unit = context.unit;
  Decl& decl = unit.decls[id];
  const bool is_replaceable =
      decl.definition == Definition::kInlineOnly && definition == Definition::kFull;
  if (definition == Definition::kTentative && decl.definition != Definition::kNone) return true;
  if (decl.definition > Definition::kTentative && !is_replaceable) {
    context.report.Error(where, "redefinition of %s", decl.name);
    context.report.Note(decl.location, "the previous definition is here");
    return false;
  }
  if (decl.definition == Definition::kNone && !unit.AttributesOf(id).alias)
    unit.definitions.push_back(id);
  decl.definition = definition;
  decl.location = unit.ast.location(where);
  return true;
}

void NoteStaticInInline(Context& context, NodeId node, DeclId used) {
  if (!context.function.decl) return;
  const Decl& function = context.unit.decls[context.function.decl];
  if (function.is_inline && function.linkage == Linkage::kExternal && !function.is_gnu_inline &&
      !context.language.gnu89_inline) {
    context.inline_uses.push_back({node, context.function.decl, used});
  }
}

void FinishDefinitions(Context& context) { Finisher(context).Finish(); }

}  // namespace huecc::frontend
