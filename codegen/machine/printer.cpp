#include "codegen/machine/printer.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include "codegen/assembler/forms.h"
#include "codegen/assembler/syntax.h"

namespace huecc::codegen {
namespace {

// In the order of MachineOpcode. Those that are named by their MachineForm have no entry here.
constexpr std::array<std::string_view, 18> kOpcodeNames{
    "",       "",       "",    "call",        "tailcall", "ret",     "jmp",    "j",
    "jfloat", "",       "ud2", "unreachable", "table",    "tlsaddr", "alloca", "stackrestore",
    "asm",    "asmgoto"};

std::string AddressText(const ssa::FunctionPrinter& printer, std::span<const ValueId> parts,
                        MachineForm form) {
  std::vector<std::string> terms;
  if (form.has_base) terms.push_back(printer.Operand(parts.front(), Type::kI64));
  if (form.has_index)
    terms.push_back(absl::StrCat(printer.Operand(parts.back()), "*", 1 << form.log_scale));
  if (form.displacement != 0) terms.push_back(absl::StrCat(form.displacement));
  return absl::StrCat("[", absl::StrJoin(terms, " + "), "]");
}

std::string InstructionText(const MachineFunction& machine, const ssa::FunctionPrinter& printer,
                            ValueId value) {
  const Function& function = machine.function;
  const MachineOpcode opcode = machine.opcode(value);
  std::string name(
      kOpcodeNames[static_cast<int>(opcode) - static_cast<int>(MachineOpcode::kPlain)]);
  const bool is_branch = opcode == MachineOpcode::kBranch || opcode == MachineOpcode::kFloatBranch;
  const MachineForm form =
      name.empty() || is_branch ? function.payload<MachineForm>(value) : MachineForm();
  if (name.empty()) name = NameOf(form.mnemonic);
  if (is_branch || form.mnemonic == Mnemonic::kSet || form.mnemonic == Mnemonic::kCmov) {
    name += kConditionNames[form.condition_bits];
  }
  if (form.size != 0) absl::StrAppend(&name, ".", 8 * form.size);

  const std::span<const ValueId> operands = function.operands(value);
  const size_t value_count = operands.size() - form.address_operand_count();
  std::vector<std::string> texts;
  for (const ValueId operand : operands.first(value_count))
    texts.push_back(printer.Operand(operand, function.type(operand)));
  if (form.has_memory()) {
    const bool shows_result =
        function.type(value) != Type::kVoid && !(function[value].target_flags & regalloc::kTied);
    texts.insert(texts.begin() + (form.memory_position - shows_result),
                 AddressText(printer, operands.subspan(value_count), form));
  }
  return texts.empty() ? name : absl::StrCat(name, " ", absl::StrJoin(texts, ", "));
}

std::string Note(const regalloc::Allocation& allocation, const ssa::FunctionPrinter& printer,
                 ValueId value) {
  const auto text = [&](regalloc::Location location) {
    if (location.is_register()) return std::string(RegisterName(RegisterOf(location.reg()), 8));
    return location.is_slot() ? absl::StrCat("slot", location.index)
                              : printer.Operand(location.constant());
  };
  std::vector<std::string> parts;
  if (printer.function().type(value) != Type::kVoid)
    parts.push_back("in " + text(allocation.Of(value)));
  std::vector<std::string> moves;
  for (const regalloc::Move& move : allocation.MovesBefore(value)) {
    moves.push_back(absl::StrCat(text(move.to), move.is_swap ? " <-> " : " <- ", text(move.from)));
  }
  if (!moves.empty()) parts.push_back("after " + absl::StrJoin(moves, ", "));
  return absl::StrJoin(parts, ", ");
}

}  // namespace

ssa::PrintOptions MachineNotation(const MachineFunction& machine,
                                  const regalloc::Allocation* allocation) {
  ssa::PrintOptions options{.renumber = false};
  options.target_instruction = std::bind_front(InstructionText, std::cref(machine));
  if (allocation) options.note = std::bind_front(Note, std::cref(*allocation));
  return options;
}

}  // namespace huecc::codegen
