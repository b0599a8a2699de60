// inline.arguments: where all the calls of a local function pass the same constant, the function
// uses that constant. The parameter is then unused, so inline.calls stops passing it.
#include "passes/inline/splice.h"
#include "passes/steps.h"

namespace huecc::passes {
namespace {

// A floating value of one of the callers.
struct Argument {
  const Function* caller = nullptr;
  ValueId value;
  bool varies = false;

  void Meet(const Function& other_caller, ValueId other) {
    const Instruction& instruction = other_caller[other];
    const bool is_constant = instruction.opcode == kGlobal ||
                             (instruction.opcode == kConstant && SizeOf(instruction.type) <= 8);
    varies |= !is_constant || (caller && ((*caller)[value].opcode != instruction.opcode ||
                                          (*caller)[value].payload != instruction.payload));
    caller = &other_caller;
    value = other;
  }
};

using Arguments = IdVector<FunctionId, std::vector<Argument>>;

void NoteCalls(const Context& context, Arguments& arguments) {
  const Function& caller = context.function;
  for (const ValueId call : IdRange<ValueId>(caller.value_count())) {
    if (!caller.Is(call, kCall)) continue;
    const SymbolId symbol = context.CalleeOf(call);
    if (!symbol || !context.program.uses[symbol].is_confined) continue;
    const FunctionId id = context.module.symbols[symbol].function;
    if (!id) continue;
    const Function& callee = context.module.functions[id];
    const std::vector<Parameter>& parameters =
        context.module.signatures[callee.signature].parameters;
    const bool is_compatible = IsCompatibleCall(context, call, callee);
    arguments[id].resize(parameters.size());
    for (uint32_t index = 0; index < parameters.size(); ++index) {
      if (is_compatible && !parameters[index].is_block()) {
        arguments[id][index].Meet(caller, caller.operand(call, index + 1));
      } else {
        arguments[id][index].varies = true;
      }
    }
  }
}

}  // namespace

bool PropagateArguments(Program& program) {
  Module& module = program.module;
  SurveySymbols(program);
  Arguments arguments(module.functions.size());
  for (const FunctionId id : module.functions.ids()) {
    if (module.IsLive(id)) NoteCalls(Context(program, module.functions[id]), arguments);
  }
  bool changed = false;
  for (const FunctionId id : module.functions.ids()) {
    Function& function = module.functions[id];
    if (arguments[id].empty()) continue;
    for (const ValueId parameter : function.instructions(Function::entry())) {
      if (!function.Is(parameter, kParameter)) break;
      const Argument& argument = arguments[id][function.payload<uint64_t>(parameter)];
      if (argument.varies) continue;
      function.Replace(parameter, function.Import(*argument.caller, argument.value));
      program.summaries[id].reset();
      changed = true;
    }
  }
  return changed;
}

}  // namespace huecc::passes
