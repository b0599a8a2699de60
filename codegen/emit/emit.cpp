// Writes the blocks in order, and the jumps, branches and returns that join them.
#include "codegen/emit/emit.h"

#include "codegen/assembler/listing.h"
#include "codegen/emit/debug.h"
#include "codegen/emit/instructions.h"
#include "codegen/emit/layout.h"

namespace huecc::codegen {
namespace {

constexpr uint32_t kFunctionAlignment = 16;
constexpr uint32_t kLoopAlignment = 16;
constexpr uint32_t kMostLoopPadding = 10;
// A return that is rarer than this jumps to the epilogue of the most common one.
constexpr float kShareWorthOwnEpilogue = 0.06F;
constexpr int kLongestCopiedDispatch = 6;

class Emitter {
 public:
  Emitter(const MachineFunction& machine, const regalloc::Problem& problem,
          const regalloc::Allocation& allocation, FunctionWriter& out)
      : machine_(machine),
        function_(machine.function),
        problem_(problem),
        allocation_(allocation),
        out_(out),
        frame_(machine, problem, allocation),
        layout_(machine, problem, allocation, frame_),
        instructions_(machine, problem, allocation, frame_, out),
        labels_(function_.block_count()) {}

  Fragment Run() {
    const bool is_aligned = machine_.options.optimize && !machine_.options.prefers_size;
    out_.Begin(function_, is_aligned ? kFunctionAlignment : 1);
    if (out_.describer()) DescribePlaces(machine_, allocation_, frame_, *out_.describer());
    NameBlocks();
    ChooseSharedEpilogue();
    const std::span<const BlockId> order = layout_.order();
    for (size_t position = 0; position < order.size(); ++position) {
      const BlockId block = order[position];
      next_ = position + 1 < order.size() ? order[position + 1] : BlockId();
      if (out_.listing()) out_.listing()->SetSource(block, {});
      if (layout_.StartsHotLoop(block)) out_.Align(kLoopAlignment, kMostLoopPadding);
      out_.Define(labels_[block]);
      if (!function_.labels.empty()) {
        for (const ssa::SymbolId symbol : symbols_at_[block]) out_.Define(symbol);
      }
      frame_.EnterBlock(block, out_);
      instructions_.ForgetFlags();
      WriteBody(block);
    }
    return out_.Finish();
  }

 private:
  void NameBlocks() {
    for (const BlockId block : layout_.order()) labels_[block] = out_.NewLabel();
    if (function_.labels.empty()) return;
    Grouped<BlockId, ssa::SymbolId>::Pairs symbols;
    for (const BlockId block : problem_.loops.blocks()) {
      if (function_[block].label)
        symbols.emplace_back(layout_.Destination(block), function_[block].label);
    }
    symbols_at_ = {function_.block_count(), symbols};
  }

  void ChooseSharedEpilogue() {
    if (!frame_.has_long_epilogue()) return;
    for (const BlockId block : layout_.order()) {
      if (machine_.opcode(function_.terminator(block)) != MachineOpcode::kReturn ||
          !frame_.IsSetUpIn(block))
        continue;
      if (!main_return_ || problem_.frequencies[block] > problem_.frequencies[main_return_])
        main_return_ = block;
    }
    shared_epilogue_ = out_.NewLabel();
  }

  void WriteBody(BlockId block) {
    const ValueId terminator = function_.terminator(block);
    for (const ValueId instruction : function_.instructions(block)) {
      if (regalloc::Allocation::IsDoneByMoves(function_.opcode(instruction))) continue;
      out_.SetOrigin(function_.origin(instruction));
      if (out_.listing()) out_.listing()->SetSource(block, instruction);
      if (instruction == terminator) {
        instructions_.WriteMovesBefore(terminator);
        WriteTerminator(block, terminator);
      } else if (machine_.opcode(instruction) == MachineOpcode::kTableAddress) {
        WriteTableAddress(block, instruction);
      } else {
        instructions_.Write(instruction);
      }
    }
  }

  void WriteTerminator(BlockId block, ValueId terminator) {
    switch (machine_.opcode(terminator)) {
      case MachineOpcode::kJump: return GoTo(Successor(block, 0));
      case MachineOpcode::kBranch:
      case MachineOpcode::kFloatBranch: return WriteBranch(block, terminator);
      case MachineOpcode::kIndirectJump: return out_.Emit(instructions_.Translate(terminator));
      case MachineOpcode::kReturn: return WriteReturn(block);
      case MachineOpcode::kTailCall:
        frame_.EmitEpilogue(out_);
        return instructions_.WriteCall(terminator, Mnemonic::kJmp);
      case MachineOpcode::kAsmGoto: return WriteAsmGoto(block, terminator);
      case MachineOpcode::kUnreachable:
        // Nothing may be left for a label to name, or for a call's return address to lie in.
        if (next_ && function_.previous(terminator)) return;
        [[fallthrough]];
      default: return out_.Emit({Mnemonic::kUd2});
    }
  }

  BlockId Successor(BlockId block, uint32_t index) const {
    return layout_.Destination(function_.successors(block)[index]);
  }

  void GoTo(BlockId target) {
    if (target == next_) return;
    if (IsDispatch(target)) return WriteBody(target);
    out_.Emit({Mnemonic::kJmp, 0, {Operand::Target(labels_[target])}});
  }

  // Computed gotos share one block, so that the graph stays small. Giving each its own jump again
  // lets the processor predict them separately.
  bool IsDispatch(BlockId block) const {
    if (machine_.opcode(function_.terminator(block)) != MachineOpcode::kIndirectJump ||
        frame_.Begins(block))
      return false;
    int length = 0;
    for (const ValueId instruction : function_.instructions_reversed(block)) {
      if (function_.Is(instruction, Opcode::kPhi)) break;
      const MachineOpcode opcode = machine_.opcode(instruction);
      if (++length > kLongestCopiedDispatch || opcode == MachineOpcode::kTableAddress ||
          opcode == MachineOpcode::kAsm)
        return false;
    }
    return true;
  }

  void BranchIf(Condition condition, BlockId target) {
    out_.Emit({Mnemonic::kJcc, 0, {Operand::Target(labels_[target])}, condition});
  }

  void WriteBranch(BlockId block, ValueId branch) {
    Condition condition = function_.payload<MachineForm>(branch).condition();
    BlockId taken = Successor(block, 0);
    BlockId other = Successor(block, 1);
    if (taken == other) return GoTo(taken);
    if (machine_.opcode(branch) == MachineOpcode::kFloatBranch) {
      BranchIf(Condition::kParity, condition == Condition::kEqual ? other : taken);
    }
    // If neither comes next, the likelier one should not need two jumps.
    if (taken == next_ || (other != next_ && problem_.frequencies.Probability(block, 0) < 0.5F)) {
      std::swap(taken, other);
      condition = Negate(condition);
    }
    BranchIf(condition, taken);
    GoTo(other);
  }

  void WriteReturn(BlockId block) {
    if (block == main_return_) {
      out_.Define(shared_epilogue_);
    } else if (main_return_ && frame_.IsSetUpIn(block) &&
               (problem_.frequencies[block] < kShareWorthOwnEpilogue ||
                machine_.options.prefers_size)) {
      return out_.Emit({Mnemonic::kJmp, 0, {Operand::Target(shared_epilogue_)}});
    }
    if (out_.describer()) out_.describer()->BeginEpilogue();
    frame_.EmitEpilogue(out_);
    out_.Emit({Mnemonic::kRet});
  }

  void WriteTableAddress(BlockId block, ValueId instruction) {
    std::vector<Label> targets;
    for (const auto& [low, high, successor, chance] : function_.cases(instruction)) {
      targets.resize(high + 1, labels_[Successor(block, successor)]);
    }
    instructions_.WriteMovesBefore(instruction);
    instructions_.ForgetFlags();
    out_.Emit({Mnemonic::kLea,
               8,
               {instructions_.RegisterOfResult(instruction),
                Operand::Memory(Register::kRip, out_.JumpTable(targets))}});
  }

  void WriteAsmGoto(BlockId block, ValueId statement) {
    std::vector<Label> targets;
    for (uint32_t index = 1; index < function_.successors(block).size(); ++index) {
      targets.push_back(labels_[Successor(block, index)]);
    }
    instructions_.WriteAsm(statement, targets);
    instructions_.ForgetFlags();
    GoTo(Successor(block, 0));
  }

  const MachineFunction& machine_;
  const Function& function_;
  const regalloc::Problem& problem_;
  const regalloc::Allocation& allocation_;
  FunctionWriter& out_;
  Frame frame_;
  const Layout layout_;
  InstructionWriter instructions_;
  IdVector<BlockId, Label> labels_;
  Grouped<BlockId, ssa::SymbolId> symbols_at_;
  BlockId next_;
  BlockId main_return_;
  Label shared_epilogue_;
};

}  // namespace

Fragment EmitFunction(const MachineFunction& machine, const regalloc::Problem& problem,
                      const regalloc::Allocation& allocation, FunctionWriter& out) {
  return Emitter(machine, problem, allocation, out).Run();
}

}  // namespace huecc::codegen
