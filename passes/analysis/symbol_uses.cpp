// Surveys the uses of symbols, and orders the call graph.
#include "passes/analysis/symbol_uses.h"

#include "passes/analysis/objects.h"
#include "passes/context.h"

namespace huecc::passes {
namespace {

using Uses = IdVector<SymbolId, SymbolUse>;

// Follows the addresses that are computed from those of variables.
void SurveyDerivedAddresses(Context& context, Uses& uses) {
  const Function& function = context.function;
  Objects objects(context, true);
  for (const ValueId value : IdRange<ValueId>(function.value_count())) {
    const Opcode opcode = function.opcode(value);
    if (opcode == kGlobal && objects.Escapes(value))
      uses[function.payload<SymbolId>(value)].is_confined = false;
    if (opcode < kStore || opcode > kZeroMemory) continue;
    const ValueId object = objects.Of(function.operand(value, 0));
    if (object && function.Is(object, kGlobal))
      uses[function.payload<SymbolId>(object)].is_written = true;
  }
}

void SurveyFunction(Context& context, Uses& uses) {
  const Function& function = context.function;
  bool derives_addresses = false;
  for (const ValueId user : IdRange<ValueId>(function.value_count())) {
    const std::span<const ValueId> operands = function.operands(user);
    for (size_t index = 0; index < operands.size(); ++index) {
      if (!function.Is(operands[index], kGlobal)) continue;
      const auto id = function.payload<SymbolId>(operands[index]);
      const Symbol& symbol = context.module.symbols[id];
      const Opcode opcode = function.opcode(user);
      if (opcode == kCall && index == 0) {
        ++uses[id].call_count;
      } else if (opcode == kStore && index == 0) {
        uses[id].is_written = true;
      } else if (opcode == kCall || opcode == kStore || !symbol.data || symbol.is_constant) {
        uses[id].is_confined = false;
      } else if (opcode != kLoad) {
        derives_addresses |= uses[id].is_confined;
      }
    }
  }
  if (derives_addresses) SurveyDerivedAddresses(context, uses);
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
