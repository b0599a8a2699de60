// The asm statement: picks a register, an immediate or memory for each operand, as its constraint
// allows (GCC manual, "Constraints for asm Operands").
#include <charconv>
#include <string>

#include "frontend/lower/tree/function_lowering.h"
#include "frontend/lower/values/convert.h"

namespace huecc::frontend::lower {
namespace {

using Kind = ssa::AsmOperand::Kind;

// The first of a constraint's comma-separated alternatives, which go together across the operands.
class Constraint {
 public:
  explicit Constraint(std::string_view text) : text_(text.substr(0, text.find(','))) {}

  bool Has(std::string_view letters) const { return Find(letters) != 0; }
  bool AllowsMemory() const { return Has("moV<>gX"); }
  bool AllowsImmediate() const { return Has("insEFgXIJKLMNOeZ"); }

  // Zero if none is allowed. A floating value prefers a floating register.
  char RegisterLetter(IrType type) const {
    const char floating = Find("xvtuf");
    const char general = Find("rqRlUgXp") != 0 ? 'r' : Find("QabcdSDA");
    if (floating != 0 && (general == 0 || !IsInteger(type)))
      return floating == 'v' ? 'x' : floating;
    if (SizeOf(type) > 8 && AllowsMemory()) return 0;
    return general == 'A' ? 'a' : general;
  }

  bool Admits(int64_t value) const {
    const auto in = [&](std::string_view letters, int64_t low, int64_t high) {
      return Has(letters) && value >= low && value <= high;
    };
    return in("ingXe", INT32_MIN, INT32_MAX) || in("I", 0, 31) || in("J", 0, 63) ||
           in("K", INT8_MIN, INT8_MAX) || in("M", 0, 3) || in("N", 0, UINT8_MAX) ||
           in("O", 0, INT8_MAX) || in("Z", 0, UINT32_MAX);
  }

  // Of "=@ccz" and its like, which read a condition from the flags.
  std::string_view Condition() const { return text_.starts_with("=@cc") ? text_.substr(4) : ""; }

  // The output that "0" or "[name]" ties an input to, or -1.
  int TiedOutput(std::span<const ssa::AsmOperand> operands, const Interner& names) const {
    const size_t start = text_.find_first_of("0123456789[");
    if (start == std::string_view::npos) return -1;
    const std::string_view rest = text_.substr(start);
    int number = -1;
    std::from_chars(rest.begin(), rest.end(), number);
    for (int index = 0; const ssa::AsmOperand& operand : operands) {
      const bool is_named =
          operand.name && rest.substr(1, rest.find(']') - 1) == names[operand.name];
      if ((index == number || is_named) && operand.kind == Kind::kOutput) return index;
      ++index;
    }
    return -1;
  }

 private:
  char Find(std::string_view letters) const {
    const size_t position = text_.find_first_of(letters);
    return position < text_.find('[') ? text_[position] : 0;
  }

  std::string_view text_;
};

}  // namespace

class AsmLowering {
 public:
  AsmLowering(FunctionLowering& function, NodeId node)
      : function_(function), unit_(function.unit_), out_(function.out_), node_(node) {}

  void Run() {
    const Asm statement = unit_.ast.Get<Asm>(node_);
    text_ = unit_.strings[statement.text];
    for (const NodeId operand : unit_.ast[statement.operands]) Add(operand);
    assembly_.written_operand_count = assembly_.operands.size();
    for (const Output& output : outputs_) {
      if (output.is_read) AddInitialValue(output);
    }
    assembly_.text = Intern(text_);
    assembly_.location = unit_.ast.location(node_);
    assembly_.is_basic = (statement.flags & Asm::kExtended) == 0;
    assembly_.is_volatile = (statement.flags & (Asm::kVolatile | Asm::kGoto)) != 0 || !has_outputs_;
    assembly_.clobbers_memory |= assembly_.is_basic;
    Emit();
  }

 private:
  // One in a register.
  struct Output {
    Place place;
    TypeId held_as;
    int operand;
    bool is_read;
    bool is_condition;
  };

  NameId Intern(std::string_view text) const { return unit_.names.Intern(text); }

  void Add(NodeId node) {
    const AsmOperand operand = unit_.ast.Get<AsmOperand>(node);
    function_.Locate(node);
    switch (operand.role) {
      case AsmOperand::kOutput: return AddOutput(operand);
      case AsmOperand::kInput: return AddInput(operand);
      case AsmOperand::kClobber: return AddClobber(unit_.strings[operand.text]);
      case AsmOperand::kLabel:
        labels_.push_back(unit_.ast.Get<LabelAddress>(operand.value).label);
        return assembly_.goto_labels.push_back(unit_.labels[labels_.back()].name);
    }
  }

  static std::string_view RegisterName(std::string_view text) {
    return text.substr(text.starts_with('%') ? 1 : 0);
  }

  void AddClobber(std::string_view text) {
    if (text == "memory") {
      assembly_.clobbers_memory = true;
    } else if (text != "cc" && text != "flags" && text != "fpsr" && text != "dirflag") {
      assembly_.clobbers.push_back(Intern(RegisterName(text)));
    }
  }

  // The scalar type with the bits of `type`, or void if no register holds them.
  TypeId RegisterTypeFor(TypeId type) const {
    if (out_.ShapeOf(type) == Shape::kScalar) return type;
    const uint64_t size = out_.types.SizeOf(type);
    return IsLockFree(size) ? Types::IntegerOfSize(size, false) : kVoidType;
  }

  // None if the operand cannot be in a register. `register long x asm("r10")` names its own.
  NameId RegisterFor(const Constraint& constraint, NodeId value, TypeId held_as) const {
    const char letter =
        held_as == kVoidType ? 0 : constraint.RegisterLetter(out_.IrTypeOf(held_as));
    if (letter == 0) return {};
    if (unit_.ast.Is<Name>(value) && unit_.decls[unit_.DeclOf(value)].is_register) {
      if (const NameId label = unit_.AttributesOf(unit_.DeclOf(value)).asm_label) {
        return Intern("{" + std::string(RegisterName(unit_.strings[label])) + "}");
      }
    }
    return Intern({&letter, 1});
  }

  void AddOutput(const AsmOperand& operand) {
    const Constraint constraint(unit_.strings[operand.text]);
    const Place place = function_.LowerPlace(operand.value);
    const int index = assembly_.operands.size();
    const bool is_condition = !constraint.Condition().empty();
    const TypeId held_as = is_condition ? kBoolType : RegisterTypeFor(place.type.Unqualified());
    const NameId name =
        is_condition ? Intern("r") : RegisterFor(constraint, operand.value, held_as);
    has_outputs_ = true;
    if (!name) return AddMemory(operand, place);
    if (is_condition) {
      text_ += "\n\tset" + std::string(constraint.Condition()) + " %" + std::to_string(index);
    }
    outputs_.push_back({place, held_as, index, constraint.Has("+"), is_condition});
    assembly_.operands.push_back({.kind = Kind::kOutput,
                                  .type = out_.IrTypeOf(held_as),
                                  .name = operand.name,
                                  .constraint = name,
                                  .is_early_clobber = constraint.Has("&")});
  }

  void AddInput(const AsmOperand& operand) {
    const Constraint constraint(unit_.strings[operand.text]);
    const TypeId held_as = RegisterTypeFor(unit_.ValueTypeOf(operand.value));
    const int tied = constraint.TiedOutput(assembly_.operands, unit_.names);
    const NameId name = tied >= 0 ? assembly_.operands[tied].constraint
                                  : RegisterFor(constraint, operand.value, held_as);
    const bool is_constant = unit_.FoldedValueOf(operand.value) && constraint.AllowsImmediate();
    if (held_as == kVoidType ||
        (!name && !is_constant && (constraint.AllowsMemory() || !constraint.AllowsImmediate()))) {
      return AddMemory(operand, function_.LowerPlace(operand.value));
    }
    const ValueId value =
        Reinterpret(out_, function_.LowerUnconverted(operand.value), held_as).first;
    const auto known = out_.function().AsInteger(value);
    if (!name || (tied < 0 && known && constraint.Admits(*known))) {
      return AddValue({.kind = Kind::kImmediate, .name = operand.name}, value);
    }
    AddValue({.kind = Kind::kInput, .name = operand.name, .constraint = name, .tied_to = tied},
             value);
  }

  void AddMemory(const AsmOperand& operand, const Place& place) {
    const std::string_view text = unit_.strings[operand.text];
    if (!Constraint(text).AllowsMemory() || place.bit_width != 0) {
      throw Unsupported("the constraint '" + std::string(text) + "' for this operand");
    }
    const bool is_scalar = out_.ShapeOf(place.type) == Shape::kScalar;
    assembly_.operands.push_back(
        {Kind::kMemory, is_scalar ? out_.IrTypeOf(place.type) : IrType::kVoid, operand.name});
    inputs_.push_back(AddressOf(out_, place));
  }

  void AddValue(ssa::AsmOperand operand, ValueId value) {
    operand.type = out_.IrTypeOf(value);
    assembly_.operands.push_back(operand);
    inputs_.push_back(value);
  }

  void AddInitialValue(const Output& output) {
    AddValue({.kind = Kind::kInput,
              .constraint = assembly_.operands[output.operand].constraint,
              .tied_to = output.operand},
             Reinterpret(out_, Load(out_, output.place), output.held_as).first);
  }

  void Emit() {
    function_.Locate(node_);
    const auto payload = ssa::Payload::Of(out_.symbols.module.asms.Add(std::move(assembly_)));
    const Opcode opcode = labels_.empty() ? Opcode::kAsm : Opcode::kAsmGoto;
    const ValueId statement = out_.Insert(opcode, IrType::kVoid, inputs_, payload);
    if (labels_.empty()) return StoreOutputs(statement);

    const BlockId block = out_.block();
    const auto land = [&] {
      out_.MoveToEnd(out_.NewBlock());
      out_.function().AddEdge(block, out_.block());
      StoreOutputs(statement);
      return out_.block();
    };
    const BlockId fallthrough = land();
    for (const LabelId label : labels_) {
      land();
      function_.JumpTo(function_.TargetOf(label));
    }
    out_.MoveToEnd(fallthrough);
  }

  void StoreOutputs(ValueId statement) {
    Values results;
    for (const Output& output : outputs_) {
      const IrType type = out_.IrTypeOf(output.held_as);
      results.push_back({output.held_as, out_.Result(type, statement, results.size())});
    }
    for (size_t index = 0; const Output& output : outputs_) {
      const TypeId type = output.place.type.Unqualified();
      const Value result = results[index++];
      Store(out_, output.place,
            output.is_condition ? Convert(out_, result, type) : Reinterpret(out_, result, type));
    }
  }

  FunctionLowering& function_;
  const TranslationUnit& unit_;
  Emitter& out_;
  NodeId node_;
  ssa::InlineAsm assembly_;
  std::string text_;
  Scalars inputs_;
  std::vector<Output> outputs_;
  std::vector<LabelId> labels_;
  bool has_outputs_ = false;
};

void FunctionLowering::LowerAsm(NodeId node) { AsmLowering(*this, node).Run(); }

}  // namespace huecc::frontend::lower
