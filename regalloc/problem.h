// What the allocator is given: a function of machine instructions in SSA form, and what each of
// them demands of its operands and its result.
//
// Besides the target's own instructions, the function may hold only phi, copy and result.
// - A floating operand is part of the instruction, like an immediate, and needs no register.
// - A copy of a floating value puts it in a register. It can be done again instead of spilling.
// - A result has no operand: it takes a further value from a fixed register, which the instruction
//   before it has written. Parameters arrive this way too.
// - No edge is critical, and a block with one predecessor has no phis.
#pragma once

#include "regalloc/machine.h"
#include "ssa/analysis/frequencies.h"
#include "support/statistics.h"
#include "support/trace.h"

namespace huecc::regalloc {

// The common demands, as bits of Instruction::target_flags.
enum Rule : uint8_t {
  kNoRules = 0,
  kTied = 1 << 0,         // the result overwrites operand 0, which is copied into place if need be
  kCommutes = 1 << 1,     // operands 0 and 1 may be exchanged
  kEarlyResult = 1 << 2,  // the result is written before all operands have been read
  kMemory0 = 1 << 3,      // operand 0 may be read from memory, if operand 1 is not
  kMemory1 = 1 << 4,
};

// The payload of a copy. Adjacent copies of one group, unless it is 0, all happen at once.
using CopyGroup = uint64_t;

// Whether `value` is a copy of a floating value, and so can be made again without being stored. A
// copy with kMemory0 reads the slot of some other value, which may be gone by then.
inline bool IsRematerializable(const ssa::Function& function, ValueId value) {
  return function.Is(value, Opcode::kCopy) && function.IsFloating(function.operand(value, 0)) &&
         !(function[value].target_flags & kMemory0);
}

// The rarer demands. Operands are copied into their fixed registers just before the instruction,
// from wherever they are, and a result out of its fixed register just after.
struct Constraint {
  RegisterSet clobbers;  // hold nothing that outlasts the instruction; includes all fixed registers
  RegisterSet reserved;  // hold no operand or result either, unless it is fixed there
  Register result = kNoRegister;
  bool is_call = false;
};

class Problem {
 public:
  Problem(const ssa::Module& module, ssa::Function& function, const Machine& machine,
          const ssa::LoopForest& loops, const ssa::Frequencies& frequencies)
      : module(module),
        function(function),
        machine(machine),
        loops(loops),
        frequencies(frequencies),
        trace(module.TraceOf(function)),
        statistics(module.StatisticsOf(function)) {}

  const ssa::Module& module;
  ssa::Function& function;
  const Machine machine;
  const ssa::LoopForest& loops;
  const ssa::Frequencies& frequencies;
  Trace* const trace;
  Statistics* const statistics;
  // Blocks that could run before the prologue, if they kept out of the callee-saved registers.
  IdVector<BlockId, uint8_t> is_frameless;

  // `fixed` gives the register, or kNoRegister, of as many operands as it is long.
  void Constrain(ValueId instruction, Constraint constraint, std::span<const Register> fixed = {});

  bool Has(ValueId instruction, Rule rule) const {
    return function[instruction].target_flags & rule;
  }
  // Null if there is none.
  const Constraint* constraint(ValueId instruction) const {
    const ConstraintId id = constraint_of_.GetOrDefault(instruction);
    return id ? &constraints_[id].constraint : nullptr;
  }
  Register FixedOperand(ValueId instruction, uint32_t index) const {
    const ConstraintId id = constraint_of_.GetOrDefault(instruction);
    if (!id || index >= constraints_[id].fixed_count) return kNoRegister;
    return fixed_[constraints_[id].first_fixed + index];
  }
  Register FixedResult(ValueId instruction) const {
    const Constraint* found = constraint(instruction);
    return found ? found->result : kNoRegister;
  }
  // Whether operand `index` is copied somewhere before the instruction, rather than read in place.
  bool IsCopiedIn(ValueId instruction, uint32_t index) const {
    return (index == 0 && Has(instruction, kTied)) ||
           FixedOperand(instruction, index) != kNoRegister;
  }
  // Whether operand `index` can be anywhere, because it is only copied.
  bool IsOnlyCopied(ValueId instruction, uint32_t index) const;
  // Whether operand `index` can be read from memory in place, if no other one is.
  bool MayBeInMemory(ValueId instruction, uint32_t index) const {
    const bool is_first = index == 0 && !Has(instruction, kTied);
    return index <= 1 && Has(instruction, is_first ? kMemory0 : kMemory1);
  }
  bool IsInMemory(ValueId floating) const;
  // Whether the floating value `home` could stand as operand `index`, to save a reload.
  bool Accepts(ValueId instruction, uint32_t index, ValueId home) const;

  RegisterClass ClassOf(ValueId value) const { return regalloc::ClassOf(function.type(value)); }
  bool DefinesRegister(ValueId instruction) const {
    return function.type(instruction) != ssa::Type::kVoid && !born_in.GetOrDefault(instruction);
  }
  // The first instruction after `value` and the phis or results that are defined along with it.
  ValueId AfterDefinition(ValueId value) const;

  // The trace, if it wants more than the reasons.
  Trace* steps() const { return trace && trace->wants_steps() ? trace : nullptr; }

  // --- What spilling adds ---

  // The home of a phi, a result or a copy that never enters a register. Its users read the home.
  IdVector<ValueId, ValueId> born_in;
  // For a spill slot that takes no room of its own, the slot whose room it uses.
  IdVector<SlotId, SlotId> shares_room_with;
  SlotId RoomOf(SlotId slot) const {
    const SlotId other = shares_room_with.GetOrDefault(slot);
    return other ? other : slot;
  }

 private:
  using ConstraintId = Id<struct ConstraintTag>;
  struct Record {
    Constraint constraint;
    uint32_t first_fixed;
    uint32_t fixed_count;
  };

  IdVector<ValueId, ConstraintId> constraint_of_;
  IdVector<ConstraintId, Record> constraints_;
  std::vector<Register> fixed_;
};

}  // namespace huecc::regalloc
