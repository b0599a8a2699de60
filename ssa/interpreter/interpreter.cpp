// Starts and ends the program, as the C library's start-up code would.
#include "ssa/interpreter/interpreter.h"

#include <unistd.h>

#include <algorithm>

#include "ssa/interpreter/frame.h"
#include "support/errors.h"

namespace huecc::ssa {
namespace {

using interpreter::AsBits;
using interpreter::Bits;
using interpreter::Program;

// Constructors, like main, may take (argc, argv, envp).
int Run(const Program& program, SymbolId symbol, std::span<const Bits> arguments) {
  const Signature signature{std::vector<Parameter>(arguments.size(), {kAddressType})};
  const interpreter::Routine* routine = program.CalleeAt(program.AddressOf(symbol)).routine;
  if (routine == nullptr) {
    throw FatalError("'" + std::string(program.module().NameOf(symbol)) + "' is not a function");
  }
  return static_cast<int>(Call(program, *routine, signature, arguments)[0]);
}

// The functions that have such a priority, the lowest first.
std::vector<SymbolId> ByPriority(const Module& module, int32_t Symbol::* priority) {
  std::vector<SymbolId> symbols;
  for (const SymbolId id : module.symbols.ids()) {
    if (module.symbols[id].*priority != kNoPriority) symbols.push_back(id);
  }
  std::ranges::stable_sort(symbols, {}, [&](SymbolId id) { return module.symbols[id].*priority; });
  return symbols;
}

void RunDestructors(int /*status*/, void* argument) {
  const Program& program = *static_cast<const Program*>(argument);
  std::vector<SymbolId> destructors = ByPriority(program.module(), &Symbol::destructor_priority);
  for (; !destructors.empty(); destructors.pop_back()) Run(program, destructors.back(), {});
}

}  // namespace

void Interpret(const Module& module, std::span<const std::string> arguments) {
  const SymbolId main = module.Find(module.names.Intern("main"));
  if (!main || !module.symbols[main].is_defined()) throw FatalError("the program has no 'main'");
  Program program(module);
  std::vector<std::string> words(arguments.begin(), arguments.end());
  std::vector<char*> argv;
  argv.reserve(words.size() + 1);
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);
  const std::array<Bits, 3> start{words.size(), AsBits(static_cast<void*>(argv.data())),
                                  AsBits(static_cast<void*>(environ))};

  on_exit(RunDestructors, &program);
  for (const SymbolId constructor : ByPriority(module, &Symbol::constructor_priority)) {
    Run(program, constructor, start);
  }
  std::exit(Run(program, main, start));
}

}  // namespace huecc::ssa
