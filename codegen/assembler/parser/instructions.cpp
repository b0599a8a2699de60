#include "codegen/assembler/parser/instructions.h"

#include <absl/container/inlined_vector.h>
#include <absl/strings/ascii.h>

#include <algorithm>
#include <optional>

#include "codegen/assembler/forms.h"
#include "codegen/assembler/parser/operands.h"
#include "codegen/assembler/syntax.h"

namespace huecc::codegen {
namespace {

using enum Mnemonic;
using Operands = absl::InlinedVector<ParsedOperand, 4>;

struct Spelling {
  std::string_view name;
  Mnemonic mnemonic;
};

constexpr Spelling kAliases[] = {
    {"sal", kShl},       {"cbw", kCbtw},        {"cwde", kCwtl},    {"cdqe", kCltq},
    {"cwd", kCwtd},      {"cdq", kCltd},        {"cqo", kCqto},     {"pushf", kPushfq},
    {"popf", kPopfq},    {"wait", kFwait},      {"movd", kMovq},    {"movsd", kMovs32},
    {"cmpsd", kCmps32},  {"movzx", kMovzb},     {"movzx", kMovzw},  {"movsx", kMovsb},
    {"movsx", kMovsw},   {"movsx", kMovsl},     {"movsxd", kMovsl}, {"ud2a", kUd2},
    {"fcompi", kFcomip}, {"fucompi", kFucomip},
};

// All spellings, sorted. Equal ones keep the order above.
constexpr auto kSpellings = [] {
  struct Ranked {
    Spelling spelling;
    size_t rank;
  };
  std::array<Ranked, std::size(kMnemonics) + std::size(kAliases)> all{};
  size_t count = 0;
  for (; count < std::size(kMnemonics); ++count)
    all[count] = {{kMnemonics[count].name, static_cast<Mnemonic>(count)}, count};
  for (const Spelling& alias : kAliases) all[count] = {alias, count}, ++count;
  std::ranges::sort(all, {},
                    [](const Ranked& item) { return std::pair(item.spelling.name, item.rank); });
  std::array<Spelling, all.size()> sorted{};
  std::ranges::transform(all, sorted.begin(), &Ranked::spelling);
  return sorted;
}();

constexpr std::pair<std::string_view, std::string_view> kConditionAliases[] = {
    {"c", "b"},   {"nae", "b"}, {"nc", "ae"}, {"nb", "ae"}, {"z", "e"},
    {"nz", "ne"}, {"na", "be"}, {"nbe", "a"}, {"pe", "p"},  {"po", "np"},
    {"nge", "l"}, {"nl", "ge"}, {"ng", "le"}, {"nle", "g"}};

// cmpltsd is cmpsd with the index of "lt" as its immediate.
constexpr std::string_view kPredicates[] = {"eq", "lt", "le", "unord", "neq", "nlt", "nle", "ord"};

constexpr std::pair<std::string_view, uint8_t> kPrefixes[] = {
    {"lock", 0xf0},   {"rep", 0xf3},    {"repe", 0xf3},  {"repz", 0xf3},     {"repne", 0xf2},
    {"repnz", 0xf2},  {"bnd", 0xf2},    {"rex64", 0x48}, {"notrack", 0x3e},  {"xacquire", 0xf2},
    {"data16", 0x66}, {"addr32", 0x67}, {"cs", 0x2e},    {"xrelease", 0xf3}, {"ds", 0x3e},
    {"fs", 0x64},     {"gs", 0x65}};

std::optional<Condition> FindCondition(std::string_view name) {
  for (const auto& [alias, usual] : kConditionAliases)
    if (name == alias) name = usual;
  const auto* found = std::ranges::find(kConditionNames, name);
  if (found == std::end(kConditionNames)) return std::nullopt;
  return static_cast<Condition>(found - kConditionNames);
}

// Instructions without operands yet. Their size is 0 if the spelling does not give it.
using Readings = absl::InlinedVector<Instruction, 4>;

void AddReading(Readings& readings, Mnemonic mnemonic, Condition condition,
                std::string_view suffix) {
  const Form& form = FormOf(mnemonic);
  const auto found = std::ranges::find(form.suffixes, suffix, &Suffix::letters);
  const bool is_redundant = mnemonic == kSet
                                ? suffix == "b"
                                : suffix == "q" && (mnemonic == kJmp || mnemonic == kCall ||
                                                    mnemonic == kRet || mnemonic == kLeave);
  if (suffix.empty() || is_redundant) {
    readings.push_back({mnemonic, 0, {}, condition});
  } else if (found != form.suffixes.end()) {
    readings.push_back({mnemonic, found->size, {}, condition});
  }
}

Readings FindReadings(std::string_view word) {
  Readings readings;
  for (size_t suffix_length = 0; suffix_length <= 2 && suffix_length < word.size();
       ++suffix_length) {
    const std::string_view stem = word.substr(0, word.size() - suffix_length);
    const std::string_view suffix = word.substr(stem.size());
    for (const Spelling& spelling : std::ranges::equal_range(kSpellings, stem, {}, &Spelling::name))
      if (!HasCondition(spelling.mnemonic)) AddReading(readings, spelling.mnemonic, {}, suffix);
    for (const Mnemonic mnemonic : {kJcc, kSet, kCmov}) {
      if (!stem.starts_with(NameOf(mnemonic))) continue;
      if (const auto condition = FindCondition(stem.substr(NameOf(mnemonic).size())))
        AddReading(readings, mnemonic, *condition, suffix);
    }
  }
  return readings;
}

bool IsBareExpression(const ParsedOperand& parsed) {
  const Operand& operand = parsed.operand;
  return operand.is_memory() && !parsed.is_starred && operand.reg == Register::kNone &&
         operand.index == Register::kNone && operand.segment == Segment::kNone;
}

unsigned KindOf(const Operand& operand) {
  if (operand.is_memory()) return OperandRule::kMemory;
  if (operand.is_target()) return OperandRule::kTarget;
  if (operand.is_immediate()) return OperandRule::kImmediate | OperandRule::kImmediate8;
  if (IsXmm(operand.reg)) return OperandRule::kXmm;
  if (IsX87(operand.reg)) return OperandRule::kX87;
  return operand.reg == Register::kRip ? 0 : OperandRule::kGeneral;
}

bool TakeOperand(Instruction& instruction, unsigned index, const ParsedOperand& parsed) {
  const OperandRule rule = FormOf(instruction.mnemonic).operands[index];
  const bool is_branch = rule.accepts & OperandRule::kTarget;
  Operand& operand = instruction.operands[index] = parsed.operand;
  if (is_branch && IsBareExpression(parsed)) operand = Operand::Target(operand.value);
  if (!(rule.accepts & KindOf(operand)) || (parsed.is_starred && !is_branch)) return false;
  if (parsed.width == 0) return true;
  if (rule.width == OperandRule::kInstructionSize) {
    if (instruction.size == 0) instruction.size = parsed.width;
    return instruction.size == parsed.width;
  }
  // Where 32 bits are zero-extended or partly ignored anyway, the 64-bit name will do.
  const bool allows_wider =
      rule.width == 4 && instruction.mnemonic != kMovd && instruction.mnemonic != kMovsl;
  return parsed.width == rule.width || (allows_wider && parsed.width == 8);
}

// Where nothing tells the size, it is the one that GNU as assumes.
bool SettleSize(Instruction& instruction) {
  const Form& form = FormOf(instruction.mnemonic);
  if (!form.is_sized()) return true;
  const auto has_size = [&](unsigned size) {
    return std::ranges::contains(form.suffixes, size, &Suffix::size);
  };
  if (instruction.size == 0)
    instruction.size = has_size(4) && &form != &forms::kX87Integer ? 4 : form.suffixes[0].size;
  return has_size(instruction.size);
}

bool TakeOperands(Instruction& instruction, const Operands& operands) {
  if (operands.size() < FormOf(instruction.mnemonic).required_operands) return false;
  unsigned memory_count = 0;
  for (unsigned i = 0; i < operands.size(); ++i) {
    if (!TakeOperand(instruction, i, operands[i])) return false;
    memory_count += instruction.operands[i].is_memory();
  }
  if (instruction.mnemonic == kMovq && !IsXmm(operands[0].operand.reg) &&
      !IsXmm(operands[1].operand.reg))
    return false;
  instruction.mnemonic = SwapReversedX87(instruction);
  return memory_count <= 1 && SettleSize(instruction);
}

// Destination first.
Operands ParseOperands(Scanner& in, Expressions& expressions) {
  Operands operands;
  if (in.AtEnd()) return operands;
  do {
    if (operands.size() == 3) Refuse("too many operands");
    operands.insert(operands.begin(), ParseOperand(in, expressions));
  } while (in.Accept(","));
  in.ExpectEnd();
  return operands;
}

// Turns "cmpltsd" into "cmpsd", and returns the predicate's number.
std::optional<int64_t> TakePredicate(std::string& word) {
  if (!word.starts_with("cmp") || word.size() < 7) return std::nullopt;
  const auto* found =
      std::ranges::find(kPredicates, std::string_view(word).substr(3, word.size() - 5));
  if (found == std::end(kPredicates)) return std::nullopt;
  word.erase(3, found->size());
  return found - kPredicates;
}

}  // namespace

void AssembleInstruction(std::string_view word, Scanner& in, Expressions& expressions,
                         BinaryStream& out) {
  std::string name = absl::AsciiStrToLower(std::string(word));
  for (;;) {
    const auto* prefix =
        std::ranges::find_if(kPrefixes, [&](const auto& row) { return row.first == name; });
    if (prefix == std::end(kPrefixes)) break;
    out.Value(1, prefix->second);
    if (in.AtEnd()) return;
    name = absl::AsciiStrToLower(in.Name());
  }

  const std::optional<int64_t> predicate = TakePredicate(name);
  Readings readings = FindReadings(name);
  if (readings.empty() && name.starts_with('v'))
    Refuse("AVX instructions, such as '", name, "', are not supported");
  if (readings.empty()) Refuse("unknown instruction '", name, "'");

  Operands operands = ParseOperands(in, expressions);
  if (predicate && operands.size() < 3) operands.push_back({Operand::Immediate(*predicate)});
  if (readings[0].mnemonic == kImul && operands.size() == 2 && operands[1].operand.is_immediate())
    operands.insert(operands.begin(), ParsedOperand(operands[0]));
  for (Instruction& instruction : readings)
    if (TakeOperands(instruction, operands)) return out.Emit(instruction);
  Refuse("invalid operands for '", name, "'");
}

}  // namespace huecc::codegen
