// Checks the C side of inline assembly. What the constraints' letters mean is the target's affair.
#include <algorithm>

#include "frontend/check/expressions/expressions.h"
#include "frontend/check/statements/statements.h"
#include "frontend/check/warnings/warnings.h"

namespace huecc::frontend {
namespace {

constexpr size_t kMaxOperands = 30;

class InlineAssembly : CheckerPart {
 public:
  using CheckerPart::CheckerPart;

  void Check(NodeId node) {
    std::vector<NameId> names;
    for (const NodeId each : ast[ast.Get<Asm>(node).operands]) {
      const AsmOperand operand = ast.Get<AsmOperand>(each);
      if (operand.role == AsmOperand::kClobber) continue;
      if (operand.name && std::ranges::contains(names, operand.name)) {
        report.Error(each, "two operands are named %s", operand.name);
      }
      names.push_back(operand.name);
      if (names.size() > kMaxOperands) {
        report.Error(each, "'asm' has more than %s operands", kMaxOperands);
        return;
      }
      if (operand.role == AsmOperand::kLabel) {
        Facts(operand.value).type = Convert(operand.value, kVoidPointerType);
        context.function.jumps.AddJump(each, ast.Get<LabelAddress>(operand.value).label);
      } else if (CheckExpression(context, operand.value)) {
        CheckOperand(each, operand);
      }
    }
  }

 private:
  void CheckOperand(NodeId node, AsmOperand operand) {
    const std::string_view constraint = unit.strings[operand.text];
    const bool is_written = constraint.find_first_of("=+") != std::string_view::npos;
    const bool is_memory = constraint.find_first_not_of("=+&%moV<>") == std::string_view::npos;
    const NodeId value = operand.value;
    if (is_written != (operand.role == AsmOperand::kOutput)) {
      report.Error(node, "the constraint of an %s must %sbegin with '=' or '+'",
                   is_written ? "input" : "output", is_written ? "not " : "");
    } else if (is_memory && BitFieldOf(unit, value) != nullptr) {
      report.Error(value, "a bit-field cannot be a memory operand");
    } else if (types.IsVoid(TypeOf(value)) && !is_memory) {
      report.Error(value, "an operand cannot have type 'void'");
    } else if (is_written && !(is_memory && Facts(value).is_lvalue)) {
      RequireModifiable(context, value, "output to");
    }
    if (is_written) NoteAssignment(context, value);
    if (const DeclId variable = VariableOf(unit, value))
      unit.decls[variable].is_address_taken |= is_memory;
    if (is_written || (is_memory && Facts(value).is_lvalue)) {
      Convert(value, unit.ValueTypeOf(value));
    } else {
      UseValue(context, value);
    }
  }
};

}  // namespace

void CheckAsm(Context& context, NodeId node) { InlineAssembly(context).Check(node); }

}  // namespace huecc::frontend
