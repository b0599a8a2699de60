// A compiler for a toy language, on huecc's back end. A program is a formula in postfix notation
// over the integer x. It becomes an executable that prints the formula's value at its argument.
//
//   calculator 'x x * 1 +' square && ./square 7     prints 50
#include <iostream>
#include <map>
#include <sstream>

#include "codegen/codegen.h"
#include "linker/linker.h"
#include "passes/pipeline.h"
#include "ssa/builder.h"
#include "ssa/verifier/verifier.h"
#include "support/files.h"

namespace {

using namespace huecc;
using ssa::Opcode;
using ssa::Type;
using ssa::ValueId;

ValueId BuildFormula(ssa::Builder& builder, const std::string& formula, ValueId x) {
  const std::map<std::string, Opcode> operators{
      {"+", Opcode::kAdd}, {"-", Opcode::kSub}, {"*", Opcode::kMul}, {"/", Opcode::kSignedDiv}};
  std::vector<ValueId> stack;
  std::istringstream words(formula);
  for (std::string word; words >> word;) {
    if (!operators.contains(word)) {
      stack.push_back(word == "x" ? x : builder.Integer(Type::kI64, std::stoll(word)));
      continue;
    }
    if (stack.size() < 2) throw FatalError("'" + word + "' needs two operands");
    const ValueId right = stack.back();
    stack.pop_back();
    stack.back() = builder.Binary(operators.at(word), stack.back(), right);
  }
  if (stack.size() != 1) throw FatalError("a formula must leave exactly one value");
  return stack[0];
}

// int main(int count, char** words) { printf("%ld\n", FORMULA(atol(words[1]))); return 0; }
void BuildMain(ssa::Module& module, const std::string& formula) {
  const auto declare = [&](std::string_view name) {
    return module.Declare(module.names.Intern(name), ssa::SymbolKind::kFunction);
  };
  const ssa::SymbolId format = module.AddPrivate("format", ssa::SymbolKind::kData);
  module.Define(format, {.size = 5, .bytes = {'%', 'l', 'd', '\n'}});

  ssa::Function main(declare("main"), module.Intern({{{Type::kI32}, {Type::kI64}}, {Type::kI32}}));
  ssa::Builder builder(module, main);
  const ValueId words = builder.Insert(Opcode::kParameter, Type::kI64, {}, ssa::Payload::Of(1UL));
  const ValueId x =
      builder.Call({module.Intern({{{Type::kI64}}, {Type::kI64}})}, main.AddressOf(declare("atol")),
                   std::array{builder.Load(Type::kI64, words, {.offset = 8})});
  const ssa::Signature variadic{{{Type::kI64}, {Type::kI64}}, {Type::kI32}, true, 1};
  builder.Call({module.Intern(variadic)}, main.AddressOf(declare("printf")),
               std::array{main.AddressOf(format), BuildFormula(builder, formula, x)});
  builder.Return(std::array{builder.Integer(Type::kI32, 0)});
  module.Define(std::move(main));
}

void LinkWithC(const std::string& object, const std::string& path) {
  using Kind = linker::LinkInput::Kind;
  const std::string libraries = "/usr/lib/x86_64-linux-gnu";
  linker::LinkOptions link{.library_paths = {libraries}};
  link.AddInput(Kind::kPath, libraries + "/Scrt1.o");
  link.AddInput(Kind::kMemory, "the formula", object);
  link.AddInput(Kind::kLibrary, "c");
  WriteFile(path, linker::Link(link).image.bytes(), FileMode::kExecutable);
}

}  // namespace

int main(int count, char** words) try {
  if (count != 3) throw FatalError("usage: calculator FORMULA OUTPUT");
  Interner names;
  ssa::Module module(names);
  module.source_file = names.Intern("formula");
  BuildMain(module, words[1]);
  ssa::Verify(module);
  passes::Optimize(module, {.level = 2});
  LinkWithC(codegen::GenerateCode(module, {.optimize = true}), words[2]);
} catch (const std::exception& error) {
  std::cerr << "calculator: " << error.what() << '\n';
  return 1;
}
