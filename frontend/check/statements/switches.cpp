// Checks switch statements and collects their cases (C17 6.8.4.2).
#include <algorithm>

#include "frontend/check/expressions/expressions.h"
#include "frontend/check/statements/statements.h"
#include "frontend/check/warnings/warnings.h"

namespace huecc::frontend {
namespace {

class Switches : CheckerPart {
 public:
  using CheckerPart::CheckerPart;

  void CheckSwitch(NodeId node) {
    const auto [value, body] = ast.Get<Switch>(node);
    TypeId type = CheckValue(context, value);
    if (!types.IsInteger(type))
      type = report.Error(value, "a switch needs an integer, not %s", type);
    const TypeId promoted = type ? Convert(value, PromotedTypeOf(unit, value)) : TypeId();
    const uint32_t errors = report.error_count();
    switches_.push_back({promoted, context.function.jumps.current()});
    CheckStatement(context, body);
    NoteBranch(context);
    SwitchCases cases = std::move(switches_.back().cases);
    switches_.pop_back();

    const IntegerFormat format = IntegerFormatOf(types[promoted]);
    std::ranges::stable_sort(
        cases.cases, [&](Int128 a, Int128 b) { return format.Less(a, b); }, &SwitchCase::low);
    ReportDuplicates(cases.cases, format);
    if (!cases.default_label)
      report.Warn(WarningId::kSwitchDefault, node, "the switch has no 'default'");
    if (types.IsEnum(type) && report.error_count() == errors && !IsFolded(value)) {
      WarnAboutEnumerators(node, type, cases, format);
    }
    Facts(node).detail = unit.switches.size();
    unit.switches.push_back(std::move(cases));
  }

  void CheckCase(NodeId node) {
    if (switches_.empty()) {
      report.Error(node, "'%s' is not inside a switch", ast.Is<Case>(node) ? "case" : "default");
      return;
    }
    context.function.jumps.CheckJumpHere(report, node, switches_.back().scope);
    if (ast.Is<Default>(node)) return CheckDefault(node);
    const auto [first, last] = ast.Get<Case>(node);
    const std::optional<Int128> low = CheckLabelValue(first);
    const std::optional<Int128> high = last ? CheckLabelValue(last) : low;
    if (!low || !high) return;
    SwitchState& current = switches_.back();
    if (IntegerFormatOf(types[current.type]).Less(*high, *low)) {
      return report.Warn(WarningId::kGeneral, node, "the case range is empty");
    }
    current.cases.cases.push_back({*low, *high, node});
  }

 private:
  std::optional<Int128> CheckLabelValue(NodeId node) {
    if (!CheckIntegerConstant(context, node, "a case label")) return {};
    Convert(node, switches_.back().type);
    return KnownInteger(unit, node);
  }

  void CheckDefault(NodeId node) {
    NodeId& label = switches_.back().cases.default_label;
    if (label) {
      report.Error(node, "the switch has a second 'default'");
      report.Note(label, "the first is here");
    }
    label = node;
  }

  void ReportDuplicates(std::span<const SwitchCase> cases, IntegerFormat format) {
    const SwitchCase* highest = nullptr;
    for (const SwitchCase& next : cases) {
      if (highest != nullptr && !format.Less(highest->high, next.low)) {
        report.Error(std::max(highest->label, next.label), "duplicate case value %s",
                     static_cast<int64_t>(next.low));
        report.Note(std::min(highest->label, next.label), "it was first used here");
      }
      if (highest == nullptr || format.Less(highest->high, next.high)) highest = &next;
    }
  }

  void WarnAboutEnumerators(NodeId node, TypeId type, const SwitchCases& cases,
                            IntegerFormat format) {
    const bool is_plain = !cases.default_label && report.IsEnabled(WarningId::kSwitch, node);
    const WarningId warning = is_plain ? WarningId::kSwitch : WarningId::kSwitchEnum;
    const NodeId definition = types.tags[types[type].tag].definition;
    if (!definition || !report.IsEnabled(warning, node)) return;
    const auto less = [&](Int128 a, Int128 b) { return format.Less(a, b); };
    for (const NodeId enumerator : ast[ast.Get<EnumDefinition>(definition).enumerators]) {
      const Decl& decl = unit.decls[ast.Get<Enumerator>(enumerator).decl];
      if (!decl.type || decl.is_maybe_unused) continue;
      const Int128 value = format.Wrap(unit.numbers[ConstantId(decl.contents)].integer);
      const auto found = std::ranges::lower_bound(cases.cases, value, less, &SwitchCase::high);
      if (found == cases.cases.end() || less(value, found->low)) {
        report.Warn(warning, node, "enumeration value %s is not handled in the switch", decl.name);
      }
    }
  }

  std::vector<SwitchState>& switches_ = context.function.switches;
};

}  // namespace

void CheckSwitch(Context& context, NodeId node) { Switches(context).CheckSwitch(node); }
void CheckCase(Context& context, NodeId node) { Switches(context).CheckCase(node); }

}  // namespace huecc::frontend
