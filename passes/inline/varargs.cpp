// inline.varargs: inlines the always_inline functions that pass their variable arguments on with
// __builtin_va_arg_pack. It is a module step because the calls that they make need new signatures.
//   f(a, b, c), where f(x, ...) { g(x, 1, pack); }  =>  g(a, 1, b, c)
#include "passes/inline/splice.h"
#include "passes/steps.h"

namespace huecc::passes {
namespace {

bool UsesVarargs(const Function& function, ValueId value) {
  return function.Is(value, kVarargCount) ||
         (function.Is(value, kCall) && function.payload<CallSite>(value).passes_varargs);
}

bool IsForwarder(const Module& module, const Symbol& symbol) {
  if (symbol.kind != SymbolKind::kFunction || !symbol.function) return false;
  const Function& function = module.functions[symbol.function];
  if (!module.signatures[function.signature].is_variadic || !function.labels.empty()) return false;
  bool forwards = false;
  for (const ValueId value : IdRange<ValueId>(function.value_count())) {
    if (function.Is(value, kVaStart)) return false;
    forwards |= UsesVarargs(function, value);
  }
  return forwards;
}

// The call may itself pass on the variable arguments of its function, which stay open then.
void InlineForwarder(Module& module, Context& context, ValueId call, const Function& callee) {
  Function& function = context.function;
  const auto site = function.payload<CallSite>(call);
  const size_t fixed_count = module.signatures[callee.signature].parameters.size();
  const std::vector<Parameter> passed = module.signatures[site.signature].parameters;
  const auto extra = function.operands(call).subspan(1 + fixed_count);
  const std::vector<ValueId> arguments(extra.begin(), extra.end());

  const IdVector<ValueId, ValueId> copies = Splice(context, call, callee);
  for (const ValueId original : copies.ids()) {
    const ValueId user = copies[original];
    if (!user || !UsesVarargs(callee, original)) continue;
    if (function.Is(user, kVarargCount)) {
      context.builder.MoveBefore(user);
      ValueId count = function.Integer(function.type(user), std::ssize(arguments));
      if (site.passes_varargs) {
        const ValueId open = context.builder.Insert(kVarargCount, function.type(user), {});
        count = context.builder.Binary(kAdd, open, count);
      }
      function.Replace(user, count);
      continue;
    }
    Signature signature = module.signatures[function.payload<CallSite>(user).signature];
    signature.parameters.insert(signature.parameters.end(), passed.begin() + fixed_count,
                                passed.end());
    function[user].payload = Payload::Of(CallSite{module.Intern(signature), site.passes_varargs});
    for (const ValueId argument : arguments) function.AppendOperand(user, argument);
  }
}

bool IsCompatibleWithPack(Context& context, ValueId call, const Function& callee) {
  const Payload original = context.function[call].payload;
  context.function[call].payload = Payload::Of(CallSite{original.As<CallSite>().signature});
  const bool is_compatible = IsCompatibleCall(context, call, callee);
  context.function[call].payload = original;
  return is_compatible;
}

}  // namespace

bool InlineVarargForwarders(Program& program) {
  Module& module = program.module;
  IdVector<SymbolId, uint8_t> is_forwarder;
  for (const SymbolId id : module.symbols.ids()) {
    if (IsForwarder(module, module.symbols[id])) is_forwarder.Grow(id) = true;
  }
  if (is_forwarder.empty()) return false;

  for (const FunctionId id : CalleesFirst(module)) {
    Function& function = module.functions[id];
    Context context(program, function);
    bool changed = false;
    for (uint32_t index = function.value_count(); index-- > 0;) {
      const ValueId call(index);
      if (!function.Is(call, kCall)) continue;
      const SymbolId symbol = context.CalleeOf(call);
      if (!is_forwarder.GetOrDefault(symbol) || symbol == function.symbol) continue;
      const Function& callee = module.functions[module.symbols[symbol].function];
      if (!IsCompatibleWithPack(context, call, callee)) continue;
      InlineForwarder(module, context, call, callee);
      changed = true;
    }
    if (changed) function.RemoveUnreachableBlocks();
  }
  return true;
}

}  // namespace huecc::passes
