// Takes a function's machine code, item by item, and gives back a Fragment for the ModuleWriter.
// It only reads the module. Each thread has one, and uses it for function after function.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "codegen/assembler/stream.h"
#include "codegen/object/output_options.h"
#include "codegen/object/run_counters.h"
#include "ssa/module.h"

namespace huecc::codegen {

class DebugUnit;
class FunctionDescriber;
class Listing;

class FunctionWriter {
 public:
  // `debug_unit` is the ModuleWriter's. `counters` are for --count.
  FunctionWriter(const ssa::Module& module, const OutputOptions& options,
                 const DebugUnit* debug_unit = nullptr, RunCounters* counters = nullptr);
  ~FunctionWriter();

  // Defines the function's symbol. The symbol's own alignment counts if it is larger.
  void Begin(const ssa::Function& function, uint32_t alignment);
  // Shortens the jumps and encodes the unwind table. Throws AssemblyError for bad inline assembly.
  Fragment Finish();

  Label NewLabel() { return out_->NewLabel(); }
  // Also for the symbol of a block whose address is taken. Those left undefined get some address.
  void Define(Label label);
  void Align(uint32_t alignment, uint32_t max_skip = Stream::kAnySkip);

  // Exactly this instruction is emitted, except that a jump to a label gets the shortest form.
  void Emit(const Instruction& instruction);
  // Takes effect after the last instruction. At the entry, the CFA is rsp + 8.
  void Emit(const Cfi& cfi);

  // Says what the next instruction does, besides being one.
  void Note(Event event) { ++tally_[event]; }
  // Of the function so far.
  const Tally& tally() const { return tally_; }

  // For -g and --count, and harmless without them. This is about the instructions that follow.
  void SetOrigin(ssa::Origin origin);
  // Null unless the function has debug information.
  FunctionDescriber* describer() const { return describer_; }
  // Null unless the function is being explored.
  Listing* listing() const { return listing_.get(); }

  // A constant of 4, 8 or 16 bytes, aligned to its size. Equal ones are merged across functions.
  Label Constant(Uint128 bits, unsigned size);
  // A read-only table of 32-bit distances from its own start to each target.
  Label JumpTable(std::span<const Label> targets);

  // The call of __tls_get_addr, in the exact bytes that linkers look for. The address is in rax.
  void EmitGeneralDynamicTls(ssa::SymbolId variable);
  // `operands` are parallel to statement.operands, and `labels` to statement.goto_labels.
  void EmitInlineAsm(const ssa::InlineAsm& statement, std::span<const Operand> operands,
                     std::span<const Label> labels);

 private:
  struct Table {
    Label label;
    size_t end;  // in table_targets_
  };

  void EmitUncounted(const Instruction& instruction);
  void EmitCounted(const Instruction& instruction);
  void EmitLoneBranch(const Instruction& branch);
  void EnterRun();
  void EmitPrefixes(std::string_view bytes);
  void DefineRemainingLabels();
  void EmitJumpTables();

  const ssa::Module& module_;
  const OutputOptions& options_;
  std::unique_ptr<Stream> out_;
  std::unique_ptr<FunctionDescriber> own_describer_;
  RunCounters* module_counters_;

  const ssa::Function* function_ = nullptr;
  FunctionDescriber* describer_ = nullptr;  // if this function has debug information
  RunCounters* counters_ = nullptr;         // if it is counted
  Tally tally_;
  std::unique_ptr<Listing> listing_;
  std::vector<uint32_t> defined_symbols_;
  std::vector<Table> tables_;
  std::vector<Label> table_targets_;
  uint64_t asm_count_ = 0;
};

}  // namespace huecc::codegen
