// Expressions, lowered as branches, and the operators that branch to find their values.
//   if (a && !b) ...   =>   branch a, next, no;  next: branch b, no, yes
#include "frontend/lower/tree/function_lowering.h"
#include "frontend/lower/values/convert.h"

namespace huecc::frontend::lower {
namespace {

// Whether converting from one type to the other keeps zero apart from the rest.
bool KeepsTruth(const Types& types, TypeId from, TypeId to) {
  return types.IsInteger(from) && types.IsInteger(to) &&
         (types.IsBool(to) || types[to].width >= types[from].width);
}

}  // namespace

// Steps from `node` to an operand that alone decides it, if there is one: that of !, of a harmless
// cast, of a comparison with zero, or of __builtin_expect.
bool FunctionLowering::SeeThrough(NodeId& node, Targets& targets) const {
  const auto step_to = [&](NodeId operand, bool negates) {
    node = operand;
    if (!negates) return true;
    std::swap(targets.if_true, targets.if_false);
    if (targets.odds.is_known()) targets.odds.taken = 1 - targets.odds.taken;
    return true;
  };
  const auto keeps_truth = [&](NodeId operand) {
    return KeepsTruth(types_, unit_.ValueTypeOf(operand), unit_.ConvertedTypeOf(operand));
  };
  if (unit_.FoldedValueOf(node)) return false;
  switch (ast_.kind(node)) {
    case NodeKind::kUnary: {
      const auto [op, operand] = ast_.Get<Unary>(node);
      return op == UnaryOperator::kNot && step_to(operand, true);
    }
    case NodeKind::kCast: {
      const NodeId operand = ast_.Get<Cast>(node).operand;
      return keeps_truth(operand) && step_to(operand, false);
    }
    case NodeKind::kBinary: {
      const auto [op, left, right] = ast_.Get<Binary>(node);
      if (op != BinaryOperator::kEqual && op != BinaryOperator::kNotEqual) return false;
      const Number* constant = unit_.FoldedValueOf(right);
      return constant && types_.IsInteger(unit_.TypeOf(right)) && keeps_truth(left) &&
             constant->integer == 0 && step_to(left, op == BinaryOperator::kEqual);
    }
    case NodeKind::kCall: {
      if (unit_.BuiltinOf(node) != Builtin::kExpect) return false;
      const auto arguments = ast_[ast_.Get<Call>(node).arguments];
      const auto expected = EvaluateConstant(unit_, arguments[1]);
      if (!expected || !keeps_truth(arguments[0])) return false;
      const auto given =
          arguments.size() > 2 ? EvaluateConstant(unit_, arguments[2]) : std::nullopt;
      const float chance = given ? std::clamp<float>(given->real.floating, 0, 1) : kLikely.taken;
      targets.odds.taken = expected->real.integer != 0 ? chance : 1 - chance;
      return step_to(arguments[0], false);
    }
    default: return false;
  }
}

// a && b && c && ... leans to the left, so the right operands wait in a list.
void FunctionLowering::LowerBranch(NodeId node, Targets targets) {
  struct Waiting {
    BlockId block;
    NodeId node;
    Targets targets;
  };
  absl::InlinedVector<Waiting, 4> waiting;
  while (true) {
    if (SeeThrough(node, targets)) continue;
    if (ast_.Is<Binary>(node) && IsLogical(ast_.Get<Binary>(node).op) &&
        !unit_.FoldedValueOf(node)) {
      const auto [op, left, right] = ast_.Get<Binary>(node);
      const bool is_and = op == BinaryOperator::kLogicalAnd;
      waiting.push_back({out_.NewBlock(), right, targets});
      (is_and ? targets.if_true : targets.if_false) = waiting.back().block;
      // That a && b is likely makes a likely; that it is unlikely says little about a.
      if (is_and != (targets.odds.taken > 0.5F)) targets.odds = {};
      node = left;
      continue;
    }
    const ValueId condition = LowerCondition(node);
    out_.Branch(condition, targets.if_true, targets.if_false, targets.odds);
    if (waiting.empty()) return;
    out_.MoveToEnd(waiting.back().block);
    node = waiting.back().node;
    targets = waiting.back().targets;
    waiting.pop_back();
  }
}

// An i32 that is 0 or 1.
ValueId FunctionLowering::LowerCondition(NodeId node) {
  const Value value = LowerUnconverted(node);
  Locate(node);
  const bool is_test = function_.Is(value.first, Opcode::kCompare) && !value.second;
  return is_test ? value.first : IsTrue(out_, value);
}

Value FunctionLowering::LowerLogical(NodeId node) {
  const auto [op, left, right] = ast_.Get<Binary>(node);
  const bool is_and = op == BinaryOperator::kLogicalAnd;
  const BlockId undecided = out_.NewBlock();
  const BlockId decided = out_.NewBlock();
  LowerBranch(left, is_and ? Targets{undecided, decided} : Targets{decided, undecided});
  Join join(out_);
  out_.MoveToEnd(undecided);
  join.Arrive({kIntType, LowerCondition(right)});
  out_.MoveToEnd(decided);
  join.Arrive(out_.Constant(kIntType, is_and ? 0 : 1));
  return join.Finish();
}

Value FunctionLowering::LowerConditional(NodeId node) {
  const auto [condition, then, otherwise] = ast_.Get<Conditional>(node);
  const TypeId type = unit_.ValueTypeOf(node);
  if (then && unit_.FoldedValueOf(condition)) {
    if (const auto known = function_.AsInteger(LowerCondition(condition))) {
      return LowerCopy(*known ? then : otherwise);
    }
  }

  const Targets targets{out_.NewBlock(), out_.NewBlock()};
  Value tested;
  if (then) {
    LowerBranch(condition, targets);
  } else {
    tested = LowerUnconverted(condition);
    out_.Branch(IsTrue(out_, tested), targets.if_true, targets.if_false);
  }
  // Structs meet in one temporary: a phi of their addresses would keep them all in memory.
  const bool is_in_memory = out_.ShapeOf(type) == Shape::kMemory;
  const Place temporary = is_in_memory ? NewTemporary(out_, type) : Place{};
  Join join(out_);
  for (const auto& [block, arm] :
       {std::pair(targets.if_true, then), std::pair(targets.if_false, otherwise)}) {
    out_.MoveToEnd(block);
    const Value value = !arm           ? Convert(out_, tested, type)
                        : is_in_memory ? LowerValueInto(arm, temporary)
                                       : LowerValue(arm);
    join.Arrive(is_in_memory ? Value{} : value);
  }
  const Value value = join.Finish();
  return is_in_memory ? Load(out_, temporary) : value;
}

}  // namespace huecc::frontend::lower
