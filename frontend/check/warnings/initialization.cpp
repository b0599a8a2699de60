// Finds reads of variables that have no value, as the checker walks the function. It reports two
// cases that need no knowledge of which conditions go together:
//   int x; use(x);                   nothing on the way to the read assigns to x
//   int x; if (c) x = 1; use(x);     one arm does, and nothing branches between the `if` and the
//   read
// `x += 1` does not count as giving x a value, so the sum that nobody set to zero is caught.
#include <algorithm>

#include "frontend/check/expressions/expressions.h"
#include "frontend/check/warnings/warnings.h"

namespace huecc::frontend {
namespace {

constexpr size_t kMaxHalfAssigned = 32;  // they are searched one by one

}  // namespace

void NoteAssignment(Context& context, NodeId lvalue) {
  const DeclId variable = VariableOf(context.unit, lvalue);
  if (!variable) return;
  std::erase(context.function.half_assigned, variable);
  Decl& decl = context.unit.decls[variable];
  if (!decl.is_assigned) context.function.first_assigned.push_back(variable);
  decl.is_assigned = true;
}

void NoteRead(Context& context, NodeId lvalue) {
  const DeclId variable = VariableOf(context.unit, lvalue);
  if (!variable || context.unevaluated != 0) return;
  const Decl& decl = context.unit.decls[variable];
  if (decl.is_assigned && !std::ranges::contains(context.function.half_assigned, variable)) return;
  if (decl.name && decl.storage == Storage::kAutomatic && !decl.is_address_taken &&
      !decl.type.Has(kVolatile) && !decl.attributes) {
    context.function.early_reads.push_back({lvalue, variable, !decl.is_assigned});
  }
}

void ExcuseEarlyReads(Context& context, size_t start) {
  auto& reads = context.function.early_reads;
  const auto has_value = [&](const EarlyRead& read) {
    const Decl& decl = context.unit.decls[read.variable];
    return decl.is_assigned || decl.is_address_taken;
  };
  reads.erase(std::remove_if(reads.begin() + start, reads.end(), has_value), reads.end());
}

void ArmAssignments::BeginSecond() {
  const std::vector<DeclId>& assigned = context_.function.first_assigned;
  second_ = assigned.size();
  for (size_t index = first_; index < second_; ++index)
    context_.unit.decls[assigned[index]].is_assigned = false;
}

void ArmAssignments::Join(If statement) {
  FunctionState& function = context_.function;
  function.half_assigned.clear();
  if (function.first_assigned.size() == first_) return;
  const auto assigned = std::span(function.first_assigned);
  const auto by_first = assigned.subspan(first_, second_ - first_);
  const auto by_second = assigned.subspan(second_);
  const bool is_simple =
      !(statement.otherwise && context_.unit.ast.Is<If>(statement.otherwise)) &&
      assigned.size() - first_ <= kMaxHalfAssigned &&
      !KnownTruth(context_, statement.condition).has_value() &&
      !SourceManager::IsInMacro(context_.unit.ast.location(statement.condition)) &&
      !context_.report.has_errors_since_flush();
  const auto add_missing = [&](std::span<const DeclId> from, std::span<const DeclId> in_arm,
                               NodeId arm) {
    if (!is_simple || from.empty() || (arm && !ReachesEnd(context_, arm))) return;
    for (const DeclId variable : from) {
      if (!std::ranges::contains(in_arm, variable)) function.half_assigned.push_back(variable);
    }
  };
  add_missing(by_first, by_second, statement.otherwise);
  add_missing(by_second, by_first, statement.then);
  for (const DeclId variable : by_first) context_.unit.decls[variable].is_assigned = true;
}

void WarnAboutEarlyReads(Context& context) {
  if (!context.function.labels.empty()) ExcuseEarlyReads(context, 0);
  for (const auto [node, variable, is_certain] : context.function.early_reads) {
    Decl& decl = context.unit.decls[variable];
    if (decl.is_reported_uninitialized) continue;
    decl.is_reported_uninitialized = true;
    context.report.Warn(is_certain ? WarningId::kUninitialized : WarningId::kMaybeUninitialized,
                        node, "%s %s used uninitialized", decl.name, is_certain ? "is" : "may be");
    context.report.Note(decl.location, "it is declared here");
  }
}

}  // namespace huecc::frontend
