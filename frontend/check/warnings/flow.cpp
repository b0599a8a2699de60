// Finds out whether control can reach the closing brace of a function that should return a value.
#include <absl/container/flat_hash_set.h>

#include "frontend/check/expressions/expressions.h"
#include "frontend/check/warnings/warnings.h"

namespace huecc::frontend {
namespace {

// Walks the statements in order, keeping track of whether the current place can be reached.
class Reachability : CheckerPart {
 public:
  using CheckerPart::CheckerPart;

  // A label counts as reachable once a reachable goto to it has been seen. One that only later
  // gotos lead to is missed, which errs on the quiet side.
  bool ReachesEnd(NodeId body) {
    Walk(body);
    return reached_;
  }

 private:
  void Walk(NodeId node) {
    switch (ast.kind(node)) {
      case NodeKind::kExpressionStatement:
        return Evaluate(ast.Get<ExpressionStatement>(node).expression);
      case NodeKind::kBlock:
        for (const NodeId statement : ast[ast.Get<Block>(node).statements]) Walk(statement);
        return;
      case NodeKind::kIf: return WalkIf(node);
      case NodeKind::kSwitch: return WalkSwitch(node);
      case NodeKind::kWhile:
        return WalkLoop(ast.Get<While>(node).condition, ast.Get<While>(node).body, true);
      case NodeKind::kFor:
        return WalkLoop(ast.Get<For>(node).condition, ast.Get<For>(node).body, true);
      case NodeKind::kDoWhile:
        return WalkLoop(ast.Get<DoWhile>(node).condition, ast.Get<DoWhile>(node).body, false);
      case NodeKind::kLabelDefinition:
        reached_ |= targets_.contains(ast.Get<LabelDefinition>(node).label);
        return;
      case NodeKind::kCase:
      case NodeKind::kDefault: reached_ |= switch_reached_; return;
      case NodeKind::kBreak: breaks_ |= std::exchange(reached_, false); return;
      case NodeKind::kContinue: continues_ |= std::exchange(reached_, false); return;
      case NodeKind::kGoto:
        if (reached_) targets_.insert(ast.Get<Goto>(node).label);
        [[fallthrough]];
      case NodeKind::kComputedGoto:
      case NodeKind::kReturn: reached_ = false; return;
      default: return;
    }
  }

  void WalkIf(NodeId node) {
    bool leaves_an_arm = false;
    for (; node && ast.Is<If>(node); node = ast.Get<If>(node).otherwise) {
      const NodeId condition = ast.Get<If>(node).condition;
      Evaluate(condition);
      const bool tested = reached_;
      reached_ = tested && TruthOf(condition) != false;
      Walk(ast.Get<If>(node).then);
      leaves_an_arm |= reached_;
      reached_ = tested && TruthOf(condition) != true;
    }
    if (node) Walk(node);
    reached_ |= leaves_an_arm;
  }

  // A switch on an enum or a constant is trusted to have a case for the value.
  void WalkSwitch(NodeId node) {
    const auto [value, body] = ast.Get<Switch>(node);
    const bool is_exhaustive = unit.CasesOf(node).default_label || types.IsEnum(TypeOf(value)) ||
                               types.IsBool(TypeOf(value)) || IsFolded(value) || IsMasked(value);
    const Temporarily breaks(breaks_, false);
    const Temporarily entered(switch_reached_, std::exchange(reached_, false));
    Walk(body);
    reached_ |= breaks_ || (switch_reached_ && !is_exhaustive);
  }

  bool IsMasked(NodeId value) const {
    return ast.Is<Binary>(value) && ast.Get<Binary>(value).op == BinaryOperator::kAnd;
  }

  void WalkLoop(NodeId condition, NodeId body, bool tests_first) {
    const std::optional<bool> truth = condition ? TruthOf(condition) : true;
    const Temporarily breaks(breaks_, false);
    const Temporarily continues(continues_, false);
    const bool tested_on_entry = reached_ && tests_first;
    if (tests_first && truth == false) reached_ = false;
    Walk(body);
    reached_ = breaks_ || ((tested_on_entry || reached_ || continues_) && truth != true);
  }

  // Sees through `!"message"`, `x && 0` and __builtin_expect, of which assertions are made.
  std::optional<bool> TruthOf(NodeId node, int depth = 0) const {
    if (ast.Is<String>(node)) return true;
    if (IsFolded(node) || depth > 8) return KnownTruth(context, node);
    if (ast.Is<Unary>(node) && ast.Get<Unary>(node).op == UnaryOperator::kNot) {
      const std::optional<bool> truth = TruthOf(ast.Get<Unary>(node).operand, depth + 1);
      return truth ? std::optional(!*truth) : std::nullopt;
    }
    if (ast.Is<Call>(node) && unit.BuiltinOf(node) == Builtin::kExpect) {
      return TruthOf(ast[ast.Get<Call>(node).arguments][0], depth + 1);
    }
    if (!ast.Is<Binary>(node) || !IsLogical(ast.Get<Binary>(node).op)) return {};
    const auto [op, left, right] = ast.Get<Binary>(node);
    const bool decisive = op == BinaryOperator::kLogicalOr;
    if (TruthOf(left, depth + 1) == decisive || TruthOf(right, depth + 1) == decisive)
      return decisive;
    return {};
  }

  void Evaluate(NodeId node) {
    for (; ast.Is<Binary>(node); node = ast.Get<Binary>(node).left) {
      const auto [op, left, right] = ast.Get<Binary>(node);
      if (!IsLogical(op) || TruthOf(left) == (op == BinaryOperator::kLogicalAnd)) Evaluate(right);
    }
    if (!TypeOf(node)) return;
    switch (ast.kind(node)) {
      case NodeKind::kCall: reached_ &= !NeverReturns(ast.Get<Call>(node).callee); return;
      case NodeKind::kCast: return Evaluate(ast.Get<Cast>(node).operand);
      case NodeKind::kAssign: return Evaluate(ast.Get<Assign>(node).value);
      case NodeKind::kConditional: return EvaluateConditional(ast.Get<Conditional>(node));
      case NodeKind::kStatementExpression: return Walk(ast.Get<StatementExpression>(node).body);
      case NodeKind::kGeneric:
      case NodeKind::kChoose: return Evaluate(unit.SelectedBy(node));
      default: return;
    }
  }

  void EvaluateConditional(Conditional node) {
    const bool tested = reached_;
    reached_ = tested && TruthOf(node.condition) != false;
    if (node.then) Evaluate(node.then);
    const bool leaves_first_arm =
        std::exchange(reached_, tested && TruthOf(node.condition) != true);
    Evaluate(node.otherwise);
    reached_ |= leaves_first_arm;
  }

  bool NeverReturns(NodeId callee) const {
    if (types[types.TargetOf(Converted(callee))].is_noreturn) return true;
    if (!ast.Is<Name>(callee)) return false;
    const Decl& function = unit.decls[unit.DeclOf(callee)];
    return function.is_noreturn || IsNoreturnLibraryFunction(unit.names[function.name]);
  }

  bool reached_ = true;
  bool breaks_ = false, continues_ = false, switch_reached_ = false;
  absl::flat_hash_set<LabelId> targets_;
};

}  // namespace

bool ReachesEnd(Context& context, NodeId statement) {
  return Reachability(context).ReachesEnd(statement);
}

void WarnIfEndIsReached(Context& context, NodeId body) {
  const TranslationUnit& unit = context.unit;
  const Decl& function = unit.decls[context.function.decl];
  const SourceLocation brace = unit.ast.extent(body).last;
  const bool needs_value =
      !unit.types.IsVoid(context.function.result) && unit.names[function.name] != "main";
  if (needs_value && !function.is_noreturn &&
      context.report.IsEnabled(WarningId::kReturnType, brace) && ReachesEnd(context, body)) {
    context.report.Warn(WarningId::kReturnType, brace,
                        "control reaches the end of %s without returning a value", function.name);
  }
}

}  // namespace huecc::frontend
