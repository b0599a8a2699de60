// Funnels, trivial phis and branches on constants.
#include "passes/edit/edges.h"

namespace huecc::passes {

bool PhisAgree(const Function& function, BlockId block, BlockId first, BlockId second) {
  if (!HasPhis(function, block)) return true;
  const uint32_t one = function.PredecessorIndex(block, first);
  const uint32_t other = function.PredecessorIndex(block, second);
  for (const ValueId phi : function.phis(block)) {
    if (function.operand(phi, one) != function.operand(phi, other)) return false;
  }
  return true;
}

BlockId Funnel(Function& function, std::span<const BlockId> sources, BlockId target) {
  if (sources.size() == 1) {
    const bool is_jump = function.Is(function.terminator(sources[0]), kJump);
    return is_jump ? sources[0] : function.SplitEdge(sources[0], target);
  }
  std::vector<uint32_t> indices;
  indices.reserve(sources.size());
  for (const BlockId source : sources) indices.push_back(function.PredecessorIndex(target, source));
  const BlockId funnel = function.AddBlock();
  function.AddEdge(funnel, target);

  // The new phis are placed last, or each new edge would give them another operand.
  std::vector<ValueId> merged;
  std::vector<ValueId> operands;
  for (const ValueId phi : function.phis(target)) {
    operands.clear();
    for (const uint32_t index : indices) operands.push_back(function.operand(phi, index));
    ValueId incoming = operands[0];
    if (std::ranges::count(operands, incoming) != std::ssize(operands)) {
      incoming = function.Create(kPhi, function.type(phi), operands, {}, {}, function.origin(phi));
      merged.push_back(incoming);
    }
    function.SetOperand(phi, function.operand_count(phi) - 1, incoming);
  }
  for (const BlockId source : sources) function.RedirectEdge(source, target, funnel);
  for (const ValueId phi : merged) function.Append(phi, funnel);
  const Origin origin = function.origin(function.terminator(sources[0]));
  function.Append(function.Create(kJump, Type::kVoid, {}, {}, {}, origin), funnel);
  return funnel;
}

ValueId SoleValueOf(const Function& function, ValueId phi) {
  ValueId sole;
  for (const ValueId operand : function.operands(phi)) {
    if (operand == phi || operand == sole) continue;
    if (sole) return {};
    sole = operand;
  }
  return sole;
}

BlockId SuccessorFor(const Function& function, BlockId block, int64_t constant) {
  const ValueId terminator = function.terminator(block);
  if (function.Is(terminator, kBranch)) return function.successors(block)[constant == 0 ? 1 : 0];
  return function.successors(block)[SwitchSuccessor(function.cases(terminator), constant)];
}

bool FoldTerminator(Function& function, BlockId block) {
  const ValueId terminator = function.terminator(block);
  if (!function.Is(terminator, kBranch) && !function.Is(terminator, kSwitch)) return false;
  const std::optional<int64_t> known = function.AsInteger(function.operand(terminator, 0));
  if (known) function.KeepOnlySuccessor(block, SuccessorFor(function, block, *known));
  return known.has_value();
}

}  // namespace huecc::passes
