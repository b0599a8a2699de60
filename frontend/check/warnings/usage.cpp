// Warnings about how names are used: not at all, before they have a value, or against advice.
#include <algorithm>

#include "frontend/check/expressions/expressions.h"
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

// `x += 1` does not count as giving x a value, so the sum that nobody set to zero is caught.
void NoteRead(Context& context, NodeId lvalue) {
  const DeclId variable = VariableOf(context.unit, lvalue);
  if (!variable || context.unevaluated != 0) return;
  const Decl& decl = context.unit.decls[variable];
  if (decl.name && decl.storage == Storage::kAutomatic && !decl.is_assigned &&
      !decl.is_address_taken && !decl.type.Has(kVolatile) && !decl.attributes) {
    context.function.early_reads.emplace_back(lvalue, variable);
  }
}

void ExcuseEarlyReads(Context& context, size_t start) {
  auto& reads = context.function.early_reads;
  const auto has_value = [&](const std::pair<NodeId, DeclId>& read) {
    const Decl& decl = context.unit.decls[read.second];
    return decl.is_assigned || decl.is_address_taken;
  };
  reads.erase(std::remove_if(reads.begin() + start, reads.end(), has_value), reads.end());
}

void WarnAboutLocals(Context& context) {
  FunctionState& function = context.function;
  if (!function.labels.empty()) ExcuseEarlyReads(context, 0);
  for (const auto& [read, variable] : function.early_reads) {
    Decl& decl = context.unit.decls[variable];
    if (decl.is_reported_uninitialized) continue;
    decl.is_reported_uninitialized = true;
    context.report.Warn(WarningId::kUninitialized, read, "%s is used uninitialized", decl.name);
    context.report.Note(decl.location, "it is declared here");
  }
  for (const DeclId local : function.locals) WarnIfUnused(context, context.unit.decls[local]);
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
