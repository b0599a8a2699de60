// inline.indirect: where a profile says that a call through a pointer mostly reaches one small
// function, tests for that function and calls it by name, so that it can be inlined.
//   p(x)  =>  p == f ? f(x) : p(x)
#include <absl/container/flat_hash_map.h>

#include "passes/inline/splice.h"
#include "passes/steps.h"

namespace huecc::passes {
namespace {

constexpr uint32_t kLargestCallee = 300;  // in values
constexpr BranchOdds kUsually{0.95F, true};

using Callees = absl::flat_hash_map<uint32_t, SymbolId>;

Callees FindSmallFunctions(const Module& module) {
  Callees callees;
  for (const SymbolId id : module.symbols.ids()) {
    const Symbol& symbol = module.symbols[id];
    if (symbol.profile_id != 0 && symbol.function && module.HasFinalDefinition(id) &&
        symbol.inlining != Inlining::kNever &&
        module.functions[symbol.function].value_count() <= kLargestCallee) {
      callees[symbol.profile_id] = id;
    }
  }
  return callees;
}

void Promote(Context& context, ValueId call, SymbolId callee) {
  Function& function = context.function;
  Builder& builder = context.builder;
  const CallSite site{function.payload<CallSite>(call).signature};
  const ValueId pointer = function.operand(call, 0);
  const std::vector<ValueId> arguments(function.operands(call).begin() + 1,
                                       function.operands(call).end());
  const BlockId head = function.block_of(call);
  const BlockId join = function.SplitBlockBefore(call);
  const std::array arms{function.AddBlock(), function.AddBlock()};
  const std::array targets{function.AddressOf(callee), pointer};
  builder.set_origin(function.origin(call));
  builder.MoveToEnd(head);
  builder.Branch(builder.Compare(Predicate::kEqual, pointer, targets[0]), arms[0], arms[1],
                 kUsually);
  std::array<ValueId, 2> results;
  for (const int arm : {0, 1}) {
    builder.MoveToEnd(arms[arm]);
    results[arm] = builder.Call(site, targets[arm], arguments);
    builder.Jump(join);
  }
  if (function.type(call) == Type::kVoid) return function.Remove(call);
  const ValueId phi = function.AddPhi(join, function.type(call), results[0]);
  function.SetOperand(phi, 1, results[1]);
  function.Replace(call, phi);
}

bool PromoteCalls(Context& context, const Callees& callees) {
  Function& function = context.function;
  bool changed = false;
  // The last first, so that no instruction is moved to a new block twice.
  for (uint32_t index = function.value_count(); index-- > 0;) {
    const ValueId call(index);
    if (!function.Is(call, kCall) || function.IsFloating(function.operand(call, 0))) continue;
    const auto found = callees.find(+function.payload<CallSite>(call).usual_callee);
    if (found == callees.end() || context.SignatureOf(call).results.size() > 1) continue;
    const Function& callee =
        context.module.functions[context.module.symbols[found->second].function];
    if (!IsCompatibleCall(context, call, callee)) continue;
    Promote(context, call, found->second);
    changed = true;
  }
  if (!changed) return false;
  function.RemoveUnreachableBlocks();
  context.Compact();
  return true;
}

}  // namespace

bool PromoteIndirectCalls(Program& program) {
  Module& module = program.module;
  if (module.hot_count == 0 || !program.options.may_inline) return false;
  const Callees callees = FindSmallFunctions(module);
  bool changed = false;
  for (const FunctionId id : module.functions.ids()) {
    if (!module.IsLive(id)) continue;
    Context context(program, module.functions[id]);
    changed |= PromoteCalls(context, callees);
  }
  return changed;
}

}  // namespace huecc::passes
