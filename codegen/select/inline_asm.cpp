// Selection of asm statements. One free output becomes the instruction's own result, and free
// inputs its ordinary operands. Everything else is given a fixed register here, as for a call.
#include <absl/strings/str_cat.h>

#include "codegen/assembler/syntax.h"
#include "codegen/select/selector.h"

namespace huecc::codegen {
namespace {

using Kind = ssa::AsmOperand::Kind;
using Place = AsmSite::Place;

// More might not fit the smallest machine that the allocator has to handle.
constexpr int kMostFreeInputs = 3;
constexpr const char* kTooFewRegisters = "asm needs more registers than there are";

Register RegisterNamed(std::string_view name) {
  for (unsigned number = 0; number <= Register::kBh - Register::kRax; ++number) {
    const Register reg = Register::kRax + number;
    for (const unsigned width : {1, 2, 4, 8}) {
      if (RegisterName(reg, width) == name)
        return IsHighByte(reg) ? Register::kRax + (reg - Register::kAh) : reg;
    }
  }
  return name == "st" || name == "st(0)" ? Register::kSt0 : Register::kNone;
}

}  // namespace

class Selector::AsmSelection {
 public:
  AsmSelection(Selector& selector, ValueId value)
      : selector_(selector),
        function_(selector.function_),
        names_(selector.machine_.module.names),
        value_(value),
        site_{function_.payload<ssa::AsmId>(value)},
        statement_(selector.machine_.module.asms[site_.statement]),
        is_goto_(function_.Is(value, Opcode::kAsmGoto)) {}

  ValueId Run() {
    site_.places.resize(statement_.operands.size());
    FindValues();
    TakeNamedRegisters();
    PlaceFreeX87Inputs();
    ChooseRegisters();
    for (uint32_t index = 0; index < statement_.operands.size(); ++index) {
      if (statement_.operands[index].tied_to == primary_ && primary_ >= 0) AddInput(index);
    }
    for (uint32_t index = 0; index < statement_.operands.size(); ++index) {
      if (statement_.operands[index].tied_to != primary_ || primary_ < 0) AddInput(index);
    }
    PushX87Inputs();
    const ValueId instruction = EmitStatement();
    TakeOutputs(instruction);
    selector_.machine_.asm_sites.push_back(std::move(site_));
    return {};
  }

 private:
  std::string_view ConstraintOf(uint32_t index) const {
    return names_[statement_.operands[index].constraint];
  }
  bool IsRegisterOperand(uint32_t index) const {
    return statement_.operands[index].kind <= Kind::kInput;
  }

  void FindValues() {
    uint32_t next_operand = 0;
    for (uint32_t index = 0; index < statement_.operands.size(); ++index) {
      const bool is_output = statement_.operands[index].kind == Kind::kOutput;
      if (is_output) outputs_.push_back(index);
      inputs_.push_back(is_output ? ValueId() : function_.operand(value_, next_operand++));
    }
  }

  // The registers that a constraint allows.
  RegisterSet Candidates(uint32_t index) const {
    using enum Register;
    const std::string_view constraint = ConstraintOf(index);
    const regalloc::Machine machine =
        DescribeMachine(kAllRegisters, selector_.machine_.has_frame_pointer);
    if (constraint == "x" || constraint == "v") return machine.allocatable[regalloc::kVectorClass];
    if (constraint == "Q") return SetOf({kRax, kRbx, kRcx, kRdx});
    if (constraint == "R") return SetOf({kRax, kRbx, kRcx, kRdx, kRsi, kRdi});
    if (constraint == "r" || constraint == "q" || constraint == "l")
      return machine.allocatable[regalloc::kIntegerClass];
    selector_.Refuse(
        absl::StrCat("asm constraint '", std::string(constraint), "' is not supported"));
  }

  Register NamedBy(std::string_view constraint) const {
    using enum Register;
    constexpr std::array<std::pair<std::string_view, Register>, 10> kLetters{{{"a", kRax},
                                                                              {"b", kRbx},
                                                                              {"c", kRcx},
                                                                              {"d", kRdx},
                                                                              {"S", kRsi},
                                                                              {"D", kRdi},
                                                                              {"Yz", kXmm0},
                                                                              {"t", kSt0},
                                                                              {"u", kSt1},
                                                                              {"f", kSt0}}};
    for (const auto& [letter, reg] : kLetters) {
      if (constraint == letter) return reg;
    }
    return constraint.starts_with('{') ? Lookup(constraint.substr(1, constraint.size() - 2))
                                       : kNone;
  }

  Register Lookup(std::string_view name) const {
    const Register reg = RegisterNamed(name);
    if (reg == Register::kNone)
      selector_.Refuse(absl::StrCat("unknown register name '", std::string(name), "' in asm"));
    if (reg == Register::kRbp && selector_.machine_.has_frame_pointer) {
      selector_.Refuse("asm cannot take rbp, which is the frame pointer of this function");
    }
    return reg;
  }

  void TakeNamedRegisters() {
    for (const NameId clobber : statement_.clobbers) {
      const std::string_view name = names_[clobber];
      if (name == "cc" || name == "memory" || name == "flags" || name == "fpsr" ||
          name == "dirflag" || name.starts_with("mm"))
        continue;
      // An empty statement only asks that rbp be saved, as a frame pointer is.
      if (name == "rbp" && selector_.machine_.has_frame_pointer && names_[statement_.text].empty())
        continue;
      const Register reg = Lookup(name);
      if (IsX87(reg)) {
        x87_clobbers_.push_back(reg);
      } else if (reg != Register::kRsp) {
        taken_.Insert(NumberOf(reg));
      }
    }
    for (uint32_t index = 0; index < statement_.operands.size(); ++index) {
      if (!IsRegisterOperand(index) || statement_.operands[index].tied_to >= 0) continue;
      const Register reg = site_.places[index].reg = NamedBy(ConstraintOf(index));
      if (reg != Register::kNone && !IsX87(reg)) taken_.Insert(NumberOf(reg));
    }
  }

  // "f" is any register of the x87 stack: the highest that no other input has.
  void PlaceFreeX87Inputs() {
    std::vector<uint32_t> free_inputs;
    std::vector<Register> held;
    for (uint32_t index = 0; index < statement_.operands.size(); ++index) {
      const ssa::AsmOperand& operand = statement_.operands[index];
      if (operand.kind != Kind::kInput) continue;
      if (operand.tied_to < 0 && ConstraintOf(index) == "f") {
        free_inputs.push_back(index);
      } else {
        held.push_back(site_.places[operand.tied_to < 0 ? index : operand.tied_to].reg);
      }
    }
    Register reg = Register::kSt0;
    for (const uint32_t index : free_inputs) {
      while (std::ranges::contains(held, reg)) reg = reg + 1;
      if (!IsX87(reg)) selector_.Refuse(kTooFewRegisters);
      held.push_back(site_.places[index].reg = reg);
    }
  }

  void ChooseRegisters() {
    const auto is_untied_input = [](const ssa::AsmOperand& operand) {
      return (operand.kind == Kind::kInput || operand.kind == Kind::kMemory) && operand.tied_to < 0;
    };
    // A tied operand is copied in as wide as the result, but a fixed one as wide as itself.
    const auto changes_type = [&](const ssa::AsmOperand& operand) {
      return operand.tied_to >= 0 && operand.type != statement_.operands[operand.tied_to].type;
    };
    is_crowded_ = !taken_.empty() || outputs_.size() > 1 ||
                  std::ranges::any_of(statement_.operands, changes_type) ||
                  std::ranges::count_if(statement_.operands, is_untied_input) > kMostFreeInputs;
    std::vector<uint32_t> open;
    for (uint32_t index = 0; index < statement_.operands.size(); ++index) {
      const ssa::AsmOperand& operand = statement_.operands[index];
      if (!IsRegisterOperand(index) || operand.tied_to >= 0 ||
          site_.places[index].reg != Register::kNone)
        continue;
      open.push_back(index);
      const RegisterSet candidates = Candidates(index);
      const auto kind =
          IsXmm(RegisterOf(*candidates)) ? regalloc::kVectorClass : regalloc::kIntegerClass;
      is_crowded_ |= regalloc::ClassOf(operand.type) != kind ||
                     candidates.size() <= static_cast<int>(kFewestRegisters);
    }
    // Those with the least choice come first.
    std::ranges::stable_sort(open, {}, [&](uint32_t index) { return Candidates(index).size(); });
    for (const uint32_t index : open) {
      const bool is_output = statement_.operands[index].kind == Kind::kOutput;
      if (is_crowded_ || (is_goto_ && is_output)) {
        site_.places[index].reg =
            is_output ? Take(Candidates(index)) : TakeForInput(Candidates(index));
      } else if (is_output) {
        primary_ = index;
        site_.places[index].kind = Place::Kind::kResult;
      }
    }
  }

  Register Take(RegisterSet candidates) {
    candidates -= taken_;
    if (candidates.empty()) selector_.Refuse(kTooFewRegisters);
    const regalloc::Register reg =
        *((candidates - kCalleeSaved).empty() ? candidates : candidates - kCalleeSaved);
    taken_.Insert(reg);
    return RegisterOf(reg);
  }

  // If none is free, an output that is written only once all inputs have been read lends its own.
  Register TakeForInput(RegisterSet candidates) {
    if (!(candidates - taken_).empty()) return Take(candidates);
    for (const uint32_t output : outputs_) {
      const Register reg = site_.places[output].reg;
      if (!IsX87(reg) && candidates.Contains(NumberOf(reg)) &&
          !statement_.operands[output].is_early_clobber && !HasTiedInput(output) &&
          std::ranges::count(site_.places, reg, &Place::reg) == 1) {
        return reg;
      }
    }
    selector_.Refuse(kTooFewRegisters);
  }

  bool HasTiedInput(int32_t output) const {
    return std::ranges::contains(statement_.operands, output, &ssa::AsmOperand::tied_to);
  }

  void AddInput(uint32_t index) {
    const ssa::AsmOperand& operand = statement_.operands[index];
    Place& place = site_.places[index];
    ValueId value = inputs_[index];
    if (operand.kind == Kind::kOutput) return;
    if (operand.tied_to >= 0) place = site_.places[operand.tied_to];
    // A variable that names the stack pointer only asks to see it.
    if (IsX87(place.reg) || place.reg == Register::kRsp) return;
    if (operand.kind == Kind::kInput) {
      if (place.kind == Place::Kind::kFixed && place.reg == Register::kNone) {
        place.kind = Place::Kind::kOperand;
        value = selector_.InRegister(value);
      }
    } else {
      value = SplitOffAddend(value, place);
      place.kind = operand.kind == Kind::kMemory ? Place::Kind::kMemory : Place::Kind::kImmediate;
      if (operand.kind == Kind::kMemory) {
        value = selector_.Complete({value}).base;
        if (is_crowded_ && !function_.IsFloating(value))
          place.reg = TakeForInput(
              DescribeMachine(kAllRegisters, true).allocatable[regalloc::kIntegerClass]);
      } else if (!function_.Is(value, Opcode::kConstant) && !function_.Is(value, Opcode::kGlobal)) {
        selector_.Refuse("an asm operand that must be an immediate is not a constant");
      }
    }
    // An output's fixed register may hold an input of its own, but two inputs cannot share one.
    if (place.reg != Register::kNone && std::ranges::contains(fixed_, NumberOf(place.reg))) {
      selector_.Refuse("two asm inputs need the same register");
    }
    place.operand = operands_.size();
    operands_.push_back(value);
    fixed_.push_back(NumberOf(place.reg));
  }

  ValueId SplitOffAddend(ValueId value, Place& place) const {
    if (!function_.Is(value, Opcode::kAdd) || !selector_.IsImmediate(function_.operand(value, 1)))
      return value;
    place.addend = *selector_.ConstantOperand(value);
    return function_.operand(value, 0);
  }

  void PushX87Inputs() {
    for (unsigned depth = Register::kSt7 - Register::kSt0 + 1; depth-- > 0;) {
      const Register reg = Register::kSt0 + depth;
      for (uint32_t index = 0; index < inputs_.size(); ++index) {
        if (!inputs_[index] || site_.places[index].reg != reg) continue;
        selector_.PushX87(inputs_[index]);
        x87_left_ += !IsPoppedByStatement(index);
      }
    }
  }

  // The statement itself pops an x87 input that it clobbers, or that an output replaces. It never
  // replaces an "f", whose register it cannot know.
  bool IsPoppedByStatement(uint32_t input) const {
    const Register reg = site_.places[input].reg;
    const auto replaces = [&](uint32_t output) { return site_.places[output].reg == reg; };
    return statement_.operands[input].tied_to >= 0 || std::ranges::contains(x87_clobbers_, reg) ||
           (ConstraintOf(input) != "f" && std::ranges::any_of(outputs_, replaces));
  }

  ValueId EmitStatement() {
    const ssa::AsmOperand* primary = primary_ >= 0 ? &statement_.operands[primary_] : nullptr;
    const ValueId instruction = selector_.Emit(
        is_goto_ ? MachineOpcode::kAsmGoto : MachineOpcode::kAsm,
        primary ? primary->type : Type::kVoid, operands_,
        ssa::Payload::Of(static_cast<uint32_t>(selector_.machine_.asm_sites.size())));
    if (primary) {
      function_[instruction].target_flags =
          (HasTiedInput(primary_) ? regalloc::kTied : 0) |
          (primary->is_early_clobber ? regalloc::kEarlyResult : 0);
    }
    if (!taken_.empty())
      selector_.problem_.Constrain(instruction, {.clobbers = taken_, .reserved = taken_}, fixed_);
    selector_.machine_.has_calls |= statement_.is_volatile && !names_[statement_.text].empty();
    return instruction;
  }

  void TakeOutputs(ValueId instruction) {
    if (!is_goto_) return TakeResultsFrom(function_.next(value_), instruction);
    for (const BlockId successor : function_.successors(function_.block_of(value_))) {
      selector_.position_ = function_[successor].first;
      TakeResultsFrom(selector_.position_, instruction);
    }
  }

  void TakeResultsFrom(ValueId first, ValueId instruction) {
    std::vector<ValueId> results(outputs_.size());
    for (ValueId result = first; function_.Is(result, Opcode::kResult);
         result = function_.next(result)) {
      results[function_.payload<uint64_t>(result)] = result;
    }
    std::vector<ValueId> selected(outputs_.size());
    for (size_t output = 0; output < outputs_.size(); ++output) {
      const Place& place = site_.places[outputs_[output]];
      if (!results[output] || !selector_.IsNeeded(results[output]) || IsX87(place.reg)) continue;
      selected[output] = place.kind == Place::Kind::kResult
                             ? instruction
                             : selector_.EmitResult(function_.type(results[output]), place.reg);
    }
    for (const Register reg : {Register::kSt0, Register::kSt1}) {
      for (size_t output = 0; output < outputs_.size(); ++output) {
        if (site_.places[outputs_[output]].reg != reg) continue;
        selected[output] = results[output] ? selector_.PopX87(results[output]) : DiscardX87();
      }
    }
    for (int count = x87_left_; count > 0; --count) DiscardX87();
    for (size_t output = 0; output < outputs_.size(); ++output) {
      if (results[output]) selector_.Become(results[output], selected[output]);
    }
  }

  ValueId DiscardX87() {
    selector_.Emit({Mnemonic::kFstp, SizeOf(Type::kF80)}, {selector_.NewTemporary(16)});
    return {};
  }

  Selector& selector_;
  Function& function_;
  const Interner& names_;
  const ValueId value_;
  AsmSite site_;
  const ssa::InlineAsm& statement_;
  const bool is_goto_;

  std::vector<ValueId> inputs_;    // by operand of the statement; none for an output
  std::vector<uint32_t> outputs_;  // the operands that are outputs
  int32_t primary_ = -1;           // the output that is the instruction's own result
  RegisterSet taken_;
  bool is_crowded_ = false;  // then all operands get fixed registers
  std::vector<Register> x87_clobbers_;
  int x87_left_ = 0;  // inputs that are still on the stack afterwards
  std::vector<ValueId> operands_;
  std::vector<regalloc::Register> fixed_;
};

ValueId Selector::SelectAsm(ValueId value) { return AsmSelection(*this, value).Run(); }

}  // namespace huecc::codegen
