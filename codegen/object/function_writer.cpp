#include "codegen/object/function_writer.h"

#include <algorithm>

#include "codegen/assembler/inline_asm.h"
#include "codegen/assembler/listing.h"
#include "codegen/dwarf/functions/function_describer.h"
#include "codegen/object/symbols.h"

namespace huecc::codegen {

FunctionWriter::FunctionWriter(const ssa::Module& module, const OutputOptions& options,
                               const DebugUnit* debug_unit, RunCounters* counters)
    : module_(module),
      options_(options),
      out_(MakeStream(module, options)),
      module_counters_(counters) {
  if (debug_unit) own_describer_ = std::make_unique<FunctionDescriber>(*debug_unit, *out_);
}

FunctionWriter::~FunctionWriter() = default;

void FunctionWriter::Begin(const ssa::Function& function, uint32_t alignment) {
  function_ = &function;
  defined_symbols_.clear();
  tables_.clear();
  table_targets_.clear();
  asm_count_ = 0;
  tally_ = {};
  counters_ = module_counters_ && module_counters_->Counts(function) ? module_counters_ : nullptr;
  if (counters_) counters_->BeginFunction(function);

  const ssa::SymbolId symbol = function.symbol;
  out_->Begin(symbol.index());
  out_->SwitchSection(SectionOfFunction(module_, options_, symbol));
  Align(std::max(alignment, module_.symbols[symbol].alignment));
  DescribeSymbol(*out_, module_, symbol);
  out_->Define(symbol);
  Trace* const trace = module_.TraceOf(function);
  const bool is_listed = trace && trace->wants_steps() && !options_.is_assembly;
  listing_ = is_listed ? std::make_unique<Listing>(module_, symbol, *out_, *trace) : nullptr;
  describer_ = own_describer_ && own_describer_->Begin(function) ? own_describer_.get() : nullptr;
  Emit(Cfi{Cfi::Kind::kStart});
}

Fragment FunctionWriter::Finish() {
  if (counters_) counters_->EndRun();
  const std::unique_ptr<Listing> listing = std::move(listing_);
  if (listing) listing->End();
  DefineRemainingLabels();
  Emit(Cfi{Cfi::Kind::kEnd});
  out_->SetSize(function_->symbol, Expression::Difference(out_->Here(), function_->symbol));
  if (describer_) describer_->Finish();
  EmitJumpTables();
  Fragment fragment = out_->Finish();
  if (listing) listing->Report(fragment);
  return fragment;
}

void FunctionWriter::Align(uint32_t alignment, uint32_t max_skip) {
  if (listing_) listing_->AddPadding(alignment);
  out_->Align(alignment, max_skip);
}

void FunctionWriter::Define(Label label) {
  if (label.kind() == Label::Kind::kSymbol) defined_symbols_.push_back(label.index());
  if (counters_) counters_->EndRun();
  if (listing_) listing_->Add(label);
  out_->Define(label);
  if (describer_) describer_->NoteLabel(label);
}

void FunctionWriter::Emit(const Instruction& instruction) {
  Note(Event::kInstruction);
  counters_ ? EmitCounted(instruction) : EmitUncounted(instruction);
}

void FunctionWriter::EmitUncounted(const Instruction& instruction) {
  if (listing_) listing_->Add(instruction);
  describer_ ? describer_->Emit(instruction) : out_->Emit(instruction);
}

void FunctionWriter::EmitCounted(const Instruction& instruction) {
  const Mnemonic mnemonic = instruction.mnemonic;
  if (mnemonic == Mnemonic::kJcc && !counters_->is_in_run()) return EmitLoneBranch(instruction);
  EnterRun();
  EmitUncounted(instruction);
  if (mnemonic == Mnemonic::kJcc || mnemonic == Mnemonic::kCall) counters_->EndRun();
}

// No flags are live where a block starts or a call returns. They are between the two branches of a
// floating comparison, so the second is counted on each of its ways out.
//   jne T   =>   je N; inc [c]; jmp T; N: inc [c]
void FunctionWriter::EmitLoneBranch(const Instruction& branch) {
  const Label not_taken = NewLabel();
  EmitUncounted({Mnemonic::kJcc, 0, {Operand::Target(not_taken)}, Negate(branch.condition)});
  EnterRun();
  EmitUncounted({Mnemonic::kJmp, 0, branch.operands});
  Define(not_taken);
  EmitUncounted(counters_->Increment());
}

// Makes what has been noted part of the current run, or of a new one.
void FunctionWriter::EnterRun() {
  if (!counters_->is_in_run()) {
    counters_->BeginRun();
    EmitUncounted(counters_->Increment());
  }
  counters_->Charge(tally_);
}

void FunctionWriter::Emit(const Cfi& cfi) {
  if (options_.unwind_tables || describer_) out_->Emit(cfi);
  if (describer_) describer_->Note(cfi);
}

void FunctionWriter::SetOrigin(ssa::Origin origin) {
  if (describer_) describer_->SetOrigin(origin);
  if (counters_) counters_->SetLocation(origin.location);
}

// Data may still hold the address of a block that was removed, though nothing can jump there.
void FunctionWriter::DefineRemainingLabels() {
  std::ranges::sort(defined_symbols_);
  for (const ssa::SymbolId label : function_->labels)
    if (!std::ranges::binary_search(defined_symbols_, label.index())) out_->Define(label);
}

Label FunctionWriter::Constant(Uint128 bits, unsigned size) {
  return out_->Constant({reinterpret_cast<const char*>(&bits), size});
}

Label FunctionWriter::JumpTable(std::span<const Label> targets) {
  table_targets_.append_range(targets);
  if (describer_) describer_->NoteJumpTable(targets);
  tables_.push_back({NewLabel(), table_targets_.size()});
  return tables_.back().label;
}

void FunctionWriter::EmitJumpTables() {
  if (tables_.empty()) return;
  // A table in a shared section would keep its function from being collected as garbage.
  std::string name = ".rodata";
  if (options_.function_sections) name.append(".").append(module_.NameOf(function_->symbol));
  out_->SwitchSection(Section::Named(name));
  Align(4);
  size_t next = 0;
  for (const auto& [label, end] : tables_) {
    out_->Define(label);
    for (; next < end; ++next) out_->Value(4, Expression::Difference(table_targets_[next], label));
  }
}

// The useless prefixes make it 16 bytes, so that a linker can put a faster model in its place
// (Drepper, "ELF Handling For Thread-Local Storage", 4.1.6).
void FunctionWriter::EmitGeneralDynamicTls(ssa::SymbolId variable) {
  const Expression argument(variable, 0, Modifier::kTlsGd);
  const Expression routine(ssa::Module::SymbolOf(ssa::RuntimeRoutine::kTlsGetAddr), 0,
                           Modifier::kPlt);
  if (counters_) EnterRun();  // not between the prefix and its instruction
  if (describer_) describer_->BeforeCode();
  EmitPrefixes("\x66");
  Emit({Mnemonic::kLea, 8, {Register::kRdi, Operand::Memory(Register::kRip, argument)}});
  EmitPrefixes("\x66\x66\x48");
  Emit({Mnemonic::kCall, 0, {Operand::Target(routine)}});
}

void FunctionWriter::EmitPrefixes(std::string_view bytes) {
  if (listing_) listing_->Add("# prefixes");
  for (const char byte : bytes) out_->Value(1, byte);
}

void FunctionWriter::EmitInlineAsm(const ssa::InlineAsm& statement,
                                   std::span<const Operand> operands,
                                   std::span<const Label> labels) {
  for (const Operand& operand : operands) {  // the text hides from the stream that these are used
    const Label label = operand.value.label;
    if (label.kind() == Label::Kind::kSymbol)
      DescribeSymbol(*out_, module_, ssa::SymbolId(label.index()));
  }
  // Cantor's pairing gives each statement of each function its own number.
  const uint64_t sum = function_->symbol.index() + asm_count_;
  const AsmInstance instance{operands, labels, function_->symbol.index(),
                             sum * (sum + 1) / 2 + asm_count_++};
  const std::string text = ExpandTemplate(module_, statement, instance);
  if (counters_) EnterRun();
  if (listing_) listing_->Add(text);
  describer_ ? describer_->EmitInlineAsm(text, statement.location, labels)
             : out_->Source(text, statement.location);
  if (counters_ && !labels.empty()) counters_->EndRun();
}

}  // namespace huecc::codegen
