#include "codegen/select/selector.h"

#include "codegen/assembler/assembly_error.h"
#include "codegen/prepare/prepare.h"
#include "support/errors.h"

namespace huecc::codegen {
namespace {

// Whether the instruction that an i32 operation becomes is sure to write the whole register.
bool ClearsUpperHalf(Opcode opcode) {
  switch (opcode) {
    case Opcode::kParameter:
    case Opcode::kResult:
    case Opcode::kTruncate:
    case Opcode::kCall:
    case Opcode::kCompareExchange: return false;
    default: return true;
  }
}

}  // namespace

Selector::Selector(MachineFunction& machine, const ssa::DominatorTree& dominators,
                   regalloc::Problem& problem)
    : machine_(machine),
      function_(machine.function),
      dominators_(dominators),
      problem_(problem),
      facts_(function_.value_count()),
      may_leave_frame_early_(machine.options.makes_tail_calls && !machine.has_dynamic_stack &&
                             !function_.calls_returns_twice &&
                             !machine.module.signatures[function_.signature].is_variadic &&
                             !AnyEscapingSlot(function_, [](SlotId) { return true; })) {}

void Selector::Run() {
  Survey();
  const std::span<const BlockId> order = problem_.loops.blocks();
  for (size_t position = order.size(); position-- > 0;) SelectBlock(order[position]);
  SelectParameters();
  ApplyWidenings();
  function_.ResolveForwards();
}

void Selector::Survey() {
  std::vector<ValueId> narrow_phis;
  for (const BlockId block : problem_.loops.blocks()) {
    uint32_t writes = 0;
    for (const ValueId value : function_.instructions(block)) {
      const Opcode opcode = function_.opcode(value);
      const Type type = function_.type(value);
      facts_[value].writes_before = writes;
      facts_[value].clears_upper_half = type == Type::kI32 && ClearsUpperHalf(opcode);
      writes += HasTrait(opcode, ssa::kWritesMemory) || !function_[value].flags.is_plain();
      for (const ValueId operand : function_.operands(value)) {
        ++facts_[operand].uses;
        if (opcode != Opcode::kCall) facts_[operand].use_frequency += problem_.frequencies[block];
        facts_[operand].is_needed |= opcode == Opcode::kPhi;
      }
      if (opcode == Opcode::kLoad || opcode == Opcode::kStore)
        ++facts_[Operand(value, 0)].address_uses;
      if (opcode == Opcode::kPhi && type == Type::kI32) narrow_phis.push_back(value);
    }
  }
  SurveyPhis(narrow_phis);
}

// A phi has a clear upper half if all its operands do. Loops make that circular, so start hopeful.
void Selector::SurveyPhis(std::span<const ValueId> phis) {
  constexpr int kMostRounds = 4;
  const auto is_clear = [&](ValueId operand) {
    return facts_[operand].clears_upper_half || function_.Is(operand, Opcode::kConstant);
  };
  for (int round = 0; round < kMostRounds; ++round) {
    bool changed = false;
    for (const ValueId phi : phis) {
      if (!facts_[phi].clears_upper_half || std::ranges::all_of(function_.operands(phi), is_clear))
        continue;
      facts_[phi].clears_upper_half = false;
      changed = true;
    }
    if (!changed) return;
  }
  for (const ValueId phi : phis) facts_[phi].clears_upper_half = false;
}

void Selector::SelectBlock(BlockId block) {
  shared_ = {};
  FormTailCall(block);
  for (const ValueId value : function_.instructions_reversed(block)) {
    const Opcode opcode = function_.opcode(value);
    if (opcode == Opcode::kPhi || opcode == Opcode::kParameter) break;
    // Results are selected with their producers, and hoisted constants have been selected already.
    if (opcode == Opcode::kResult || value.index() >= facts_.size()) continue;
    root_ = position_ = value;
    const bool must_run = HasTrait(opcode, ssa::kWritesMemory | ssa::kTerminator) ||
                          !function_[value].flags.is_plain();
    Become(value, must_run || IsNeeded(value) ? Select(value) : ValueId());
  }
}

void Selector::Become(ValueId value, ValueId selected) {
  if (!selected || !IsNeeded(value)) return function_.Remove(value);
  if (selected.index() < facts_.size()) facts_[selected].is_needed = true;
  function_.Replace(value, selected);
}

// Returns the value that stands for `value` from now on, if it has one.
ValueId Selector::Select(ValueId value) {
  using enum Mnemonic;
  if (!function_.Is(value, Opcode::kSelect)) shared_ = {};
  switch (function_.opcode(value)) {
    case Opcode::kTruncate: return InRegister(Operand(value, 0));
    case Opcode::kSelect:
      return IsInteger(function_.type(value)) ? SelectConditionalMove(value)
                                              : SelectMinOrMax(value);
    case Opcode::kAdd: return SelectAdd(value);
    case Opcode::kSub: return SelectArithmetic(value, kSub);
    case Opcode::kMul: return SelectMultiply(value);
    case Opcode::kSignedMulHigh: return SelectWide(value, kImul, Register::kRdx);
    case Opcode::kUnsignedMulHigh: return SelectWide(value, kMul, Register::kRdx);
    case Opcode::kSignedDiv: return SelectWide(value, kIdiv, Register::kRax);
    case Opcode::kUnsignedDiv: return SelectWide(value, kDiv, Register::kRax);
    case Opcode::kSignedRem: return SelectWide(value, kIdiv, Register::kRdx);
    case Opcode::kUnsignedRem: return SelectWide(value, kDiv, Register::kRdx);
    case Opcode::kAnd: return SelectAnd(value);
    case Opcode::kOr: return SelectArithmetic(value, kOr);
    case Opcode::kXor: return SelectArithmetic(value, kXor);
    case Opcode::kShiftLeft: return SelectShift(value, kShl);
    case Opcode::kUnsignedShiftRight: return SelectShift(value, kShr);
    case Opcode::kSignedShiftRight: return SelectShift(value, kSar);
    case Opcode::kRotateLeft: return SelectShift(value, kRol);
    case Opcode::kNegate: return SelectUnary(value, kNeg);
    case Opcode::kNot: return SelectUnary(value, kNot);
    case Opcode::kLeadingZeros:
    case Opcode::kTrailingZeros: return SelectBitScan(value);
    case Opcode::kByteSwap: return SelectByteSwap(value);
    case Opcode::kCompare:
    case Opcode::kSignedAddOverflows:
    case Opcode::kSignedSubOverflows:
    case Opcode::kSignedMulOverflows: return SelectTruthValue(value);
    case Opcode::kFloatAdd: return SelectFloatArithmetic(value, kAddss, kAddsd, kFaddp);
    case Opcode::kFloatSub: return SelectFloatArithmetic(value, kSubss, kSubsd, kFsubp);
    case Opcode::kFloatMul: return SelectFloatArithmetic(value, kMulss, kMulsd, kFmulp);
    case Opcode::kFloatDiv: return SelectFloatArithmetic(value, kDivss, kDivsd, kFdivp);
    case Opcode::kFloatNegate:
    case Opcode::kFloatAbs: return SelectSignChange(value);
    case Opcode::kFloatSqrt: return SelectSquareRoot(value);
    case Opcode::kSignExtend: return SelectSignExtend(value);
    case Opcode::kZeroExtend: return SelectZeroExtend(value);
    case Opcode::kFloatConvert: return SelectFloatConvert(value);
    case Opcode::kIntToFloat: return SelectIntToFloat(value);
    case Opcode::kFloatToInt: return SelectFloatToInt(value);
    case Opcode::kBitcast: return SelectBitcast(value);
    case Opcode::kLanewise: return SelectLanewise(value);
    case Opcode::kInterleave: return SelectInterleave(value);
    case Opcode::kToVector: return SelectToVector(value);
    case Opcode::kExtract: return SelectExtract(value);
    case Opcode::kLoad: return SelectLoad(value);
    case Opcode::kStore: return SelectStore(value);
    case Opcode::kCopyMemory:
    case Opcode::kZeroMemory: return SelectBlockOperation(value);
    case Opcode::kAtomicExchange:
    case Opcode::kAtomicAdd:
    case Opcode::kCompareExchange: return SelectAtomic(value);
    case Opcode::kFence: return SelectFence(value);
    case Opcode::kPrefetch: return SelectPrefetch(value);
    case Opcode::kThreadLocal: return SelectThreadLocal(value);
    case Opcode::kAllocate: return Allocate(Operand(value, 0), function_.payload<uint64_t>(value));
    case Opcode::kSaveStack: return SaveStack();
    case Opcode::kRestoreStack: return RestoreStack(Operand(value, 0));
    case Opcode::kFrameAddress: return AddressInRegister(IncomingAt(-16));
    case Opcode::kVaStart: return SelectVaStart(value);
    case Opcode::kCall: return SelectCall(value);
    case Opcode::kAsm:
    case Opcode::kAsmGoto: return SelectAsm(value);
    case Opcode::kJump: return Emit(MachineOpcode::kJump, Type::kVoid, {});
    case Opcode::kBranch: return SelectBranch(value);
    case Opcode::kSwitch: return SelectTableJump(value);
    case Opcode::kIndirectJump: return JumpTo(InRegisterOrMemory(Operand(value, 0), 8));
    case Opcode::kReturn: return SelectReturn(value);
    case Opcode::kTrap: return Emit(MachineOpcode::kTrap, Type::kVoid, {});
    case Opcode::kUnreachable: return Emit(MachineOpcode::kUnreachable, Type::kVoid, {});
    default: throw InternalError("an operation was left for selection that it cannot handle");
  }
}

bool Selector::CanAbsorb(ValueId value, Opcode opcode) const {
  return function_.Is(value, opcode) && facts_[value].uses == 1 &&
         problem_.loops.loop_of(function_.block_of(value)) ==
             problem_.loops.loop_of(function_.block_of(root_));
}

ValueId Selector::Emit(const Tile& tile, std::initializer_list<Source> sources) {
  MachineForm form{.mnemonic = tile.mnemonic};
  form.size = tile.size;
  form.condition_bits = static_cast<unsigned>(tile.condition);
  form.is_locked = tile.is_locked;
  int rules = tile.rules;
  std::array<ValueId, 4> operands;
  unsigned count = 0;
  const Address* memory = nullptr;
  unsigned position = tile.type != Type::kVoid && !(rules & regalloc::kTied);
  for (const Source& source : sources) {
    if (source.is_memory()) {
      memory = &source.address;
      form.memory_position = position;
    } else {
      operands[count++] = source.value;
    }
    ++position;
  }
  if (memory) {
    rules &= ~(regalloc::kCommutes | regalloc::kMemory0 | regalloc::kMemory1);
    form.displacement = memory->displacement;
    form.log_scale = memory->log_scale;
    form.has_base = static_cast<bool>(memory->base);
    form.has_index = static_cast<bool>(memory->index);
    if (memory->base) operands[count++] = memory->base;
    if (memory->index) operands[count++] = memory->index;
  }
  const ValueId value =
      Emit(tile.opcode, tile.type, std::span(operands).first(count), ssa::Payload::Of(form));
  function_[value].target_flags = rules;
  return value;
}

ValueId Selector::Emit(MachineOpcode opcode, Type type, std::span<const ValueId> operands,
                       ssa::Payload payload) {
  for (const ValueId operand : operands) {
    if (operand.index() < facts_.size()) facts_[operand].is_needed = true;
  }
  const ValueId value = function_.Create(static_cast<Opcode>(opcode), type, operands, payload, {},
                                         function_.origin(root_));
  function_.InsertBefore(value, position_);
  return value;
}

ValueId Selector::EmitResult(Type type, Register reg) {
  const ValueId value = Emit(static_cast<MachineOpcode>(Opcode::kResult), type, {});
  Constrain(value, {.result = NumberOf(reg)});
  return value;
}

void Selector::Constrain(ValueId instruction, regalloc::Constraint constraint,
                         std::initializer_list<Register> fixed) {
  std::array<regalloc::Register, 3> numbers{};
  std::ranges::transform(fixed, numbers.begin(), NumberOf);
  problem_.Constrain(instruction, constraint, std::span(numbers).first(fixed.size()));
}

void Selector::Refuse(const std::string& message) const {
  AssemblyError error(message);
  error.location = function_.origin(root_).location;
  throw AssemblyError(error);
}

ValueId Selector::Widened(ValueId value, Type type) {
  widenings_.emplace_back(value, type);
  return value;
}

// Only now can the types change: selection read them. Moves and spills will keep the added bits.
void Selector::ApplyWidenings() {
  while (!widenings_.empty()) {
    const auto [original, type] = widenings_.back();
    widenings_.pop_back();
    const ValueId value = function_.Resolve(original);
    if (function_.IsFloating(value) || SizeOf(function_.type(value)) >= SizeOf(type)) continue;
    function_[value].type = type;
    if (!function_.Is(value, Opcode::kPhi)) continue;
    for (const ValueId operand : function_.operands(value)) widenings_.emplace_back(operand, type);
  }
}

void SelectInstructions(MachineFunction& machine, const ssa::DominatorTree& dominators,
                        regalloc::Problem& problem) {
  Selector(machine, dominators, problem).Run();
}

}  // namespace huecc::codegen
