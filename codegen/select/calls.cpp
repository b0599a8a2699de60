// Selection of the two sides of a call: parameters and returns, and arguments and results.
#include <absl/strings/str_cat.h>

#include "codegen/prepare/prepare.h"
#include "codegen/select/selector.h"

namespace huecc::codegen {
namespace {

namespace varargs = ssa::va_list_layout;

// Where in the register save area an argument register lies.
int32_t IntegerSaveOffset(unsigned index) { return varargs::kIntegerStride * index; }
int32_t VectorSaveOffset(unsigned index) {
  return varargs::kIntegersEnd + varargs::kVectorStride * index;
}

}  // namespace

void Selector::SelectParameters() {
  const ssa::Signature& signature = machine_.module.signatures[function_.signature];
  const ArgumentLayout layout(signature);
  root_ = position_ = FirstAfterParameters(function_);
  std::vector<ValueId> on_stack;
  for (const ValueId parameter : function_.instructions(Function::entry())) {
    if (!function_.Is(parameter, Opcode::kParameter)) break;
    const auto index = function_.payload<uint64_t>(parameter);
    const Register reg = layout.places[index].reg;
    if (IsNeeded(parameter)) machine_.needed_parameters.push_back(index);
    if (!IsNeeded(parameter)) {
      function_.Remove(parameter);
    } else if (reg != Register::kNone) {
      Become(parameter, EmitResult(function_.type(parameter), reg));
    } else {
      on_stack.push_back(parameter);
    }
  }
  if (register_save_area_) SaveVariadicRegisters(layout);

  for (const ValueId parameter : on_stack) {
    const auto index = function_.payload<uint64_t>(parameter);
    const Type type = function_.type(parameter);
    const SlotId slot = type == Type::kF80 ? X87Slot(parameter) : function_.slots.Add({});
    machine_.incoming_offsets.Grow(slot) = layout.places[index].stack_offset;
    if (type == Type::kF80) {
      function_.Remove(parameter);
      continue;
    }
    const bool is_block = signature.parameters[index].is_block();
    Become(parameter,
           Materialize(is_block ? function_.AddressOf(slot) : function_.ContentsOf(slot, type),
                       position_));
  }
}

// Saving the vector registers is harmless even if the caller has put nothing in them.
void Selector::SaveVariadicRegisters(const ArgumentLayout& layout) {
  std::vector<std::pair<int32_t, ValueId>> saved;
  for (unsigned index = layout.integer_count; index < kIntegerArguments.size(); ++index) {
    saved.emplace_back(IntegerSaveOffset(index), EmitResult(Type::kI64, kIntegerArguments[index]));
  }
  for (unsigned index = layout.vector_count; index < ssa::kVectorArgumentRegisters; ++index) {
    saved.emplace_back(VectorSaveOffset(index), EmitResult(Type::kV128, Register::kXmm0 + index));
  }
  for (const auto& [offset, value] : saved)
    Store(Address{function_.AddressOf(register_save_area_)} + offset, value);
}

ValueId Selector::SelectVaStart(ValueId value) {
  const ArgumentLayout layout(machine_.module.signatures[function_.signature]);
  if (!register_save_area_)
    register_save_area_ = function_.slots.Add({varargs::kVectorsEnd, varargs::kVectorStride});
  const Address list = MatchAddress(Operand(value, 0), 0);
  Store(list + varargs::kIntegerOffset,
        Integer(Type::kI32, IntegerSaveOffset(layout.integer_count)));
  Store(list + varargs::kVectorOffset, Integer(Type::kI32, VectorSaveOffset(layout.vector_count)));
  Store(list + varargs::kStackArguments, IncomingAt(layout.stack_size).base);
  Store(list + varargs::kSaveArea, function_.AddressOf(register_save_area_));
  return {};
}

ValueId Selector::SelectCall(ValueId call) {
  const ssa::Signature& signature =
      machine_.module.signatures[function_.payload<ssa::CallSite>(call).signature];
  const ArgumentLayout layout(signature);
  const ValueId callee = Operand(call, 0);
  if (function_.Is(callee, Opcode::kGlobal))
    RefuseIfForbidden(function_.payload<ssa::SymbolId>(callee));

  ValueId saved_stack;
  if (layout.stack_alignment > kStackAlignment) {
    saved_stack = SaveStack();
    RestoreStack(Allocate(Integer(Type::kI64, layout.stack_size), layout.stack_alignment));
    PassOnStack(signature, layout, call);
  } else if (layout.stack_size > 0) {
    PassOnStack(signature, layout, call);
    uint64_t& room = function_.slots[machine_.outgoing].size;
    room = std::max<uint64_t>(room, layout.stack_size);
  }

  Arguments arguments;
  for (uint32_t index = 0; index < layout.places.size(); ++index) {
    const Register reg = layout.places[index].reg;
    if (reg != Register::kNone) arguments.push_back({Operand(call, index + 1), reg});
  }
  if (signature.is_variadic)
    arguments.push_back({Integer(Type::kI32, layout.vector_count), Register::kRax});
  if (call == function_.terminator(function_.block_of(call))) {
    return EmitCall(MachineOpcode::kTailCall, callee, arguments);
  }

  const Type type = function_.type(call);
  const bool takes_register = IsNeeded(call) && type != Type::kF80;
  ValueId result =
      EmitCall(MachineOpcode::kCall, callee, arguments, takes_register ? type : Type::kVoid,
               takes_register ? ResultRegister(signature.results, 0) : Register::kNone);
  if (type == Type::kF80) result = PopX87(call);
  if (signature.results.size() == 2) TakeSecondResult(call, signature.results);
  if (saved_stack) RestoreStack(saved_stack);
  return result;
}

void Selector::RefuseIfForbidden(ssa::SymbolId callee) const {
  const NameId reason = machine_.module.symbols[callee].call_error;
  if (!reason) return;
  Refuse(absl::StrCat(
      "call to '", std::string(machine_.module.NameOf(callee)),
      "' declared with attribute error: ", std::string(machine_.module.names[reason])));
}

void Selector::TakeSecondResult(ValueId call, std::span<const Type> results) {
  const ValueId second = function_.next(call);
  const bool is_taken = function_.Is(second, Opcode::kResult);
  if (results[1] == Type::kF80) {  // it has to leave the x87 stack in any case
    const Address place =
        is_taken ? Address{function_.AddressOf(X87Slot(second))} : NewTemporary(16);
    Emit({Mnemonic::kFstp, SizeOf(Type::kF80)}, {place});
  }
  if (!is_taken) return;
  const bool takes_register = IsNeeded(second) && results[1] != Type::kF80;
  Become(second, takes_register ? EmitResult(results[1], ResultRegister(results, 1)) : ValueId());
}

void Selector::PassOnStack(const ssa::Signature& signature, const ArgumentLayout& layout,
                           ValueId call) {
  for (uint32_t index = 0; index < layout.places.size(); ++index) {
    if (layout.places[index].reg != Register::kNone) continue;
    const Address place = StackBottom() + layout.places[index].stack_offset;
    const ssa::Parameter& parameter = signature.parameters[index];
    const ValueId argument = Operand(call, index + 1);
    if (parameter.is_block()) {
      CopyBytes(place, MatchAddress(argument, 0), parameter.block_size);
    } else {
      Store(place, argument);
    }
  }
}

ValueId Selector::EmitCall(MachineOpcode opcode, ValueId callee, const Arguments& arguments,
                           Type type, Register result) {
  const bool is_tail_call = opcode == MachineOpcode::kTailCall;
  const bool is_direct = function_.Is(callee, Opcode::kGlobal);
  absl::InlinedVector<ValueId, 16> operands{is_direct ? callee : InRegister(callee)};
  // A tail call's target has to outlast the epilogue, in a register that holds no argument.
  absl::InlinedVector<regalloc::Register, 16> fixed{
      NumberOf(is_tail_call && !is_direct ? Register::kR11 : Register::kNone)};
  for (const auto& [value, reg] : arguments) {
    operands.push_back(value);
    fixed.push_back(NumberOf(reg));
  }
  const ValueId call = Emit(opcode, type, operands);
  problem_.Constrain(
      call, {.clobbers = kCallerSaved, .result = NumberOf(result), .is_call = !is_tail_call},
      fixed);
  machine_.has_calls |= !is_tail_call;
  return call;
}

void Selector::CallRuntime(ssa::RuntimeRoutine routine, std::initializer_list<ValueId> values) {
  Arguments arguments;
  for (const ValueId value : values)
    arguments.push_back({value, kIntegerArguments[arguments.size()]});
  EmitCall(MachineOpcode::kCall, function_.AddressOf(ssa::Module::SymbolOf(routine)), arguments);
}

ValueId Selector::SelectReturn(ValueId value) {
  const std::span<const Type> types = machine_.module.signatures[function_.signature].results;
  absl::InlinedVector<ValueId, 16> operands;
  absl::InlinedVector<regalloc::Register, 16> fixed;
  for (uint32_t index = function_.operand_count(value); index-- > 0;) {
    if (types[index] == Type::kF80) {
      PushX87(Operand(value, index));
    } else {
      operands.push_back(Operand(value, index));
      fixed.push_back(NumberOf(ResultRegister(types, index)));
    }
  }
  const ValueId exit = Emit(MachineOpcode::kReturn, Type::kVoid, operands);
  problem_.Constrain(exit, {}, fixed);
  return exit;
}

// If the block returns just what its last call does, drops the return so that the call ends it.
void Selector::FormTailCall(BlockId block) {
  const ValueId exit = function_.terminator(block);
  if (!may_leave_frame_early_ || !function_.Is(exit, Opcode::kReturn)) return;
  const ValueId call = function_.previous(exit);
  if (!call || !function_.Is(call, Opcode::kCall)) return;
  const ssa::Signature& signature =
      machine_.module.signatures[function_.payload<ssa::CallSite>(call).signature];
  const bool passes_result_on = function_.operand_count(exit) == 0
                                    ? function_.type(call) != Type::kF80
                                    : function_.operand_count(exit) == 1 &&
                                          signature.results.size() == 1 && Operand(exit, 0) == call;
  if (passes_result_on && ArgumentLayout(signature).stack_size == 0) function_.Remove(exit);
}

}  // namespace huecc::codegen
