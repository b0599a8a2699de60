// Machine IR: x86-64 instructions over SSA values, kept in an ssa::Function so that liveness,
// printing and the rest serve here too.
//
// An integer that is narrower than its register leaves the upper bits undefined.
#pragma once

#include "codegen/codegen.h"
#include "codegen/machine/registers.h"
#include "regalloc/problem.h"

namespace huecc::codegen {

using ssa::BlockId;
using ssa::Function;
using ssa::Opcode;
using ssa::SlotId;
using ssa::Type;
using ssa::ValueId;

// Nearly all instructions are kPlain, and told apart by their MachineForm.
enum class MachineOpcode : uint8_t {
  kPlain = static_cast<uint8_t>(Opcode::kFirstTargetOpcode),
  kAccumulate,  // like kPlain, but the result and operand 0 are implied: mul, div, cmpxchg
  kX87Compare,  // compares the top two of the x87 stack, and pops both
  kCall,        // the callee, then the arguments that go in registers
  kTailCall,
  kReturn,
  kJump,
  kBranch,       // to successor 0 if the MachineForm's condition holds
  kFloatBranch,  // the same, for equality: an unordered result counts as not equal
  kIndirectJump,
  kTrap,
  kUnreachable,
  kTableAddress,  // of the jump table for a CaseList and the successors of this block
  kThreadLocal,   // the address of the variable in the payload
  kAllocate,      // lowers the stack pointer by operand 0, and gives the start of the new room
  kRestoreStack,
  kAsm,  // the payload is an index into MachineFunction::asm_sites
  kAsmGoto,
};

// The payload of a machine instruction. Its x86 operands are the result, if there is one; then the
// operands, less operand 0 if that is tied; and a memory operand at `memory_position` among them.
// The base and the index of that address are the instruction's last operands.
struct MachineForm {
  static constexpr unsigned kNoMemory = 3;

  bool has_memory() const { return memory_position != kNoMemory; }
  unsigned address_operand_count() const { return has_base + has_index; }
  Condition condition() const { return static_cast<Condition>(condition_bits); }

  int32_t displacement = 0;
  Mnemonic mnemonic{};
  uint16_t size : 4 = 0;
  uint16_t condition_bits : 4 = 0;  // on a comparison: the condition that it is made for
  uint16_t memory_position : 2 = kNoMemory;
  uint16_t has_base : 1 = false;
  uint16_t has_index : 1 = false;
  uint16_t log_scale : 2 = 0;
  uint16_t is_locked : 1 = false;
};

// Where each operand %N of an asm statement is, once registers are known.
struct AsmSite {
  struct Place {
    enum class Kind : uint8_t { kFixed, kResult, kOperand, kMemory, kImmediate };

    Kind kind = Kind::kFixed;
    Register reg = Register::kNone;  // if fixed
    uint32_t operand = 0;            // of the instruction, for the last three kinds
    int32_t addend = 0;
  };

  ssa::AsmId statement;
  std::vector<Place> places;
};

// A function on its way through the back end, with what its frame will have to provide.
struct MachineFunction {
  const ssa::Module& module;
  const Options& options;
  Function& function;

  bool has_frame_pointer = false;
  bool is_measured = false;  // by --count or --stats
  bool has_dynamic_stack = false;
  bool has_calls = false;  // or inline assembly, which may make some
  SlotId outgoing;         // the stack arguments of its calls, at the bottom of the frame
  SlotId canary;           // at the top
  // For the slots that are really the caller's: their offsets from its stack pointer.
  IdVector<SlotId, std::optional<int32_t>> incoming_offsets;
  std::vector<AsmSite> asm_sites;
  std::vector<uint32_t> needed_parameters;

  MachineOpcode opcode(ValueId value) const {
    return static_cast<MachineOpcode>(function.opcode(value));
  }
  bool IsIncoming(SlotId slot) const { return incoming_offsets.GetOrDefault(slot).has_value(); }
  // Whether the code can reach `symbol` relative to itself, rather than through the GOT.
  bool IsDirect(ssa::SymbolId symbol) const {
    const ssa::Symbol& entry = module.symbols[symbol];
    // In an executable, the linker copies a library's variable to where the code expects it.
    const bool is_copied = !module.is_for_library && entry.kind == ssa::SymbolKind::kData &&
                           entry.linkage != ssa::Linkage::kWeak;
    return is_copied || module.BindsLocally(symbol);
  }
};

}  // namespace huecc::codegen
