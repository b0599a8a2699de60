// How the module as a whole uses each of its symbols, and the order that calls put functions in.
#pragma once

#include "ssa/module.h"

namespace huecc::passes {

struct Program;

// The default claims nothing.
struct SymbolUse {
  // It is local, and its address is never stored or passed on: every use of it is in plain sight.
  bool is_confined = false;
  bool is_written = false;  // by a store that is in plain sight
  uint32_t call_count = 0;
};

// Brings `program.uses` up to date.
void SurveySymbols(Program& program);

// The live functions, each after those that it refers to, as far as recursion allows. Those that
// do not depend on each other stand together, so that they can be optimized at the same time.
std::vector<ssa::FunctionId> CalleesFirst(const ssa::Module& module);

// Calls `visit` with each symbol that a function refers to, or did since it was last compacted.
template <typename Visit>
void ForEachReference(const ssa::Function& function, Visit visit) {
  for (const ssa::ValueId value : IdRange<ssa::ValueId>(function.value_count())) {
    if (function.Is(value, ssa::Opcode::kGlobal) || function.Is(value, ssa::Opcode::kThreadLocal)) {
      visit(function.payload<ssa::SymbolId>(value));
    }
  }
}

}  // namespace huecc::passes
