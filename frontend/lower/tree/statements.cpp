// Statements. Loops keep their plain shape, with the test at the top: the loop pass rotates them.
#include "frontend/lower/tree/function_lowering.h"

namespace huecc::frontend::lower {

void FunctionLowering::LowerStatement(NodeId node) {
  Locate(node);
  switch (ast_.kind(node)) {
    case NodeKind::kExpressionStatement:
      return LowerDiscarded(ast_.Get<ExpressionStatement>(node).expression);
    case NodeKind::kBlock: LowerBlock(node, false); return;
    case NodeKind::kDeclaration: return LowerDeclaration(node);
    case NodeKind::kIf: return LowerIf(node);
    case NodeKind::kSwitch: return LowerSwitch(node);
    case NodeKind::kFor: return LowerLoop(ast_.Get<For>(node), true);
    case NodeKind::kWhile: {
      const auto [condition, body] = ast_.Get<While>(node);
      return LowerLoop({.condition = condition, .body = body}, true);
    }
    case NodeKind::kDoWhile: {
      const auto [body, condition] = ast_.Get<DoWhile>(node);
      return LowerLoop({.condition = condition, .body = body}, false);
    }
    case NodeKind::kLabelDefinition:
      return out_.Enter(TargetOf(ast_.Get<LabelDefinition>(node).label).block);
    case NodeKind::kCase:
    case NodeKind::kDefault: case_blocks_[node] = out_.MarkPlace(); return;
    case NodeKind::kGoto: return JumpTo(TargetOf(ast_.Get<Goto>(node).label));
    case NodeKind::kComputedGoto: return LowerComputedGoto(ast_.Get<ComputedGoto>(node));
    case NodeKind::kBreak: return JumpTo(break_target_);
    case NodeKind::kContinue: return JumpTo(continue_target_);
    case NodeKind::kReturn: return LowerReturn(ast_.Get<Return>(node));
    case NodeKind::kAsm: return LowerAsm(node);
    default: return;  // nothing to run
  }
}

// The block of a statement expression may have a value, which is that of its last statement.
Value FunctionLowering::LowerBlock(NodeId node, bool has_value) {
  const size_t depth = cleanups_.size();
  const std::span<const NodeId> statements = ast_[ast_.Get<Block>(node).statements];
  for (const NodeId statement : statements.first(statements.size() - (has_value ? 1 : 0))) {
    LowerStatement(statement);
  }
  Value value;
  if (has_value) {
    value = Snapshot(out_, LowerValue(ast_.Get<ExpressionStatement>(statements.back()).expression));
  }
  out_.set_origin({ast_.extent(node).last});
  LeaveScope(depth);
  return value;
}

// A chain of "else if" may be very long.
void FunctionLowering::LowerIf(NodeId node) {
  const BlockId end = out_.NewBlock();
  while (node && ast_.Is<If>(node)) {
    const auto [condition, then, otherwise] = ast_.Get<If>(node);
    const Targets targets{out_.NewBlock(), otherwise ? out_.NewBlock() : end};
    LowerBranch(condition, targets);
    out_.MoveToEnd(targets.if_true);
    LowerStatement(then);
    out_.Goto(end);
    out_.MoveToEnd(targets.if_false);
    node = otherwise;
  }
  if (!node) return;
  LowerStatement(node);
  out_.Enter(end);
}

void FunctionLowering::LowerLoop(For loop, bool tests_first) {
  const size_t outer_depth = cleanups_.size();
  const ssa::Origin origin = out_.origin();
  if (loop.start) LowerStatement(loop.start);
  const BlockId body = out_.NewBlock();
  const BlockId test = loop.condition ? out_.NewBlock() : body;
  const BlockId step = loop.step ? out_.NewBlock() : test;
  const BlockId end = out_.NewBlock();
  out_.Goto(tests_first ? test : body);

  // As in gcc, a break in a statement expression in the loop's heading leaves an outer loop.
  if (loop.condition && tests_first) {
    out_.MoveToEnd(test);
    LowerBranch(loop.condition, {body, end});
  }
  const JumpTarget outer_break = std::exchange(break_target_, {end, cleanups_.size()});
  const JumpTarget outer_continue = std::exchange(continue_target_, {step, cleanups_.size()});
  out_.MoveToEnd(body);
  LowerStatement(loop.body);
  break_target_ = outer_break;
  continue_target_ = outer_continue;

  out_.set_origin(origin);
  if (loop.step) {
    out_.Enter(step);
    LowerDiscarded(loop.step);
  }
  out_.Enter(test);
  if (!tests_first) LowerBranch(loop.condition, {body, end});
  out_.MoveToEnd(end);
  LeaveScope(outer_depth);
}

void FunctionLowering::JumpTo(JumpTarget target) {
  RunCleanups(target.cleanup_depth);
  out_.Goto(target.block);
  out_.StartDeadCode();
}

FunctionLowering::JumpTarget FunctionLowering::TargetOf(LabelId label) {
  BlockId& block = label_blocks_[label];
  if (!block) block = out_.NewBlock();
  return {block, unit_.labels[label].cleanup_depth};
}

// With one dispatch block, G gotos and L labels need G + L edges and not G * L.
void FunctionLowering::LowerComputedGoto(ComputedGoto statement) {
  const ValueId address = LowerValue(statement.target).first;
  if (!computed_target_) {
    computed_target_ = function_.AddPhi(out_.NewBlock(), ssa::kAddressType, address);
    function_.set_origin(computed_target_, out_.origin());
  }
  out_.Jump(function_.block_of(computed_target_));
  function_.SetOperand(computed_target_, function_.operand_count(computed_target_) - 1, address);
  out_.StartDeadCode();
}

// An edge out of the dispatch block cannot be split, so each gets a landing block for its copies.
void FunctionLowering::FinishComputedGotos(const FunctionBody& body) {
  const BlockId dispatch = computed_target_ ? function_.block_of(computed_target_) : BlockId();
  for (const LabelId label : body.address_taken_labels) {
    const BlockId landing = out_.NewBlock();
    function_.SetLabel(landing, symbols_.Of(label));
    if (dispatch) function_.AddEdge(dispatch, landing);
    out_.MoveToEnd(landing);
    out_.set_origin({unit_.labels[label].location});
    // A label in an operand that is not evaluated never got a place.
    const BlockId target = TargetOf(label).block;
    function_[target].first ? out_.Jump(target) : out_.Unreachable();
  }
  if (!dispatch) return;
  out_.MoveToEnd(dispatch);
  out_.set_origin(function_.origin(computed_target_));
  if (body.address_taken_labels.empty()) return out_.Unreachable();
  out_.Insert(Opcode::kIndirectJump, IrType::kVoid, {&computed_target_, 1});
}

}  // namespace huecc::frontend::lower
