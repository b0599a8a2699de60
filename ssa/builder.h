// Appends or inserts instructions, simplifying each on the way in so that waste is never created.
#pragma once

#include <array>

#include "ssa/module.h"

namespace huecc::ssa {

// An instruction of at most three operands that may not exist yet.
struct Operation {
  Opcode opcode;
  Type type;
  std::array<ValueId, 3> operands{};  // those beyond the opcode's arity are none
  Payload payload{};
  Flags flags{};

  // Describes an existing instruction whose opcode has a fixed arity.
  static Operation Of(const Function& function, ValueId value);
  bool operator==(const Operation&) const = default;
};

class Builder {
 public:
  // Starts at the end of the entry block.
  Builder(const Module& module, Function& function) : module_(module), function_(function) {}

  const Module& module() const { return module_; }
  Function& function() const { return function_; }
  BlockId block() const { return block_; }
  Origin origin() const { return origin_; }
  void set_origin(Origin origin) { origin_ = origin; }

  void MoveToEnd(BlockId block) {
    block_ = block;
    position_ = {};
  }
  // New instructions also take the origin of `position`.
  void MoveBefore(ValueId position) {
    block_ = function_.block_of(position);
    position_ = position;
    origin_ = function_.origin(position);
  }

  // Returns a value equal to `operation`: a constant, an older value, or a new instruction.
  ValueId Emit(Operation operation);
  // Makes exactly this instruction.
  ValueId Insert(Opcode opcode, Type type, std::span<const ValueId> operands, Payload payload = {},
                 Flags flags = {});

  ValueId Integer(Type type, int64_t value) { return function_.Integer(type, value); }
  // The result has the type of the first operand.
  ValueId Unary(Opcode opcode, ValueId operand, Flags flags = {}) {
    return Emit({opcode, function_.type(operand), {operand}, {}, flags});
  }
  ValueId Binary(Opcode opcode, ValueId left, ValueId right, Flags flags = {}) {
    return Emit({opcode, function_.type(left), {left, right}, {}, flags});
  }
  ValueId Binary(Opcode opcode, ValueId left, int64_t right, Flags flags = {}) {
    return Binary(opcode, left, Integer(function_.type(left), right), flags);
  }
  ValueId Compare(Predicate predicate, ValueId left, ValueId right) {
    return Emit({Opcode::kCompare, Type::kI32, {left, right}, Payload::Of(predicate)});
  }
  ValueId Select(ValueId condition, ValueId if_true, ValueId if_false) {
    return Emit({Opcode::kSelect, function_.type(if_true), {condition, if_true, if_false}});
  }
  ValueId Convert(Opcode opcode, Type type, ValueId operand) {
    return Emit({opcode, type, {operand}});
  }
  // Extends or truncates an integer, or leaves it alone, as `type` requires.
  ValueId Resize(ValueId integer, Type type, bool is_signed);
  ValueId Load(Type type, ValueId address, MemoryAccess access = {}, Flags flags = {}) {
    return Emit({Opcode::kLoad, type, {address}, Payload::Of(access), flags});
  }
  ValueId Store(ValueId address, ValueId value, MemoryAccess access = {}, Flags flags = {}) {
    return Emit({Opcode::kStore, Type::kVoid, {address, value}, Payload::Of(access), flags});
  }
  ValueId Call(CallSite site, ValueId callee, std::span<const ValueId> arguments);
  ValueId Result(Type type, ValueId producer, uint64_t index) {
    return Insert(Opcode::kResult, type, {&producer, 1}, Payload::Of(index));
  }

  // These end the current block and add its edges.
  void Jump(BlockId target);
  // Jumps instead if the condition is constant or the two targets are one.
  void Branch(ValueId condition, BlockId if_true, BlockId if_false, BranchOdds odds = {});
  // `successors` are distinct, and the first is the default. Jumps instead if `value` is constant.
  void Switch(ValueId value, std::span<const SwitchCase> cases,
              std::span<const BlockId> successors);
  void Return(std::span<const ValueId> results) { Insert(Opcode::kReturn, Type::kVoid, results); }
  void Unreachable() { Insert(Opcode::kUnreachable, Type::kVoid, {}); }

 private:
  const Module& module_;
  Function& function_;
  BlockId block_ = Function::entry();
  ValueId position_;
  Origin origin_;
};

// The index of the successor that a switch with these cases takes for `value`.
uint32_t SwitchSuccessor(std::span<const SwitchCase> cases, int64_t value);

}  // namespace huecc::ssa
