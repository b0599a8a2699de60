// Prints a function. It copes with broken ones too, since the verifier quotes from them.
#include <absl/container/flat_hash_map.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <algorithm>
#include <utility>

#include "ssa/analysis/order.h"
#include "ssa/lanes.h"
#include "ssa/text/printer.h"
#include "ssa/text/spelling.h"
#include "ssa/text/syntax.h"

namespace huecc::ssa {
namespace {

using Texts = std::vector<std::string>;
using text::AppendWord;

std::string Join(const Texts& items) { return absl::StrJoin(items, ", "); }

// Hands out %0, %1, ... to the nameless, and %x, %x.1, ... to the versions of a variable.
class Namer {
 public:
  Namer(const Interner& names, char sigil, bool renumber)
      : names_(names), sigil_(sigil), renumber_(renumber) {}

  std::string Next(NameId name, uint32_t id) {
    const uint32_t number = renumber_ ? counts_[name]++ : id;
    if (!name) return sigil_ + std::to_string(number);
    const std::string suffix = renumber_ && number == 0 ? "" : absl::StrCat(".", number);
    return text::NameText(sigil_, std::string(names_[name]) + suffix);
  }

 private:
  const Interner& names_;
  char sigil_;
  bool renumber_;
  absl::flat_hash_map<NameId, uint32_t> counts_;
};

std::string ParameterText(const Parameter& parameter) {
  if (!parameter.is_block()) return std::string(NameOf(parameter.type));
  return absl::StrCat("block ", parameter.block_size, " align ", parameter.block_alignment);
}

// `items` stand for the parameters.
std::string SignatureText(const Signature& signature, Texts items) {
  if (signature.is_variadic) {
    items.insert(items.begin() + std::min<size_t>(signature.fixed_count, items.size()), "...");
  }
  Texts results;
  for (const Type type : signature.results) results.emplace_back(NameOf(type));
  return "(" + Join(items) + ")" + (results.empty() ? "" : " -> " + Join(results));
}

std::string FlagsText(Flags flags) {
  std::string text;
  if (flags.no_wrap) text += " nowrap";
  if (flags.is_volatile) text += " volatile";
  if (flags.order != AtomicOrder::kNone) {
    AppendWord(text, text::kAtomicOrders[static_cast<int>(flags.order)]);
  }
  if (flags.log_alignment != 0) absl::StrAppend(&text, " align ", 1 << flags.log_alignment);
  return text;
}

Type WrittenType(const Function& function, ValueId value) {
  if (InfoOf(function.opcode(value)).payload == PayloadKind::kLanes) {
    return function.payload<Lanes>(value).type;
  }
  const bool is_store = function.Is(value, Opcode::kStore);
  if ((is_store || text::IsTest(function.opcode(value))) && function.operand_count(value) == 2) {
    return function.type(function.operand(value, is_store ? 1 : 0));
  }
  return function.Is(value, Opcode::kCall) ? Type::kVoid : function.type(value);
}

std::string QuotedList(const Module& module, const char* word, std::span<const NameId> names) {
  Texts items;
  for (const NameId name : names) items.push_back(text::Quoted(module.names[name]));
  return items.empty() ? "" : absl::StrCat(" ", word, "(", Join(items), ")");
}

std::string AsmOperandText(const Module& module, const AsmOperand& operand) {
  std::string text(text::kAsmOperandKinds[static_cast<int>(operand.kind)]);
  AppendWord(text, NameOf(operand.type));
  if (operand.constraint) AppendWord(text, text::Quoted(module.names[operand.constraint]));
  if (operand.name) text += " named " + text::Quoted(module.names[operand.name]);
  if (operand.tied_to >= 0) absl::StrAppend(&text, " tied ", operand.tied_to);
  if (operand.is_early_clobber) text += " early";
  return text;
}

}  // namespace

FunctionPrinter::FunctionPrinter(const Module& module, const Function& function,
                                 PrintOptions options)
    : module_(module),
      function_(function),
      options_(std::move(options)),
      block_numbers_(function.block_count()),
      value_names_(function.value_count()),
      slot_names_(function.slots.size()) {
  ChooseBlockOrder();
  ChooseNames();
}

void FunctionPrinter::ChooseBlockOrder() {
  for (const BlockId block : function_.block_ids()) {
    block_numbers_[block] = block.index();
    if (!function_[block].is_removed) blocks_.push_back(block);
  }
  if (!options_.renumber) return;
  const BlockOrder order(function_);
  std::ranges::stable_sort(blocks_, {}, [&](BlockId block) { return order.position(block); });
  for (uint32_t number = 0; number < blocks_.size(); ++number) {
    block_numbers_[blocks_[number]] = number;
  }
}

void FunctionPrinter::ChooseNames() {
  IdVector<ValueId, uint8_t> is_used(function_.value_count());
  // A target's instructions may refer to slots in ways that only it knows.
  IdVector<SlotId, uint8_t> is_shown(function_.slots.size(), !!options_.target_instruction);
  for (const BlockId block : blocks_) {
    for (const ValueId value : function_.instructions(block)) {
      for (const ValueId operand : function_.operands(value)) {
        if (!operand) continue;
        is_used[operand] = true;
        if (function_.Is(operand, Opcode::kSlot) || function_.Is(operand, Opcode::kHome))
          is_shown[function_.payload<SlotId>(operand)] = 1;
      }
    }
  }
  Namer values(module_.names, '%', options_.renumber);
  for (const BlockId block : blocks_) {
    for (const ValueId value : function_.instructions(block)) {
      if (function_.type(value) == Type::kVoid && !is_used[value]) continue;
      value_names_[value] = values.Next(function_.name(value), value.index());
    }
  }
  Namer slots(module_.names, '$', options_.renumber);
  for (const SlotId slot : function_.slots.ids()) {
    if (is_shown[slot]) slot_names_[slot] = slots.Next(function_.slots[slot].name, slot.index());
  }
}

std::string FunctionPrinter::Name(BlockId block) const {
  return absl::StrCat("b", block_numbers_[block]);
}

std::string FunctionPrinter::Name(SlotId slot) const {
  return slot_names_[slot].empty() ? absl::StrCat("$", slot.index()) : slot_names_[slot];
}

std::string FunctionPrinter::Operand(ValueId value, Type implied) const {
  if (!value) return "none";
  const Type type = function_.type(value);
  const std::string prefix = type == implied ? "" : std::string(NameOf(type)) + ' ';
  switch (function_.opcode(value)) {
    case Opcode::kConstant: return prefix + text::LiteralText(function_, value);
    case Opcode::kUndefined: return prefix + "undef";
    case Opcode::kGlobal: return SymbolText(module_, function_.payload<SymbolId>(value));
    case Opcode::kSlot: return Name(function_.payload<SlotId>(value));
    case Opcode::kHome: return "[" + Name(function_.payload<SlotId>(value)) + "]";
    default:
      return value_names_[value].empty() ? absl::StrCat("%gone.", value.index())
                                         : value_names_[value];
  }
}

std::string FunctionPrinter::Print() const {
  std::string text = Heading() + " {\n";
  for (const SlotId id : function_.slots.ids()) {
    if (slot_names_[id].empty()) continue;
    const Slot& slot = function_.slots[id];
    absl::StrAppend(&text, "  slot ", Name(id), " size ", slot.size, " align ", slot.alignment,
                    "\n");
  }
  for (const BlockId block : blocks_) text += BlockText(block);
  return text + "}\n";
}

std::string FunctionPrinter::Heading() const {
  const Signature& signature = module_.signatures[function_.signature];
  Texts items;
  for (const Parameter& parameter : signature.parameters) {
    const bool is_restrict = items.size() < 64 && function_.restrict_parameters >> items.size() & 1;
    items.push_back(ParameterText(parameter) + (is_restrict ? " restrict" : ""));
  }
  return "function " + SymbolText(module_, function_.symbol) + SignatureText(signature, items) +
         text::AttributesText(module_, function_.symbol) +
         (function_.calls_returns_twice ? " calls_setjmp" : "");
}

std::string FunctionPrinter::BlockText(BlockId block) const {
  constexpr size_t kNoteColumn = 48;
  std::string text = Name(block) + ':';
  if (function_[block].label) text += " label " + SymbolText(module_, function_[block].label);
  text += '\n';
  for (const ValueId value : function_.instructions(block)) {
    std::string line = "  " + InstructionText(value);
    if (const std::string note = Note(value); !note.empty()) {
      line.resize(std::max(line.size(), kNoteColumn), ' ');
      line += " ; " + note;
    }
    text += line + '\n';
  }
  return text;
}

std::string FunctionPrinter::InstructionText(ValueId value) const {
  std::string text = value_names_[value].empty() ? "" : value_names_[value] + " = ";
  if (options_.target_instruction && function_.Is(value, Opcode::kResult)) {
    // In machine IR it is a parameter or a result that arrives in a fixed register.
    text.append("receive ").append(NameOf(function_.type(value)));
  } else if (!IsTargetOpcode(function_.opcode(value))) {
    text += OperationText(value);
  } else if (options_.target_instruction) {
    text += options_.target_instruction(*this, value);
  } else {
    absl::StrAppend(&text, "target.", static_cast<int>(function_.opcode(value)));
    for (const ValueId operand : function_.operands(value)) AppendWord(text, Operand(operand));
  }
  return text + Successors(value);
}

std::string FunctionPrinter::OperationText(ValueId value) const {
  const Instruction& instruction = function_[value];
  const OpcodeInfo& info = InfoOf(instruction.opcode);
  const Type written = WrittenType(function_, value);
  std::string text(info.name);
  if (info.payload == PayloadKind::kPredicate) {
    AppendWord(text, kPredicateNames[static_cast<int>(function_.payload<Predicate>(value))]);
  }
  if (instruction.opcode == Opcode::kLanewise) {
    const auto [type, opcode, predicate] = function_.payload<Lanes>(value);
    AppendWord(text, InfoOf(opcode).name);
    if (opcode == Opcode::kCompare)
      AppendWord(text, kPredicateNames[std::to_underlying(predicate)]);
  }
  if (written != Type::kVoid) AppendWord(text, NameOf(written));
  AppendWord(text, instruction.opcode == Opcode::kPhi   ? PhiOperands(value)
                   : info.payload == PayloadKind::kCall ? CallOperands(value)
                   : info.payload == PayloadKind::kAsm  ? AsmOperands(value)
                                                        : PlainOperands(value, written));
  text += FlagsText(instruction.flags);
  if (info.payload == PayloadKind::kAccess) {
    const AliasTag tag = function_.payload<MemoryAccess>(value).tag;
    if (tag != AliasTag{}) absl::StrAppend(&text, " tag ", tag.type);
    if (tag.member != 0) absl::StrAppend(&text, " member ", tag.member);
  }
  return text;
}

std::string FunctionPrinter::PlainOperands(ValueId value, Type written) const {
  const Opcode opcode = function_.opcode(value);
  const std::vector<Type>& results = module_.signatures[function_.signature].results;
  Texts items;
  for (const ValueId operand : function_.operands(value)) {
    const size_t index = items.size();
    const bool is_result = opcode == Opcode::kReturn && index < results.size();
    items.push_back(
        Operand(operand, is_result ? results[index] : text::ImpliedType(opcode, written, index)));
  }
  const PayloadKind payload = InfoOf(opcode).payload;
  if (payload == PayloadKind::kNumber) {
    items.push_back(std::to_string(function_.payload<uint64_t>(value)));
  } else if (payload == PayloadKind::kSymbol) {
    items.push_back(SymbolText(module_, function_.payload<SymbolId>(value)));
  } else if (payload == PayloadKind::kAccess && !items.empty()) {
    const int32_t offset = function_.payload<MemoryAccess>(value).offset;
    if (offset != 0) absl::StrAppend(&items[0], " + ", offset);
  }
  return Join(items);
}

std::string FunctionPrinter::PhiOperands(ValueId phi) const {
  const auto predecessors = function_.predecessors(function_.block_of(phi));
  const auto operands = function_.operands(phi);
  std::vector<std::pair<uint32_t, ValueId>> entries;
  for (size_t index = 0; index < std::min(predecessors.size(), operands.size()); ++index) {
    entries.emplace_back(block_numbers_[predecessors[index]], operands[index]);
  }
  std::ranges::sort(entries);
  Texts items;
  for (const auto& [number, operand] : entries) {
    items.push_back(absl::StrCat("[b", number, ": ", Operand(operand, function_.type(phi)), "]"));
  }
  return Join(items);
}

std::string FunctionPrinter::CallOperands(ValueId call) const {
  const auto site = function_.payload<CallSite>(call);
  const Signature& signature = module_.signatures[site.signature];
  const auto operands = function_.operands(call);
  Texts items;
  for (size_t index = 0; index + 1 < operands.size(); ++index) {
    const bool is_expected = index < signature.parameters.size();
    const Parameter parameter = is_expected ? signature.parameters[index] : Parameter{};
    items.push_back(ParameterText(parameter) + ' ' + Operand(operands[index + 1], parameter.type));
  }
  return Operand(operands.empty() ? ValueId() : operands[0], kAddressType) +
         SignatureText(signature, items) + (site.passes_varargs ? " varargs" : "") +
         (site.usual_callee ? absl::StrCat(" usually ", +site.usual_callee) : "");
}

std::string FunctionPrinter::AsmOperands(ValueId statement) const {
  const InlineAsm& assembly = module_.asms[function_.payload<AsmId>(statement)];
  const auto inputs = function_.operands(statement);
  Texts items;
  size_t next_input = 0;
  for (const AsmOperand& operand : assembly.operands) {
    items.push_back(AsmOperandText(module_, operand));
    if (operand.kind != AsmOperand::Kind::kOutput && next_input < inputs.size()) {
      items.back() += " = " + Operand(inputs[next_input++], operand.type);
    }
  }
  std::string text = text::Quoted(module_.names[assembly.text]) + " (" + Join(items) + ")";
  if (assembly.written_operand_count != assembly.operands.size()) {
    absl::StrAppend(&text, " written ", assembly.written_operand_count);
  }
  for (const auto& [word, member] : text::kAsmFlags) {
    if (assembly.*member) AppendWord(text, word);
  }
  return text + QuotedList(module_, "clobbers", assembly.clobbers) +
         QuotedList(module_, "labels", assembly.goto_labels);
}

std::string FunctionPrinter::Successors(ValueId terminator) const {
  const BlockId block = function_.block_of(terminator);
  if (!block || function_.next(terminator) || function_.successors(block).empty()) return "";
  const auto successors = function_.successors(block);
  Texts items;
  if (function_.Is(terminator, Opcode::kSwitch)) {
    items.push_back(Name(successors[0]));
    for (const auto [low, high, successor, chance] : function_.cases(terminator)) {
      items.push_back(
          absl::StrCat("[", low, low == high ? "" : absl::StrCat(" to ", high), ": ",
                       successor < successors.size() ? Name(successors[successor]) : "?",
                       chance < 0 ? "" : absl::StrCat(" odds ", chance), "]"));
    }
  } else {
    for (const BlockId successor : successors) items.push_back(Name(successor));
  }
  if (function_.Is(terminator, Opcode::kBranch)) {
    const auto odds = function_.payload<BranchOdds>(terminator);
    if (odds.is_known())
      absl::StrAppend(&items.back(), " odds ", odds.taken, odds.is_measured ? " measured" : "");
  }
  const bool has_operands =
      function_.operand_count(terminator) != 0 || function_.Is(terminator, Opcode::kAsmGoto);
  return (has_operands ? ", " : " ") + Join(items);
}

std::string PrintFunction(const Module& module, const Function& function,
                          const PrintOptions& options) {
  return FunctionPrinter(module, function, options).Print();
}

}  // namespace huecc::ssa
