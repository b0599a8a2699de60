// What one function may know about those that it calls.
#include "passes/context.h"

#include "passes/pipeline.h"

namespace huecc::passes {

Program::Program(Module& module, const Options& options)
    : module(module), options(options), cold_options(options), summaries(module.functions.size()) {
  cold_options.prefers_size = true;
  if (options.level == 0 && !options.sequence) return;
  if (options.knows_library) routines = FindRoutines(module);
  const Parameter address{kAddressType};
  memcpy_signature = module.Intern({{address, address, address}, {kAddressType}});
  memset_signature = module.Intern({{address, {Type::kI32}, address}, {kAddressType}});
}

Context::Context(const Program& program, Function& function)
    : program(program),
      module(program.module),
      options(module.symbols[function.symbol].is_cold ? program.cold_options : program.options),
      function(function),
      analyses(module, function),
      builder(module, function),
      trace(module.TraceOf(function)) {}

void Context::Compact() {
  const std::span<const BlockId> order = analyses.order().blocks();
  if (trace) trace->Add("renumber.before", {{"order", Datum::ListOf(order)}});
  function.Compact(order);
  if (trace) trace->Add("renumber.after");
}

SymbolId Context::CalleeOf(ValueId call) const {
  const ValueId callee = function.operand(call, 0);
  return function.Is(callee, kGlobal) ? function.payload<SymbolId>(callee) : SymbolId();
}

Routine Context::RoutineOf(ValueId call) const {
  const Routine routine = program.routines.GetOrDefault(CalleeOf(call));
  if (routine == Routine::kNone) return routine;
  const auto site = function.payload<CallSite>(call);
  const bool is_as_declared = HasUsualSignature(routine, module.signatures[site.signature]);
  return is_as_declared && !site.passes_varargs ? routine : Routine::kNone;
}

const Summary* Context::SummaryOf(SymbolId callee) const {
  if (!callee || module.symbols[callee].kind != SymbolKind::kFunction) return nullptr;
  const FunctionId body = module.symbols[callee].function;
  if (!body) return nullptr;
  if (program.is_finished) {
    const FunctionId caller = module.symbols[function.symbol].function;
    if (program.turns[body] >= program.turns[caller]) return nullptr;
    program.is_finished[body.index()].wait(false);
  }
  const std::optional<Summary>& summary = program.summaries[body];
  return summary ? &*summary : nullptr;
}

Effects Context::EffectsOf(ValueId call) const {
  const SymbolId callee = CalleeOf(call);
  if (!callee) return Effects::Unknown();
  const Symbol& symbol = module.symbols[callee];
  const Summary* summary = module.HasFinalDefinition(callee) ? SummaryOf(callee) : nullptr;
  Effects effects = summary ? summary->effects : EffectsOfRoutine(RoutineOf(call));
  // A result in memory is written through the first argument, whatever the attributes say.
  const auto may_return_in_memory = [&] {
    return function.type(call) == kAddressType && function.operand_count(call) > 1 &&
           function.type(function.operand(call, 1)) == kAddressType;
  };
  if (symbol.purity != Purity::kImpure && !symbol.is_noreturn && !may_return_in_memory()) {
    effects.writes = {};
    effects.must_run = false;
    if (symbol.purity == Purity::kConst) effects.reads = {};
  }
  // Passing a block of bytes reads it.
  if (std::ranges::any_of(SignatureOf(call).parameters, &Parameter::is_block))
    effects.reads = TagSet::All();
  return effects;
}

bool Context::IsPureCall(ValueId call) const {
  const Effects effects = EffectsOf(call);
  return !effects.must_run && effects.reads.empty() && SignatureOf(call).results.size() == 1;
}

bool Context::HasSideEffects(ValueId value) const {
  const Instruction& instruction = function[value];
  if (instruction.opcode == kCall) return EffectsOf(value).must_run;
  if (instruction.opcode == kLoad) return !instruction.flags.is_plain();
  return HasTrait(instruction.opcode, kWritesMemory | kTerminator);
}

}  // namespace huecc::passes
