#include "codegen/assembler/printer.h"

#include <absl/strings/str_cat.h>

#include "codegen/assembler/forms.h"
#include "codegen/assembler/syntax.h"

namespace huecc::codegen {

void Printer::Print(Label label) {
  switch (label.kind()) {
    case Label::Kind::kLocal:
      return absl::StrAppend(&text, ".L", fragment_number, "_", label.index());
    case Label::Kind::kShared: return absl::StrAppend(&text, ".L_", label.index());
    case Label::Kind::kSymbol:
      used_symbols.emplace_back(label.index());
      return AppendName(text, module_.NameOf(used_symbols.back()));
  }
}

void Printer::Print(const Expression& expression) {
  if (expression.label) {
    Print(expression.label);
    if (expression.modifier != Modifier::kNone)
      text.append("@").append(kModifierNames[static_cast<int>(expression.modifier)]);
    if (expression.addend > 0) text += '+';
  }
  if (!expression.label || expression.addend != 0) absl::StrAppend(&text, expression.addend);
  if (expression.minus) {
    text += '-';
    Print(expression.minus);
  }
}

void Printer::PrintRegister(Register reg, unsigned width) {
  text += '%';
  text += RegisterName(reg, width);
}

void Printer::PrintAddress(const Operand& operand) {
  if (operand.segment != Segment::kNone)
    text.append("%").append(kSegmentNames[static_cast<int>(operand.segment)]).append(":");
  const bool has_registers = operand.reg != Register::kNone || operand.index != Register::kNone;
  if (!has_registers || !operand.value.is_constant() || operand.value.addend != 0)
    Print(operand.value);
  if (!has_registers) return;
  const unsigned width = operand.address32 ? 4 : 8;
  text += '(';
  if (operand.reg != Register::kNone) PrintRegister(operand.reg, width);
  if (operand.index != Register::kNone) {
    text += ',';
    PrintRegister(operand.index, width);
    if (operand.scale != 1) text += {',', static_cast<char>('0' + operand.scale)};
  }
  text += ')';
}

void Printer::Print(const Operand& operand, unsigned width) {
  if (operand.is_register()) return PrintRegister(operand.reg, width);
  if (operand.is_memory()) return PrintAddress(operand);
  if (operand.is_immediate()) text += '$';
  Print(operand.value);
}

void Printer::PrintMnemonic(const Instruction& instruction) {
  if (instruction.prefix != Prefix::kNone)
    text.append(kPrefixNames[static_cast<int>(instruction.prefix)]).append(" ");
  text += NameOf(SwapReversedX87(instruction));
  if (HasCondition(instruction.mnemonic))
    text += kConditionNames[static_cast<int>(instruction.condition)];
  if (instruction.operand_count() == 0 || IsX87(instruction.operands[0].reg)) return;
  const Form& form = FormOf(instruction.mnemonic);
  if (&form == &forms::kRandom) return;  // GNU as refuses a suffix on these
  for (const Suffix& suffix : form.suffixes) {
    if (suffix.size != instruction.size) continue;
    text += suffix.letters;
    break;
  }
}

void Printer::Print(const Instruction& instruction) {
  text += '\t';
  PrintMnemonic(instruction);
  const unsigned count = instruction.operand_count();
  for (unsigned i = count; i-- > 0;) {
    const Operand& operand = instruction.operands[i];
    text += i + 1 == count ? "\t" : ", ";
    const bool is_branch = FormOf(instruction.mnemonic).operands[i].accepts & OperandRule::kTarget;
    if (is_branch && !operand.is_target()) text += '*';
    Print(operand, OperandWidth(instruction, i));
  }
  text += '\n';
}

}  // namespace huecc::codegen
