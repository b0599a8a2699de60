#include "codegen/assembler/inline_asm.h"

#include <absl/strings/ascii.h>

#include <bit>
#include <charconv>

#include "codegen/assembler/assembly_error.h"
#include "codegen/assembler/printer.h"
#include "codegen/assembler/syntax.h"

namespace huecc::codegen {
namespace {

class TemplateExpander {
 public:
  TemplateExpander(const ssa::Module& module, const ssa::InlineAsm& statement,
                   const AsmInstance& instance)
      : names_(module.names),
        statement_(statement),
        instance_(instance),
        rest_(module.names[statement.text]),
        printer_(module) {
    printer_.fragment_number = instance.fragment_number;
  }

  // In {AT&T|Intel}, only the first dialect counts.
  std::string Run() {
    bool is_in_dialects = false;
    while (!rest_.empty()) {
      const char c = Take();
      if (c == '%') {
        ExpandEscape();
      } else if (c == '{') {
        is_in_dialects = true;
      } else if (is_in_dialects && (c == '|' || c == '}')) {
        for (char skipped = c; skipped != '}';) skipped = Take();
        is_in_dialects = false;
      } else {
        printer_.text += c;
      }
    }
    return std::move(printer_.text);
  }

 private:
  [[noreturn]] void Fail(const std::string& message) const {
    throw AssemblyError(message + " in asm statement", statement_.location);
  }

  char Take() {
    if (rest_.empty()) Fail("unfinished '%' or '{'");
    const char c = rest_.front();
    rest_.remove_prefix(1);
    return c;
  }

  void ExpandEscape() {
    char modifier = 0;
    if (rest_.empty() || (!absl::ascii_isdigit(rest_[0]) && rest_[0] != '[')) modifier = Take();
    if (modifier == '=') {
      printer_.text += std::to_string(instance_.unique_number);
    } else if (std::string_view("%{|}*;").contains(modifier)) {
      printer_.text += modifier;
    } else if (const size_t index = TakeIndex(); index < statement_.written_operand_count) {
      PrintOperand(instance_.operands[index], SizeOf(statement_.operands[index].type), modifier);
    } else {
      if (modifier != 'l') Fail("a label needs the modifier 'l'");
      printer_.Print(instance_.labels[index - statement_.written_operand_count]);
    }
  }

  size_t TakeIndex() {
    if (rest_.starts_with('[')) return TakeName();
    size_t index = 0;
    const auto [end, error] = std::from_chars(rest_.begin(), rest_.end(), index);
    if (error != std::errc()) Fail("'%' is not followed by an operand (write '%%' for a register)");
    rest_ = {end, rest_.end()};
    if (index >= statement_.written_operand_count + instance_.labels.size())
      Fail("there is no operand " + std::to_string(index));
    return index;
  }

  size_t TakeName() {
    std::string name;
    Take();
    for (char c = Take(); c != ']'; c = Take()) name += c;
    const auto matches = [&](NameId id) { return id && names_[id] == name; };
    for (size_t i = 0; i < statement_.written_operand_count; ++i)
      if (matches(statement_.operands[i].name)) return i;
    for (size_t i = 0; i < statement_.goto_labels.size(); ++i)
      if (matches(statement_.goto_labels[i])) return statement_.written_operand_count + i;
    Fail("there is no operand named '" + name + "'");
  }

  void PrintOperand(Operand operand, unsigned size, char modifier) {
    switch (modifier) {
      case 0:
      case 'x': return printer_.Print(operand, size);
      case 'b': return printer_.Print(operand, 1);
      case 'w': return printer_.Print(operand, 2);
      case 'k': return printer_.Print(operand, 4);
      case 'q': return printer_.Print(operand, 8);
      case 'h': return printer_.Print(operand.is_register() ? HighByte(operand.reg) : operand, 1);
      case 'z': printer_.text += "bwlq"[std::min(std::countr_zero(size), 3)]; return;
      case 'A': printer_.text += '*'; return printer_.Print(operand, 8);
      case 'a': return printer_.Print(AsAddress(operand), 8);
      case 'H':
        Require(operand.is_memory(), modifier);
        operand.value.addend += 8;
        return printer_.Print(operand, size);
      case 'V':
        Require(operand.is_register(), modifier);
        printer_.text += RegisterName(operand.reg, size);
        return;
      case 'n':
        Require(operand.is_immediate() && operand.value.is_constant(), modifier);
        return printer_.Print(Expression(-static_cast<uint64_t>(operand.value.addend)));
      case 'c':
      case 'p':
      case 'P':
      case 'X':
        return operand.is_immediate() ? printer_.Print(operand.value)
                                      : printer_.Print(operand, size);
      default: Fail(std::string("unknown operand modifier '") + modifier + "'");
    }
  }

  void Require(bool suits, char modifier) const {
    if (!suits) Fail(std::string("the modifier '") + modifier + "' does not suit its operand");
  }

  Operand HighByte(Register reg) const {
    Require(reg <= Register::kRbx, 'h');
    return Register::kAh + (reg - Register::kRax);
  }

  static Operand AsAddress(const Operand& operand) {
    if (operand.is_register()) return Operand::Memory(operand.reg);
    if (!operand.is_immediate()) return operand;
    return Operand::Memory(operand.value.label ? Register::kRip : Register::kNone, operand.value);
  }

  const Interner& names_;
  const ssa::InlineAsm& statement_;
  const AsmInstance& instance_;
  std::string_view rest_;
  Printer printer_;
};

}  // namespace

std::string ExpandTemplate(const ssa::Module& module, const ssa::InlineAsm& statement,
                           const AsmInstance& instance) {
  if (statement.is_basic) return std::string(module.names[statement.text]);
  return TemplateExpander(module, statement, instance).Run();
}

}  // namespace huecc::codegen
