// Parses the body of a function. Types and dominance are left to the verifier.
#include "ssa/text/parse_function.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <bit>

#include "ssa/lanes.h"

namespace huecc::ssa::text {
namespace {

using Kind = Token::Kind;

class BodyParser {
 public:
  BodyParser(Scanner& scanner, Module& module, Function& function)
      : scanner_(scanner), module_(module), function_(function) {}

  void Parse() {
    scanner_.Expect("{");
    scanner_.ExpectLineEnd();
    while (!AtBlock(scanner_) && scanner_.Accept("slot")) ParseSlot();
    DeclareBlocks(scanner_);
    if (!AtBlock(scanner_)) scanner_.FailExpecting("the name of a block, such as 'b0:'");
    while (!scanner_.Accept("}")) {
      AtBlock(scanner_) ? ParseBlockHeading() : ParseInstruction();
      scanner_.ExpectLineEnd();
    }
    for (const auto& [value, token] : first_mentions_) {
      if (!function_.block_of(value)) Fail(token, std::string(token.text) + " is never defined");
    }
    // Phis join their blocks' edges last, when the order of the predecessors is known.
    for (const PendingPhi& phi : phis_) FillPhi(phi);
  }

 private:
  struct PendingPhi {
    ValueId value;
    Token token;
    absl::flat_hash_map<BlockId, ValueId> incoming;
  };

  static bool AtBlock(const Scanner& scanner) {
    return scanner.At(Kind::kWord) && scanner.NextIs(":");
  }

  // "x" and "x.2" are versions of the source variable x. "7" is of none.
  NameId SourceName(std::string_view name) const {
    name = name.substr(0, name.find('.'));
    return name.empty() || IsDigit(name[0]) ? NameId() : module_.names.Intern(name);
  }

  // slot: "slot" $name "size" integer "align" integer
  void ParseSlot() {
    const Token token = scanner_.peek();
    const std::string name = scanner_.ExpectName(Kind::kSlot);
    Slot slot{.name = SourceName(name)};
    scanner_.Expect("size");
    slot.size = scanner_.ExpectInteger(0, kLargestSize);
    scanner_.Expect("align");
    slot.alignment = scanner_.ExpectAlignment();
    scanner_.ExpectLineEnd();
    if (!slots_.emplace(name, function_.slots.Add(slot)).second) FailRedefined(token);
  }

  [[noreturn]] static void FailRedefined(const Token& token) {
    Fail(token, std::string(token.text) + " is defined twice");
  }

  void DeclareBlocks(Scanner ahead) {
    for (; !ahead.At("}") && !ahead.At(Kind::kFileEnd); ahead.SkipLine()) {
      if (!AtBlock(ahead)) continue;
      const BlockId block = blocks_.empty() ? Function::entry() : function_.AddBlock();
      if (!blocks_.emplace(ahead.peek().text, block).second) FailRedefined(ahead.peek());
    }
  }

  BlockId ParseBlock() {
    const auto found = blocks_.find(std::string(scanner_.peek().text));
    if (found == blocks_.end()) scanner_.FailExpecting("a block of this function");
    scanner_.Take();
    return found->second;
  }

  // heading: name ":" ["label" symbol]
  void ParseBlockHeading() {
    block_ = ParseBlock();
    scanner_.Expect(":");
    if (scanner_.Accept("label")) function_.SetLabel(block_, ParseSymbol(scanner_, module_));
  }

  // A value gets its ID when it is first mentioned, and its contents when it is defined.
  ValueId ParseValue() {
    const Token token = scanner_.peek();
    const std::string name = scanner_.ExpectName(Kind::kValue);
    ValueId& value = values_[name];
    if (!value) {
      value = NewValue();
      function_.set_name(value, SourceName(name));
      first_mentions_.emplace_back(value, token);
    }
    return value;
  }

  ValueId NewValue() { return function_.Create(Opcode::kRemoved, Type::kVoid, {}); }

  // operand: %value | @symbol | $slot | [type] (number | "undef")
  ValueId ParseOperand(Type implied) {
    if (scanner_.At(Kind::kValue)) return ParseValue();
    if (scanner_.At(Kind::kSymbol)) return function_.AddressOf(ParseSymbol(scanner_, module_));
    if (scanner_.At(Kind::kSlot)) {
      const Token token = scanner_.peek();
      const auto found = slots_.find(scanner_.ExpectName(Kind::kSlot));
      if (found == slots_.end()) Fail(token, std::string(token.text) + " is not declared");
      return function_.AddressOf(found->second);
    }
    const Type type = scanner_.AcceptType().value_or(implied == Type::kVoid ? Type::kI64 : implied);
    if (scanner_.Accept("undef")) return function_.Undefined(type);
    return function_.Constant(type, scanner_.ExpectLiteral(type));
  }

  Opcode ParseOpcode() {
    const auto first = kOpcodes.begin() + static_cast<int>(Opcode::kParameter);
    const auto last = kOpcodes.begin() + static_cast<int>(Opcode::kSpill);
    const auto found = std::ranges::find(first, last, scanner_.peek().text, &OpcodeInfo::name);
    if (found == last) scanner_.FailExpecting("an operation");
    scanner_.Take();
    return static_cast<Opcode>(found - kOpcodes.begin());
  }

  // instruction: [%value "="] opcode [predicate] [type] operands {flag} [successors]
  void ParseInstruction() {
    const Token start = scanner_.peek();
    const ValueId value = scanner_.At(Kind::kValue) ? ParseValue() : NewValue();
    if (function_.block_of(value)) FailRedefined(start);
    if (start.kind == Kind::kValue) scanner_.Expect("=");
    instruction_ = {.opcode = ParseOpcode()};
    operands_.clear();
    switch (instruction_.opcode) {
      case Opcode::kPhi: ParsePhi(value, start); break;
      case Opcode::kCall: ParseCall(); break;
      case Opcode::kAsm:
      case Opcode::kAsmGoto: ParseAsm(start); break;
      case Opcode::kReturn: ParseReturn(); break;
      default: ParsePlainOperands();
    }
    while (AcceptFlag()) {
    }
    if (HasTrait(instruction_.opcode, kTerminator)) ParseSuccessors();
    function_[value] = instruction_;
    function_.SetOperands(value, operands_);
    function_.set_origin(value, {start.location});
    function_.Append(value, block_);
  }

  Predicate ParsePredicate() {
    Predicate predicate{};
    if (!scanner_.AcceptWord(kPredicateNames, predicate)) scanner_.FailExpecting("a predicate");
    return predicate;
  }

  // Returns the type that is written, which is not always that of the result.
  Type ParseUpToOperands() {
    const Opcode opcode = instruction_.opcode;
    if (InfoOf(opcode).payload == PayloadKind::kLanes) {
      Lanes lanes{};
      if (opcode == Opcode::kLanewise) lanes.opcode = ParseOpcode();
      if (lanes.opcode == Opcode::kCompare) lanes.predicate = ParsePredicate();
      lanes.type = scanner_.ExpectType();
      instruction_.payload = Payload::Of(lanes);
      return instruction_.type = Type::kV128;
    }
    if (opcode == Opcode::kCompare) instruction_.payload = Payload::Of(ParsePredicate());
    const Type written = HasWrittenType(opcode) ? scanner_.ExpectType() : Type::kVoid;
    instruction_.type = IsTest(opcode) ? Type::kI32 : opcode == Opcode::kStore ? Type{} : written;
    return written;
  }

  void ParsePlainOperands() {
    const Opcode opcode = instruction_.opcode;
    const OpcodeInfo& info = InfoOf(opcode);
    const Type written = ParseUpToOperands();
    for (int index = 0; index < info.arity; ++index) {
      if (index > 0) scanner_.Expect(",");
      operands_.push_back(ParseOperand(ImpliedType(opcode, written, index)));
      if (index == 0 && info.payload == PayloadKind::kAccess && scanner_.Accept("+")) {
        const int32_t offset = scanner_.ExpectInteger(INT32_MIN, INT32_MAX);
        instruction_.payload = Payload::Of(MemoryAccess{offset});
      }
    }
    if (info.payload == PayloadKind::kNumber) {
      if (info.arity > 0) scanner_.Expect(",");
      instruction_.payload = Payload::Of<uint64_t>(scanner_.ExpectInteger(0, INT64_MAX));
    } else if (info.payload == PayloadKind::kSymbol) {
      instruction_.payload = Payload::Of(ParseSymbol(scanner_, module_));
    }
  }

  static bool HasWrittenType(Opcode opcode) {
    switch (opcode) {
      case Opcode::kCopyMemory:
      case Opcode::kZeroMemory:
      case Opcode::kFence:
      case Opcode::kPrefetch:
      case Opcode::kRestoreStack:
      case Opcode::kVaStart: return false;
      default: return !HasTrait(opcode, kTerminator);
    }
  }

  bool AcceptFlag() {
    constexpr uint32_t kLargestAlignment = 128;
    Flags& flags = instruction_.flags;
    if (AtomicOrder order{}; scanner_.AcceptWord(kAtomicOrders, order)) {
      flags.order = order;
    } else if (scanner_.Accept("nowrap")) {
      flags.no_wrap = true;
    } else if (scanner_.Accept("volatile")) {
      flags.is_volatile = true;
    } else if (scanner_.Accept("align")) {
      const uint32_t alignment = std::min(scanner_.ExpectAlignment(), kLargestAlignment);
      flags.log_alignment = std::countr_zero(alignment);
    } else if (InfoOf(instruction_.opcode).payload == PayloadKind::kAccess &&
               scanner_.Accept("tag")) {
      auto access = instruction_.payload.As<MemoryAccess>();
      access.tag.type = scanner_.ExpectInteger(0, UINT16_MAX);
      if (scanner_.Accept("member")) access.tag.member = scanner_.ExpectInteger(0, UINT16_MAX);
      instruction_.payload = Payload::Of(access);
    } else {
      return false;
    }
    return true;
  }

  // phi: type "[" block ":" operand "]" {"," ...}
  void ParsePhi(ValueId value, const Token& start) {
    instruction_.type = scanner_.ExpectType();
    PendingPhi& phi = phis_.emplace_back(PendingPhi{value, start});
    do {
      scanner_.Expect("[");
      const Token token = scanner_.peek();
      const BlockId block = ParseBlock();
      scanner_.Expect(":");
      if (!phi.incoming.emplace(block, ParseOperand(instruction_.type)).second) {
        Fail(token, "the phi lists this block twice");
      }
      scanner_.Expect("]");
    } while (scanner_.Accept(","));
  }

  void FillPhi(const PendingPhi& phi) {
    operands_.clear();
    const auto predecessors = function_.predecessors(function_.block_of(phi.value));
    for (const BlockId predecessor : predecessors) {
      const auto found = phi.incoming.find(predecessor);
      if (found != phi.incoming.end()) operands_.push_back(found->second);
    }
    if (operands_.size() != predecessors.size() || operands_.size() != phi.incoming.size()) {
      Fail(phi.token, "a phi must list exactly the predecessors of its block");
    }
    function_.SetOperands(phi.value, operands_);
  }

  // call: operand signature ["varargs"] ["usually" id], with an operand after each parameter
  void ParseCall() {
    operands_.push_back(ParseOperand(kAddressType));
    const Signature signature = ParseSignature(scanner_, [&](const Parameter& parameter, size_t) {
      operands_.push_back(ParseOperand(parameter.type));
    });
    instruction_.type = signature.results.empty() ? Type::kVoid : signature.results[0];
    CallSite site{module_.Intern(signature), scanner_.Accept("varargs")};
    if (scanner_.Accept("usually")) site.usual_callee = scanner_.ExpectInteger(1, INT32_MAX);
    instruction_.payload = Payload::Of(site);
  }

  void ParseReturn() {
    for (const Type type : module_.signatures[function_.signature].results) {
      if (!operands_.empty()) scanner_.Expect(",");
      operands_.push_back(ParseOperand(type));
    }
  }

  NameId ParseString() { return module_.names.Intern(scanner_.ExpectString()); }

  // asm: string "(" [asm-operand {"," asm-operand}] ")" ["written" n] {flag} [clobbers] [labels]
  void ParseAsm(const Token& start) {
    InlineAsm assembly{.text = ParseString(), .location = start.location};
    scanner_.Expect("(");
    while (!scanner_.Accept(")")) {
      if (!assembly.operands.empty()) scanner_.Expect(",");
      assembly.operands.push_back(ParseAsmOperand());
    }
    const size_t count = assembly.operands.size();
    assembly.written_operand_count =
        scanner_.Accept("written") ? scanner_.ExpectInteger(0, count) : count;
    while (scanner_.AcceptFlag(kAsmFlags, assembly)) {
    }
    if (scanner_.Accept("clobbers")) assembly.clobbers = ParseStringList();
    if (scanner_.Accept("labels")) assembly.goto_labels = ParseStringList();
    instruction_.payload = Payload::Of(module_.asms.Add(std::move(assembly)));
  }

  // asm-operand: kind type [constraint] ["named" string] ["tied" n] ["early"] ["=" operand]
  AsmOperand ParseAsmOperand() {
    AsmOperand operand;
    if (!scanner_.AcceptWord(kAsmOperandKinds, operand.kind)) {
      scanner_.FailExpecting("'out', 'in', 'mem' or 'imm'");
    }
    if (!scanner_.Accept("void")) operand.type = scanner_.ExpectType();
    if (scanner_.At(Kind::kString)) operand.constraint = ParseString();
    if (scanner_.Accept("named")) operand.name = ParseString();
    if (scanner_.Accept("tied")) operand.tied_to = scanner_.ExpectInteger(0, INT32_MAX);
    operand.is_early_clobber = scanner_.Accept("early");
    if (operand.kind != AsmOperand::Kind::kOutput) {
      scanner_.Expect("=");
      operands_.push_back(ParseOperand(operand.type));
    }
    return operand;
  }

  std::vector<NameId> ParseStringList() {
    std::vector<NameId> names;
    scanner_.Expect("(");
    do {
      names.push_back(ParseString());
    } while (scanner_.Accept(","));
    scanner_.Expect(")");
    return names;
  }

  void ParseSuccessors() {
    if (instruction_.opcode == Opcode::kJump) return ParseSuccessor();
    if (instruction_.opcode == Opcode::kSwitch) return ParseCases();
    while (scanner_.Accept(",")) ParseSuccessor();
    if (instruction_.opcode != Opcode::kBranch) return;
    const float taken = ParseOdds();
    instruction_.payload =
        Payload::Of(BranchOdds{taken, taken >= 0 && scanner_.Accept("measured")});
  }

  // Negative if none are given.
  float ParseOdds() {
    if (!scanner_.Accept("odds")) return -1;
    return std::bit_cast<float>(static_cast<uint32_t>(scanner_.ExpectLiteral(Type::kF32)));
  }

  void ParseSuccessor() {
    const Token token = scanner_.peek();
    const BlockId successor = ParseBlock();
    if (function_.HasEdge(block_, successor)) Fail(token, "the successors must all differ");
    function_.AddEdge(block_, successor);
  }

  // cases: "," default {"," "[" low ["to" high] ":" block [odds] "]"}
  void ParseCases() {
    scanner_.Expect(",");
    ParseSuccessor();
    absl::flat_hash_map<BlockId, uint32_t> indices{{function_.successors(block_).back(), 0}};
    std::vector<SwitchCase> cases;
    while (scanner_.Accept(",")) {
      scanner_.Expect("[");
      const int64_t low = scanner_.ExpectInteger(INT64_MIN, INT64_MAX);
      const int64_t high = scanner_.Accept("to") ? scanner_.ExpectInteger(low, INT64_MAX) : low;
      scanner_.Expect(":");
      const BlockId target = ParseBlock();
      const auto [entry, is_new] = indices.emplace(target, indices.size());
      if (is_new && !function_.HasEdge(block_, target)) function_.AddEdge(block_, target);
      cases.push_back({low, high, entry->second, ParseOdds()});
      scanner_.Expect("]");
    }
    std::ranges::sort(cases, {}, &SwitchCase::low);
    instruction_.payload = Payload::Of(function_.AddCases(cases));
  }

  Scanner& scanner_;
  Module& module_;
  Function& function_;
  absl::flat_hash_map<std::string, ValueId> values_;
  absl::flat_hash_map<std::string, SlotId> slots_;
  absl::flat_hash_map<std::string, BlockId> blocks_;
  std::vector<std::pair<ValueId, Token>> first_mentions_;
  std::vector<PendingPhi> phis_;
  BlockId block_;
  // The instruction being read.
  Instruction instruction_{};
  std::vector<ValueId> operands_;
};

}  // namespace

void ParseBody(Scanner& scanner, Module& module, Function& function) {
  BodyParser(scanner, module, function).Parse();
}

}  // namespace huecc::ssa::text
