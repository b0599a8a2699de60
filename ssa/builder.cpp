#include "ssa/builder.h"

#include "ssa/simplify/simplify.h"

namespace huecc::ssa {

Operation Operation::Of(const Function& function, ValueId value) {
  const Instruction& instruction = function[value];
  Operation operation{
      instruction.opcode, instruction.type, {}, instruction.payload, instruction.flags};
  uint32_t index = 0;
  for (const ValueId operand : function.operands(value)) operation.operands[index++] = operand;
  return operation;
}

ValueId Builder::Emit(Operation operation) {
  if (const ValueId simpler = Simplify(*this, operation)) return simpler;
  const auto operands = std::span(operation.operands).first(InfoOf(operation.opcode).arity);
  return Insert(operation.opcode, operation.type, operands, operation.payload, operation.flags);
}

ValueId Builder::Insert(Opcode opcode, Type type, std::span<const ValueId> operands,
                        Payload payload, Flags flags) {
  const ValueId value = function_.Create(opcode, type, operands, payload, flags, origin_);
  function_.Insert(value, block_, position_);
  return value;
}

ValueId Builder::Resize(ValueId integer, Type type, bool is_signed) {
  const Type from = function_.type(integer);
  if (from == type) return integer;
  if (SizeOf(from) > SizeOf(type)) return Convert(Opcode::kTruncate, type, integer);
  return Convert(is_signed ? Opcode::kSignExtend : Opcode::kZeroExtend, type, integer);
}

ValueId Builder::Call(CallSite site, ValueId callee, std::span<const ValueId> arguments) {
  const std::vector<Type>& results = module_.signatures[site.signature].results;
  const Type type = results.empty() ? Type::kVoid : results[0];
  // Room for the callee is made afterwards, because `arguments` may lie in the function's own pool.
  const ValueId call = Insert(Opcode::kCall, type, arguments, Payload::Of(site));
  function_.AppendOperand(call, callee);
  for (uint32_t index = arguments.size(); index > 0; --index) {
    function_.SetOperand(call, index, function_.operand(call, index - 1));
  }
  function_.SetOperand(call, 0, callee);
  return call;
}

void Builder::Jump(BlockId target) {
  Insert(Opcode::kJump, Type::kVoid, {});
  function_.AddEdge(block_, target);
}

void Builder::Branch(ValueId condition, BlockId if_true, BlockId if_false, BranchOdds odds) {
  if (const auto known = function_.AsInteger(condition)) return Jump(*known ? if_true : if_false);
  if (if_true == if_false) return Jump(if_true);
  Insert(Opcode::kBranch, Type::kVoid, {&condition, 1}, Payload::Of(odds));
  function_.AddEdge(block_, if_true);
  function_.AddEdge(block_, if_false);
}

void Builder::Switch(ValueId value, std::span<const SwitchCase> cases,
                     std::span<const BlockId> successors) {
  if (const auto known = function_.AsInteger(value)) {
    return Jump(successors[SwitchSuccessor(cases, *known)]);
  }
  if (successors.size() == 1) return Jump(successors[0]);
  Insert(Opcode::kSwitch, Type::kVoid, {&value, 1}, Payload::Of(function_.AddCases(cases)));
  for (const BlockId successor : successors) function_.AddEdge(block_, successor);
}

uint32_t SwitchSuccessor(std::span<const SwitchCase> cases, int64_t value) {
  const auto found = std::ranges::lower_bound(cases, value, {}, &SwitchCase::high);
  return found != cases.end() && found->low <= value ? found->successor : 0;
}

}  // namespace huecc::ssa
