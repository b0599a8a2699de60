// What a step works with: the whole program for a module step, and one function of it for the rest.
#pragma once

#include <atomic>
#include <memory>

#include "passes/analysis/library.h"
#include "passes/analysis/summary.h"
#include "passes/analysis/symbol_uses.h"
#include "passes/pipeline.h"
#include "ssa/analysis/analyses.h"
#include "ssa/builder.h"
#include "support/trace.h"

namespace huecc::passes {

using namespace ssa;  // the passes speak of little else
using enum Opcode;

struct Program {
  Program(Module& module, const Options& options);

  Module& module;
  const Options& options;
  Options cold_options;  // for the functions that seldom run
  IdVector<SymbolId, Routine> routines;
  IdVector<SymbolId, SymbolUse> uses;  // as of the last survey
  IdVector<FunctionId, std::optional<Summary>> summaries;
  SignatureId memcpy_signature;
  SignatureId memset_signature;
  bool has_inlined = false;

  // While functions are optimized callees first: each one's turn, and whether that is over.
  IdVector<FunctionId, uint32_t> turns;
  std::unique_ptr<std::atomic<bool>[]> is_finished;
};

// Other threads may be at work on other functions, so all but `function` is read-only.
struct Context {
  Context(const Program& program, Function& function);

  // The function that `call` names, or none for a call through a pointer.
  SymbolId CalleeOf(ValueId call) const;
  const Signature& SignatureOf(ValueId call) const {
    return module.signatures[function.payload<CallSite>(call).signature];
  }
  Routine RoutineOf(ValueId call) const;
  // Null if there is no body, or if its turn comes later. So the answer never depends on timing.
  const Summary* SummaryOf(SymbolId callee) const;
  Effects EffectsOf(ValueId call) const;
  // Whether a call gives one value, which depends on its operands alone, and does nothing else.
  bool IsPureCall(ValueId call) const;
  // Whether an instruction must run, and in its turn, even if its value is not used.
  bool HasSideEffects(ValueId value) const;
  // Renumbers the function densely, in reverse postorder.
  void Compact();

  const Program& program;
  const Module& module;
  const Options& options;
  Function& function;
  Analyses analyses;
  Builder builder;
  Trace* const trace;  // null unless someone is watching
};

}  // namespace huecc::passes
