// Instruction selection by greedy tiling. The function is walked backward, so each instruction is
// met after all its users. It becomes the *root* of a tile that takes in whichever of its operands
// x86 can compute on the side. An instruction that no tile still needs is then dropped.
//
// The members are spread over the files of this folder, by the kind of instruction.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/inlined_vector.h>

#include "codegen/select/select.h"

namespace huecc::codegen {

// base + index * scale + displacement. The base may be the floating address of a slot or a global.
struct Address {
  ValueId base;
  ValueId index;
  unsigned log_scale = 0;
  int32_t displacement = 0;

  Address operator+(int32_t offset) const {
    return {base, index, log_scale, displacement + offset};
  }
};

// An x86 operand: memory, or else a value, which is an immediate if it is floating.
struct Source {
  Source(ValueId value) : value(value) {}               // implicit on purpose
  Source(const Address& address) : address(address) {}  // likewise

  bool is_memory() const { return !value; }

  ValueId value;
  Address address;
};

// A machine instruction, less its operands.
struct Tile {
  Mnemonic mnemonic{};
  unsigned size = 0;
  Type type = Type::kVoid;  // of the result
  int rules = regalloc::kNoRules;
  Condition condition{};
  MachineOpcode opcode = MachineOpcode::kPlain;
  bool is_locked = false;
};

// What to ask of the flags, once a comparison has set them.
struct Test {
  Condition condition;
  bool is_float_equality = false;  // the parity flag says "unordered", which overrides "equal"
};

class Selector {
 public:
  Selector(MachineFunction& machine, const ssa::DominatorTree& dominators,
           regalloc::Problem& problem);

  void Run();

 private:
  // What is known about a portable instruction before selection starts.
  struct Facts {
    uint32_t uses = 0;
    uint32_t address_uses = 0;
    uint32_t writes_before = 0;  // in its block
    float use_frequency = 0;
    bool is_needed = false;  // in a register, by something that has been selected
    bool clears_upper_half = false;
  };

  // --- selector.cpp: the walk, and making instructions ---
  void Survey();
  void SurveyPhis(std::span<const ValueId> phis);
  void SelectBlock(BlockId block);
  ValueId Select(ValueId value);
  void Become(ValueId value, ValueId selected);
  void ApplyWidenings();

  ValueId Emit(const Tile& tile, std::initializer_list<Source> sources);
  ValueId Emit(MachineOpcode opcode, Type type, std::span<const ValueId> operands,
               ssa::Payload payload = {});
  ValueId EmitResult(Type type, Register reg);
  void Constrain(ValueId instruction, regalloc::Constraint constraint,
                 std::initializer_list<Register> fixed = {});
  // `value` itself, as the wider integer that its register already holds.
  ValueId Widened(ValueId value, Type type);
  // Reports a fault of the program, at the root.
  [[noreturn]] void Refuse(const std::string& message) const;
  ValueId Integer(Type type, int64_t value) { return function_.Integer(type, value); }
  ValueId Operand(ValueId value, uint32_t index) const { return function_.operand(value, index); }
  std::optional<int64_t> ConstantOperand(ValueId value) const {
    return function_.AsInteger(Operand(value, 1));
  }
  bool IsNeeded(ValueId value) const { return facts_[value].is_needed; }
  // Whether `value` is a portable instruction of this kind whose one user may take it in.
  bool CanAbsorb(ValueId value, Opcode opcode) const;

  // --- operands.cpp: registers, immediates and addresses ---
  ValueId InRegister(ValueId value);
  ValueId Materialize(ValueId floating, ValueId position);
  bool IsImmediate(ValueId value) const;
  ValueId InRegisterOrImmediate(ValueId value);
  bool CanFoldLoad(ValueId value) const;
  Source InRegisterOrMemory(ValueId value, unsigned size);
  Source Anywhere(ValueId value, unsigned size);
  Address AddressOfAccess(ValueId access);
  Address MatchAddress(ValueId value, int32_t offset);
  bool AddTerm(Address& address, ValueId term, int depth);
  bool AddPartsOfTerm(Address& address, ValueId term, int depth);
  bool IsWorthFolding(ValueId sum) const;
  Address Complete(Address address);
  Address NewTemporary(unsigned size);

  // --- integers.cpp ---
  ValueId SelectAdd(ValueId value);
  ValueId SelectAnd(ValueId value);
  ValueId SelectArithmetic(ValueId value, Mnemonic mnemonic);
  ValueId SelectMultiply(ValueId value);
  ValueId SelectWide(ValueId value, Mnemonic mnemonic, Register result);
  ValueId SelectShift(ValueId value, Mnemonic mnemonic);
  ValueId SelectUnary(ValueId value, Mnemonic mnemonic);
  ValueId SelectBitScan(ValueId value);
  ValueId SelectByteSwap(ValueId value);
  ValueId SelectSignExtend(ValueId value);
  ValueId SelectZeroExtend(ValueId value);
  ValueId ZeroExtend(Source source, unsigned size, Type type);

  // --- conditions.cpp ---
  Test EmitTest(ValueId condition, bool may_absorb);
  Test EmitIntegerComparison(ValueId comparison, bool may_absorb);
  Test EmitZeroTest(ValueId value, bool may_absorb);
  Test EmitFloatComparison(ValueId comparison, bool may_absorb);
  Test EmitOverflowTest(ValueId value, Mnemonic mnemonic);
  Test EmitSharedTest(ValueId condition);
  ValueId SelectTruthValue(ValueId value);
  ValueId SelectConditionalMove(ValueId value);
  ValueId SelectBranch(ValueId value);
  ValueId SelectTableJump(ValueId value);
  ValueId JumpTo(const Source& target);

  // --- floats.cpp: SSE, and x87 for f80 ---
  ValueId SelectFloatArithmetic(ValueId value, Mnemonic single, Mnemonic twice, Mnemonic x87);
  ValueId SelectMinOrMax(ValueId value);
  ValueId SelectSignChange(ValueId value);
  ValueId SelectSquareRoot(ValueId value);
  ValueId SelectFloatConvert(ValueId value);
  ValueId SelectIntToFloat(ValueId value);
  ValueId SelectFloatToInt(ValueId value);
  ValueId SelectBitcast(ValueId value);
  SlotId X87Slot(ValueId value);
  void PushX87(ValueId value);
  ValueId PopX87(ValueId value);

  // --- vectors.cpp ---
  ValueId SelectLanewise(ValueId value);
  ValueId SelectInterleave(ValueId value);
  ValueId SelectToVector(ValueId value);
  ValueId SelectExtract(ValueId value);

  // --- memory.cpp ---
  ValueId Load(Type type, const Address& address);
  void Store(const Address& address, ValueId value);
  ValueId SelectLoad(ValueId value);
  ValueId SelectStore(ValueId value);
  bool SelectUpdateInPlace(ValueId store);
  ValueId SelectFence(ValueId value);
  ValueId SelectAtomic(ValueId value);
  ValueId SelectPrefetch(ValueId value);
  ValueId SelectThreadLocal(ValueId value);
  ValueId SelectBlockOperation(ValueId value);
  void CopyBytes(const Address& to, const Address& from, uint64_t size);
  void ZeroBytes(const Address& to, uint64_t size);
  ValueId AddressInRegister(const Address& address);
  ValueId Allocate(ValueId size, uint64_t alignment);
  ValueId SaveStack();
  ValueId RestoreStack(ValueId saved);
  Address StackBottom();
  Address IncomingAt(int32_t offset);

  // --- calls.cpp ---
  void SelectParameters();
  void SaveVariadicRegisters(const ArgumentLayout& layout);
  ValueId SelectVaStart(ValueId value);
  ValueId SelectCall(ValueId call);
  void TakeSecondResult(ValueId call, std::span<const Type> results);
  void RefuseIfForbidden(ssa::SymbolId callee) const;
  using Arguments = absl::InlinedVector<std::pair<ValueId, Register>, 16>;
  ValueId EmitCall(MachineOpcode opcode, ValueId callee, const Arguments& arguments,
                   Type type = Type::kVoid, Register result = Register::kNone);
  void CallRuntime(ssa::RuntimeRoutine routine, std::initializer_list<ValueId> values);
  void PassOnStack(const ssa::Signature& signature, const ArgumentLayout& layout, ValueId call);
  ValueId SelectReturn(ValueId value);
  void FormTailCall(BlockId block);

  // --- inline_asm.cpp ---
  class AsmSelection;
  ValueId SelectAsm(ValueId value);

  MachineFunction& machine_;
  Function& function_;
  const ssa::DominatorTree& dominators_;
  regalloc::Problem& problem_;
  IdVector<ValueId, Facts> facts_;
  ValueId root_;      // the instruction being selected
  ValueId position_;  // new instructions go before this one
  std::vector<std::pair<ValueId, Type>> widenings_;
  absl::flat_hash_map<std::pair<BlockId, ValueId>, ValueId> hoisted_;
  IdVector<ValueId, SlotId> x87_slots_;
  SlotId register_save_area_;
  bool may_leave_frame_early_;  // no callee can have been given an address in it

  // The comparison that the root after this one made, which this one may be able to share.
  struct {
    ValueId condition;
    ValueId comparison;
    Test test{};
  } shared_;
};

// Arithmetic on narrow integers is done on 32 bits, which is shorter and breaks dependencies.
constexpr unsigned ArithmeticSize(Type type) { return std::max(SizeOf(type), 4U); }

}  // namespace huecc::codegen
