// The switch statement. Its body comes first, so that labels that stand together share a block.
#include <algorithm>

#include "frontend/lower/tree/function_lowering.h"
#include "frontend/lower/values/operators.h"

namespace huecc::frontend::lower {

void FunctionLowering::LowerSwitch(NodeId node) {
  const auto [operand, body] = ast_.Get<Switch>(node);
  const Value value = LowerValue(operand);
  const BlockId head = out_.MarkPlace();
  const BlockId end = out_.NewBlock();

  const JumpTarget outer_break = std::exchange(break_target_, {end, cleanups_.size()});
  out_.StartDeadCode();
  LowerStatement(body);
  out_.Goto(end);
  break_target_ = outer_break;

  const SwitchCases& cases = unit_.CasesOf(node);
  const BlockId otherwise = cases.default_label ? case_blocks_.at(cases.default_label) : end;
  out_.MoveToEnd(head);
  Locate(node);
  value.second ? DispatchWide(value, cases, otherwise) : Dispatch(value, cases, otherwise);
  out_.MoveToEnd(end);
}

void FunctionLowering::Dispatch(Value value, const SwitchCases& cases, BlockId otherwise) {
  const IrType type = std::max(out_.IrTypeOf(value.first), IrType::kI32);
  const auto largest = static_cast<int64_t>(LowMask(BitsOf(type) - 1));
  std::vector<BlockId> successors{otherwise};
  absl::flat_hash_map<BlockId, uint32_t> indices{{otherwise, 0}};
  std::vector<ssa::SwitchCase> ranges;
  for (const SwitchCase& entry : cases.cases) {
    const BlockId block = case_blocks_.at(entry.label);
    const auto [position, is_new] = indices.emplace(block, successors.size());
    if (is_new) successors.push_back(block);
    if (block == otherwise) continue;
    int64_t low = SignExtend(entry.low, BitsOf(type));
    const int64_t high = SignExtend(entry.high, BitsOf(type));
    // The IR's cases are signed, and an unsigned range may cross from positive to negative.
    if (low > high) ranges.push_back({std::exchange(low, ~largest), largest, position->second});
    ranges.push_back({low, high, position->second});
  }
  std::ranges::sort(ranges, {}, &ssa::SwitchCase::low);
  out_.Switch(out_.Resize(value.first, type, out_.IsSigned(value.type)), ranges, successors);
}

void FunctionLowering::DispatchWide(Value value, const SwitchCases& cases, BlockId otherwise) {
  constexpr TypeId kType = kUnsignedInt128Type;
  for (const auto& [low, high, label] : cases.cases) {
    const Value distance =
        Apply(out_, BinaryOperator::kSubtract, value.As(kType), out_.Constant(kType, low), kType);
    const Value extent = out_.Constant(kType, static_cast<Uint128>(high) - low);
    const BlockId next = out_.NewBlock();
    out_.Branch(Test(out_, BinaryOperator::kLessEqual, distance, extent), case_blocks_.at(label),
                next);
    out_.MoveToEnd(next);
  }
  out_.Jump(otherwise);
}

}  // namespace huecc::frontend::lower
