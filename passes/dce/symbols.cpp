// dce.symbols: drops the local functions and data that nothing visible leads to. Bodies that are
// only there to be inlined go too, once they have had their chance.
#include "passes/steps.h"

namespace huecc::passes {
namespace {

bool IsRoot(const Symbol& symbol) {
  return symbol.is_defined() &&
         (!symbol.is_local() || symbol.is_kept || symbol.constructor_priority != kNoPriority ||
          symbol.destructor_priority != kNoPriority);
}

}  // namespace

bool RemoveDeadSymbols(Program& program) {
  Module& module = program.module;
  IdVector<SymbolId, uint8_t> is_live(module.symbols.size());
  std::vector<SymbolId> worklist;
  const auto mark = [&](SymbolId id) {
    if (id && !std::exchange(is_live[id], true)) worklist.push_back(id);
  };
  for (const SymbolId id : module.symbols.ids()) {
    if (IsRoot(module.symbols[id])) mark(id);
  }
  while (!worklist.empty()) {
    const SymbolId id = worklist.back();
    const Symbol& symbol = module.symbols[id];
    worklist.pop_back();
    mark(symbol.alias_of);
    if (symbol.is_inline_only() && program.has_inlined) {
      is_live[id] = false;
    } else if (symbol.kind == SymbolKind::kLabel) {
      if (symbol.function) mark(module.functions[symbol.function].symbol);
    } else if (symbol.function) {
      ForEachReference(module.functions[symbol.function], mark);
    } else if (symbol.data) {
      for (const DataRelocation& relocation : module.data[symbol.data].relocations) {
        mark(relocation.target);
        mark(relocation.base);
      }
    }
  }

  bool changed = false;
  for (const SymbolId id : module.symbols.ids()) {
    Symbol& symbol = module.symbols[id];
    if (is_live[id] || symbol.kind == SymbolKind::kLabel) continue;
    changed |= symbol.function || symbol.data;
    if (symbol.function) {
      Function& body = module.functions[symbol.function];
      body = Function(id, body.signature);  // frees its memory
    }
    symbol.function = {};
    symbol.data = {};
    symbol.alias_of = {};
  }
  return changed;
}

}  // namespace huecc::passes
