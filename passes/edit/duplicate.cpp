// Tail duplication, with one repair of SSA form for any number of copies.
#include "passes/edit/duplicate.h"

#include "passes/edit/edges.h"
#include "ssa/simplify/simplify.h"

namespace huecc::passes {

std::optional<uint32_t> CopyingCost(const Function& function, BlockId block, uint32_t limit) {
  if (function[block].label || !CanRedirect(function, block)) return std::nullopt;
  uint32_t cost = 0;
  for (const ValueId value : function.instructions(block)) {
    if (value == function.terminator(block)) break;
    cost += SizeOfInstruction(function, value);
    const bool returns_twice = function.Is(value, kCall) && function.calls_returns_twice;
    if (cost > limit || function.Is(value, kAsm) || returns_twice) return std::nullopt;
  }
  return cost;
}

void Duplicator::FindDistantUses() {
  is_used_elsewhere_.resize(function_.value_count());
  for (const BlockId block : function_.block_ids()) {
    for (const ValueId user : function_.instructions(block)) {
      const bool is_phi = function_.Is(user, kPhi);
      uint32_t index = 0;
      for (const ValueId operand : function_.operands(user)) {
        const BlockId place = is_phi ? function_.predecessors(block)[index++] : block;
        if (function_.block_of(operand) != place) is_used_elsewhere_[operand] = true;
      }
    }
  }
}

void Duplicator::CopyInto(BlockId predecessor, BlockId block, BlockId only_successor) {
  if (is_used_elsewhere_.empty()) FindDistantUses();
  copies_.resize(function_.value_count());
  const auto translate = [&](ValueId value) {
    return function_.block_of(value) == block ? copies_[value] : value;
  };
  const auto fold = [&](ValueId value) {
    if (function_.opcode(value) < kAdd || function_.opcode(value) > kBitcast) return ValueId();
    Operation operation = Operation::Of(function_, value);
    for (ValueId& operand : operation.operands) operand = operand ? translate(operand) : operand;
    return FoldConstants(function_, operation);
  };
  const uint32_t index = function_.PredecessorIndex(block, predecessor);
  for (const ValueId phi : function_.phis(block)) {
    const ValueId incoming = copies_[phi] = function_.operand(phi, index);
    if (incoming.index() < is_used_elsewhere_.size()) is_used_elsewhere_[incoming] = true;
  }
  function_.RemoveTerminator(predecessor);

  for (const ValueId value : function_.instructions(block)) {
    if (value == function_.terminator(block) && only_successor) {
      const Origin origin = function_.origin(value);
      function_.Append(function_.Create(kJump, Type::kVoid, {}, {}, {}, origin), predecessor);
    } else if (!function_.Is(value, kPhi)) {
      copies_[value] = fold(value);
      if (!copies_[value]) {
        copies_[value] = CopyInstruction(function_, value, translate);
        function_.Append(copies_[value], predecessor);
      }
    }
    const bool is_new = value.index() >= is_used_elsewhere_.size();
    if (function_.type(value) != Type::kVoid && (is_new || is_used_elsewhere_[value])) {
      repair_.AddVersion(value, predecessor, copies_[value]);
    }
  }
  for (uint32_t edge = 0; edge < function_.successors(block).size(); ++edge) {
    const BlockId successor = function_.successors(block)[edge];
    if (only_successor && successor != only_successor) continue;
    function_.AddEdge(predecessor, successor);
    CopyIncomingValues(function_, successor, block, translate);
  }
}

bool Duplicator::Finish() {
  repair_.Run(function_, context_.analyses);
  return !is_used_elsewhere_.empty();
}

}  // namespace huecc::passes
