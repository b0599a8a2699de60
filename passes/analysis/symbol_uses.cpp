// Surveys the uses of symbols, and orders the call graph.
#include "passes/analysis/symbol_uses.h"

#include "passes/analysis/objects.h"
#include "passes/context.h"

namespace huecc::passes {
namespace {

void SurveyFunction(Context& context, IdVector<SymbolId, SymbolUse>& uses) {
  const Function& function = context.function;
  Objects objects(context);
  const auto use_of = [&](ValueId global) -> SymbolUse& {
    return uses[function.payload<SymbolId>(global)];
  };
  for (const ValueId value : IdRange<ValueId>(function.value_count())) {
    switch (function.opcode(value)) {
      case kGlobal:
        if (objects.Escapes(value)) use_of(value).is_confined = false;
        break;
      case kCall:
        if (context.CalleeOf(value)) ++use_of(function.operand(value, 0)).call_count;
        break;
      case kStore:
      case kCopyMemory:
      case kZeroMemory: {
        const ValueId object = objects.Of(function.operand(value, 0));
        if (object && function.Is(object, kGlobal)) use_of(object).is_written = true;
        break;
      }
      default: break;
    }
  }
}

}  // namespace

void SurveySymbols(Program& program) {
  Module& module = program.module;
  IdVector<SymbolId, SymbolUse> uses(module.symbols.size());
  for (const SymbolId id : module.symbols.ids()) {
    const Symbol& symbol = module.symbols[id];
    uses[id].is_confined = symbol.is_local() && !symbol.is_kept && !symbol.alias_of &&
                           !symbol.section && symbol.kind != SymbolKind::kThreadLocal &&
                           symbol.constructor_priority == kNoPriority &&
                           symbol.destructor_priority == kNoPriority;
  }
  for (const Symbol& symbol : module.symbols) {
    if (symbol.alias_of) uses[symbol.alias_of].is_confined = false;
    if (!symbol.data) continue;
    for (const DataRelocation& relocation : module.data[symbol.data].relocations) {
      uses[relocation.target].is_confined = false;
    }
  }
  for (const FunctionId id : module.functions.ids()) {
    if (!module.IsLive(id)) continue;
    Context context(program, module.functions[id]);
    SurveyFunction(context, uses);
  }
  program.uses = std::move(uses);
}

std::vector<FunctionId> CalleesFirst(const Module& module) {
  Grouped<FunctionId, FunctionId>::Pairs edges;
  for (const FunctionId caller : module.functions.ids()) {
    if (!module.IsLive(caller)) continue;
    ForEachReference(module.functions[caller], [&](SymbolId id) {
      const Symbol& symbol = module.symbols[id];
      if (symbol.kind == SymbolKind::kFunction && symbol.function) {
        edges.emplace_back(caller, symbol.function);
      }
    });
  }
  const Grouped<FunctionId, FunctionId> callees(module.functions.size(), edges);

  // A depth-first search, which cuts each cycle at the function through which it entered. So those
  // that ask to be inlined are tried last as starting points.
  std::vector<FunctionId> order;
  IdVector<FunctionId, uint32_t> height(module.functions.size());
  IdVector<FunctionId, uint8_t> is_seen(module.functions.size());
  std::vector<std::pair<FunctionId, uint32_t>> path;
  const auto enter = [&](FunctionId function) {
    if (!std::exchange(is_seen[function], true)) path.emplace_back(function, 0);
  };
  for (const Inlining latest : {Inlining::kDefault, Inlining::kNever}) {
    for (const FunctionId root : module.functions.ids()) {
      if (!module.IsLive(root) || module.symbols[module.functions[root].symbol].inlining > latest) {
        continue;
      }
      for (enter(root); !path.empty();) {
        auto& [caller, next] = path.back();
        if (next < callees[caller].size()) {
          enter(callees[caller][next++]);
          continue;
        }
        uint32_t highest = 0;
        for (const FunctionId callee : callees[caller]) highest = std::max(highest, height[callee]);
        height[caller] = highest + 1;
        order.push_back(caller);
        path.pop_back();
      }
    }
  }
  std::ranges::stable_sort(order, {}, [&](FunctionId function) { return height[function]; });
  return order;
}

}  // namespace huecc::passes
