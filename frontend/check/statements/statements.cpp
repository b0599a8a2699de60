// Checks statements (C17 6.8).
#include "frontend/check/statements/statements.h"

#include "frontend/check/declarations/declarations.h"
#include "frontend/check/expressions/expressions.h"
#include "frontend/check/warnings/warnings.h"

namespace huecc::frontend {
namespace {

class Statements : CheckerPart {
 public:
  using CheckerPart::CheckerPart;

  void Check(NodeId node) {
    const bool starts_with_a_value = ast.Is<ExpressionStatement>(node) ||
                                     ast.Is<Declaration>(node) || ast.Is<Return>(node) ||
                                     ast.Is<If>(node);
    if (!starts_with_a_value) NoteBranch(context);
    switch (ast.kind(node)) {
      case NodeKind::kExpressionStatement:
        return CheckDiscarded(ast.Get<ExpressionStatement>(node).expression);
      case NodeKind::kBlock: return CheckBlock(ast[ast.Get<Block>(node).statements]);
      case NodeKind::kIf: return CheckIf(node);
      case NodeKind::kSwitch: return CheckSwitch(context, node);
      case NodeKind::kWhile: return CheckWhile(ast.Get<While>(node));
      case NodeKind::kDoWhile: return CheckDoWhile(ast.Get<DoWhile>(node));
      case NodeKind::kFor: return CheckFor(ast.Get<For>(node));
      case NodeKind::kLabelDefinition: return CheckLabel(ast.Get<LabelDefinition>(node));
      case NodeKind::kCase:
      case NodeKind::kDefault: return CheckCase(context, node);
      case NodeKind::kGoto: return function_.jumps.AddJump(node, ast.Get<Goto>(node).label);
      case NodeKind::kComputedGoto: return CheckComputedGoto(ast.Get<ComputedGoto>(node).target);
      case NodeKind::kBreak: return CheckBreak(node);
      case NodeKind::kContinue: return CheckContinue(node);
      case NodeKind::kReturn: return CheckReturn(node);
      case NodeKind::kAsm: return CheckAsm(context, node);
      case NodeKind::kDeclaration: return CheckDeclaration(context, node);
      case NodeKind::kStaticAssert: return CheckStaticAssert(context, node);
      default: return CheckEmpty(node);
    }
  }

  TypeId CheckStatementExpression(NodeId node) {
    const Temporarily folding(context.folding, Folding::kWhereSafe);
    const JumpScopes::ScopeId outer = function_.jumps.current();
    if (!outer) return {};  // in the declarator of a function
    function_.jumps.Open(JumpScopes::Kind::kStatementExpression, node);
    NoteBranch(context);
    auto statements = ast[ast.Get<Block>(ast.Get<StatementExpression>(node).body).statements];
    const bool has_value = !statements.empty() && ast.Is<ExpressionStatement>(statements.back());
    CheckItems(statements.first(statements.size() - (has_value ? 1 : 0)));
    const TypeId type =
        has_value ? CheckValue(context, ast.Get<ExpressionStatement>(statements.back()).expression)
                  : kVoidType;
    function_.jumps.CloseInside(outer);
    NoteBranch(context);
    Facts(node).has_side_effects = true;
    return type;
  }

 private:
  void CheckDiscarded(NodeId expression) {
    context.discarded = expression;
    if (CheckValue(context, expression)) WarnIfResultUnused(context, expression);
  }

  void CheckEmpty(NodeId node) {
    const auto attributes = ast[ast.Get<EmptyStatement>(node).attributes];
    if (FindAttribute(ast, attributes, AttributeKind::kFallthrough) && function_.switches.empty()) {
      report.Error(node, "'fallthrough' is used outside a switch");
    }
  }

  void CheckBlock(std::span<const NodeId> statements) {
    const JumpScopes::ScopeId outer = function_.jumps.current();
    CheckItems(statements);
    NoteBranch(context);
    function_.jumps.CloseInside(outer);
  }

  void CheckItems(std::span<const NodeId> statements) {
    bool follows_statement = false;
    for (const NodeId statement : statements) {
      const bool is_declaration = ast.Is<Declaration>(statement) || ast.Is<StaticAssert>(statement);
      if (is_declaration && follows_statement) {
        report.Needs(Standard::kC99, statement, "declarations after statements");
        if (report.IsEnabled(WarningId::kDeclarationAfterStatement, statement)) {
          report.Warn(WarningId::kDeclarationAfterStatement, statement,
                      "a declaration follows a statement");
        }
      }
      follows_statement = !is_declaration;
      Check(statement);
    }
  }

  void CheckIf(NodeId first) {
    const Temporarily restore(context.unevaluated, context.unevaluated);
    ArmAssignments arms(context);
    NodeId node = first;
    for (; node && ast.Is<If>(node); node = ast.Get<If>(node).otherwise) {
      const auto [condition, then, otherwise] = ast.Get<If>(node);
      CheckCondition(context, condition);
      if (node == first) arms.BeginFirst();
      NoteBranch(context);
      const std::optional<bool> truth = KnownTruth(context, condition);
      context.unevaluated += truth == false ? 1 : 0;
      Check(then);
      context.unevaluated += !truth ? 0 : *truth ? 1 : -1;
      if (node == first) arms.BeginSecond();
      NoteBranch(context);
      if (!otherwise) WarnAboutLoneBody(node, then);
    }
    if (node) Check(node);
    arms.Join(ast.Get<If>(first));
  }

  void WarnAboutLoneBody(NodeId node, NodeId body) {
    if (SourceManager::IsInMacro(ast.location(node))) return;
    if (ast.Is<EmptyStatement>(body) && ast[ast.Get<EmptyStatement>(body).attributes].empty()) {
      report.Warn(WarningId::kEmptyBody, body,
                  "the body of this 'if' is empty; use braces if that is meant");
    }
  }

  void CheckLoopBody(NodeId body) {
    const Temporarily loops(function_.loops, function_.loops + 1);
    Check(body);
    NoteBranch(context);
  }

  void CheckWhile(While loop) {
    const size_t reads = function_.early_reads.size();
    CheckCondition(context, loop.condition);
    CheckLoopBody(loop.body);
    ExcuseEarlyReads(context, reads);
  }

  void CheckDoWhile(DoWhile loop) {
    const size_t reads = function_.early_reads.size();
    CheckLoopBody(loop.body);
    CheckCondition(context, loop.condition);
    if (KnownTruth(context, loop.condition) != false) ExcuseEarlyReads(context, reads);
  }

  void CheckFor(For loop) {
    const JumpScopes::ScopeId outer = function_.jumps.current();
    if (loop.start) Check(loop.start);
    if (loop.start && ast.Is<Declaration>(loop.start) && !IsC23()) RequireAutomatic(loop.start);
    const size_t reads = function_.early_reads.size();
    if (loop.condition) CheckCondition(context, loop.condition);
    if (loop.step) CheckDiscarded(loop.step);
    CheckLoopBody(loop.body);
    ExcuseEarlyReads(context, reads);
    function_.jumps.CloseInside(outer);
  }

  void RequireAutomatic(NodeId declaration) {
    for (const NodeId declarator : ast[ast.Get<Declaration>(declaration).declarators]) {
      const Decl& decl = unit.decls[ast.Get<InitDeclarator>(declarator).decl];
      if (decl.type && (decl.kind != DeclKind::kVariable || decl.storage != Storage::kAutomatic)) {
        report.Error(declarator,
                     "a 'for' loop can declare only automatic variables, and %s is not one",
                     decl.name);
      }
    }
  }

  void CheckLabel(LabelDefinition definition) {
    Label& label = unit.labels[definition.label];
    label.cleanup_depth = function_.jumps.PlaceLabel(definition.label);
    function_.labels.push_back(definition.label);
    if (!label.is_referenced && !report.has_errors_since_flush() &&
        !FindAttribute(ast, ast[definition.attributes], AttributeKind::kUnused)) {
      report.Warn(WarningId::kUnusedLabel, label.location, "label %s is defined but not used",
                  label.name);
    }
  }

  void CheckComputedGoto(NodeId target) {
    const TypeId type = CheckValue(context, target);
    if (!types.IsPointer(type) && !IsNullPointerConstant(unit, target)) {
      report.Error(target, "the target of a computed 'goto' must be a pointer, not %s", type);
    }
    Convert(target, kVoidPointerType);
  }

  void CheckBreak(NodeId node) {
    if (function_.loops == 0 && function_.switches.empty()) {
      report.Error(node, "'break' is not inside a loop or a switch");
    }
  }

  void CheckContinue(NodeId node) {
    if (function_.loops == 0) report.Error(node, "'continue' is not inside a loop");
  }

  void CheckReturn(NodeId node) {
    const NodeId value = ast.Get<Return>(node).value;
    const TypeId result = function_.result;
    const Decl& function = unit.decls[function_.decl];
    if (function.is_noreturn) {
      report.Warn(WarningId::kGeneral, node, "%s is declared 'noreturn', but has a 'return'",
                  function.name);
    }
    if (!value) {
      if (types.IsVoid(result)) return;
      report.Warn(context.language.AtLeast(Standard::kC99) ? WarningId::kReturnMismatch
                                                           : WarningId::kReturnType,
                  node, "'return' has no value, in a function that returns %s", result);
      return;
    }
    const TypeId type = CheckValue(context, value);
    if (!types.IsVoid(result)) {
      ConvertAsIfByAssignment(context, value, result, {Purpose::kReturn});
      if (types.IsPointer(Converted(value))) WarnIfLocalAddress(context, value);
      return;
    }
    if (types.IsVoid(type)) {
      report.Extension(node, "'return' with an expression in a function that returns void");
    } else {
      report.Warn(WarningId::kReturnMismatch, value,
                  "'return' has a value of type %s, in a function that returns 'void'", type);
    }
    Convert(value, kVoidType);
  }

  FunctionState& function_ = context.function;
};

}  // namespace

void CheckStatement(Context& context, NodeId node) { Statements(context).Check(node); }
TypeId CheckStatementExpression(Context& context, NodeId node) {
  return Statements(context).CheckStatementExpression(node);
}

}  // namespace huecc::frontend
