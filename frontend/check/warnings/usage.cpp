// Warnings about how names are used: not at all, or against advice.

#include "frontend/check/warnings/warnings.h"

namespace huecc::frontend {
namespace {

bool MayGoUnused(const Decl& decl) { return !decl.name || decl.is_maybe_unused || decl.is_used; }

void WarnIfUnused(Context& context, const Decl& decl) {
  Reporter& report = context.report;
  if (decl.is_read || MayGoUnused(decl)) return;
  if (decl.kind == DeclKind::kTypedef) {
    if (decl.is_referenced) return;
    report.Warn(WarningId::kUnusedLocalTypedefs, decl.location, "unused typedef %s", decl.name);
  } else if (decl.is_parameter) {
    if (!decl.is_referenced)
      report.Warn(WarningId::kUnusedParameter, decl.location, "unused parameter %s", decl.name);
  } else if (decl.type.Has(kVolatile)) {
    return;
  } else if (!decl.is_referenced) {
    report.Warn(WarningId::kUnusedVariable, decl.location, "unused variable %s", decl.name);
  } else {
    report.Warn(WarningId::kUnusedButSetVariable, decl.location, "variable %s is set but not used",
                decl.name);
  }
}

}  // namespace

void WarnIfDeprecated(Context& context, NodeId use, DeclId id) {
  const TranslationUnit& unit = context.unit;
  const Decl& decl = unit.decls[id];
  const NameId message = unit.AttributesOf(id).deprecation_message;
  const std::string reason = message ? ": " + std::string(unit.strings[message]) : "";
  if (decl.is_unavailable) {
    context.report.Error(use, "%s is unavailable%s", decl.name, reason);
  } else if (!context.function.decl || !unit.decls[context.function.decl].is_deprecated) {
    context.report.Warn(WarningId::kDeprecatedDeclarations, use, "%s is deprecated%s", decl.name,
                        reason);
  }
}

void WarnAboutLocals(Context& context) {
  for (const DeclId local : context.function.locals)
    WarnIfUnused(context, context.unit.decls[local]);
}

void WarnAboutFileScope(Context& context) {
  Reporter& report = context.report;
  if (report.error_count() != 0) return;
  for (const Decl& decl : context.unit.decls) {
    if (decl.linkage != Linkage::kInternal || decl.is_weak) continue;
    const bool is_function = decl.kind == DeclKind::kFunction;
    if (is_function && decl.definition == Definition::kNone && !decl.attributes &&
        decl.is_evaluated) {
      report.Warn(WarningId::kConstraint, decl.location,
                  "the static function %s is used but never defined", decl.name);
    }
    if (decl.is_referenced || decl.is_inline || MayGoUnused(decl)) continue;
    if (is_function) {
      report.Warn(WarningId::kUnusedFunction, decl.location, "unused function %s", decl.name);
    } else if (!decl.type.Has(kVolatile) && !decl.type.Has(kConst)) {
      report.Warn(WarningId::kUnusedVariable, decl.location, "unused variable %s", decl.name);
    }
  }
}

}  // namespace huecc::frontend
