// Every form of every instruction, against GNU as. The operands are chosen to reach each special
// case of the encoding: REX bits, the registers that need a SIB byte or a displacement, the sizes
// of displacements and immediates, segments, and fields that wait for a relocation.
#include <catch2/catch.hpp>

#include <cstdlib>
#include <filesystem>
#include <sstream>

#include "codegen/assembler/assembly_error.h"
#include "codegen/assembler/encoding/binary_stream.h"
#include "codegen/assembler/forms.h"
#include "codegen/assembler/printer.h"
#include "codegen/object/elf/object_builder.h"
#include "codegen/object/module_writer.h"
#include "support/files.h"

namespace huecc::codegen {
namespace {

using enum Register;

std::vector<Operand> Addresses(Label symbol) {
  Operand thread_local_variable = Operand::Memory(kNone, 40);
  thread_local_variable.segment = Segment::kFs;
  Operand narrow = Operand::Memory(kRax, -4, kR9, 4);
  narrow.address32 = true;
  return {Operand::Memory(kRsp),
          Operand::Memory(kR13),
          Operand::Memory(kRbx, 128, kR12, 8),
          Operand::Memory(kRip, Expression(symbol, 4)),
          Operand::Memory(kNone, symbol, kRcx, 4),
          thread_local_variable,
          narrow};
}

std::vector<Operand> Samples(OperandRule rule, unsigned width, Label symbol) {
  std::vector<Operand> samples;
  const auto add = [&](unsigned kind, const std::vector<Operand>& operands) {
    if (rule.accepts & kind) samples.append_range(operands);
  };
  add(OperandRule::kGeneral, {kRax, kRcx, kRdx, kRsi, kR12});
  if (width == 1) add(OperandRule::kGeneral, {kDh});
  add(OperandRule::kXmm, {kXmm0, kXmm0 + 9});
  add(OperandRule::kX87, {kSt0, kSt0 + 3});
  add(OperandRule::kMemory, Addresses(symbol));
  add(OperandRule::kImmediate | OperandRule::kImmediate8,
      {Operand::Immediate(1), Operand::Immediate(100)});
  add(OperandRule::kImmediate, {Operand::Immediate(-2), Operand::Immediate(0x1234),
                                Operand::Immediate(0x80000000), Operand::Immediate(-0x123456789)});
  if (width >= 4) add(OperandRule::kImmediate, {Operand::Immediate(symbol)});
  add(OperandRule::kTarget, {Operand::Target(symbol)});
  return samples;
}

// Adds all ways to complete `instruction` from operand `index` on.
void Complete(Instruction instruction, unsigned index, Label symbol,
              std::vector<Instruction>& all) {
  const Form& form = FormOf(instruction.mnemonic);
  if (index >= form.required_operands) all.push_back(instruction);
  if (index == form.operands.size()) return;
  for (const Operand& operand :
       Samples(form.operands[index], OperandWidth(instruction, index), symbol)) {
    instruction.operands[index] = operand;
    Complete(instruction, index + 1, symbol, all);
  }
}

std::vector<Instruction> Candidates(Mnemonic mnemonic, Label symbol) {
  std::vector<Instruction> all;
  const Form& form = FormOf(mnemonic);
  for (const Suffix& suffix : form.suffixes) {
    if (suffix.size == 0 && &suffix != form.suffixes.data()) break;
    for (int condition = 0; condition < (HasCondition(mnemonic) ? 16 : 1); ++condition)
      Complete({mnemonic, suffix.size, {}, static_cast<Condition>(condition)}, 0, symbol, all);
  }
  std::erase_if(all, [](const Instruction& instruction) {
    return instruction.operands[0].is_memory() && instruction.operands[1].is_memory();
  });
  return all;
}

class Scratch {
 public:
  Scratch() : path_(std::filesystem::temp_directory_path() / "huecc-forms-XXXXXX") {
    REQUIRE(mkdtemp(path_.data()));
  }
  ~Scratch() { std::filesystem::remove_all(path_); }

  void Write(const std::string& name, std::string_view text) {
    WriteFile(path_ + "/" + name, text);
  }
  std::string Run(const std::string& command) {
    // NOLINTNEXTLINE(bugprone-command-processor): the commands are this test's own.
    const int status = std::system(("cd '" + path_ + "' && (" + command + ") >log 2>&1").c_str());
    const std::string output(FileContents::Read(path_ + "/log").text());
    INFO(output.substr(0, 4000));
    REQUIRE(status == 0);
    return output;
  }
  // Equal instructions may differ in the order of their prefixes, so bytes are not compared.
  std::string Disassemble(const std::string& name) {
    return Run("objdump -dr --no-show-raw-insn " + name + " | tail -n +4");
  }

 private:
  std::string path_;
};

void CheckSameLines(const std::string& actual, const std::string& expected) {
  std::istringstream actual_lines(actual), expected_lines(expected);
  for (std::string ours, theirs; std::getline(expected_lines, theirs);) {
    std::getline(actual_lines, ours);
    if (ours != theirs) REQUIRE(ours == theirs);
  }
  CHECK(actual.size() == expected.size());
}

}  // namespace

TEST_CASE("each instruction form is encoded, printed and parsed as GNU as has it") {
  Interner names;
  ssa::Module module(names);
  const Label symbol = module.Declare(names.Intern("elsewhere"), ssa::SymbolKind::kData);
  Printer printer(module);
  BinaryStream out;
  out.Begin(0);
  out.SwitchSection(Section::Named(".text"));
  for (size_t index = 0; index < std::size(kMnemonics); ++index) {
    size_t encoded = 0;
    for (const Instruction& instruction : Candidates(static_cast<Mnemonic>(index), symbol)) {
      try {
        out.Emit(instruction);
      } catch (const AssemblyError&) {
        continue;  // such as %dh beside a REX prefix
      }
      printer.Print(instruction);
      ++encoded;
    }
    INFO(kMnemonics[index].name);
    CHECK(encoded > 0);
  }
  std::vector<std::string_view> symbol_names;
  for (const ssa::SymbolId id : module.symbols.ids()) symbol_names.push_back(module.NameOf(id));
  ObjectBuilder object(symbol_names);
  object.Append(out.Finish());

  Scratch scratch;
  scratch.Write("forms.s", printer.text);
  scratch.Write("encoded.o", object.Finish({}));
  scratch.Run("as -W forms.s -o gnu.o");
  scratch.Write("parsed.o", Assemble(printer.text, "forms.s"));
  const std::string expected = scratch.Disassemble("gnu.o");
  CheckSameLines(scratch.Disassemble("encoded.o"), expected);
  CheckSameLines(scratch.Disassemble("parsed.o"), expected);
}

}  // namespace huecc::codegen
