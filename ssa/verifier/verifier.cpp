#include "ssa/verifier/verifier.h"

#include <algorithm>
#include <bit>

#include "ssa/analysis/dominators.h"
#include "ssa/text/printer.h"
#include "ssa/verifier/typing.h"

namespace huecc::ssa {
namespace {

class FunctionVerifier {
 public:
  FunctionVerifier(const Module& module, const Function& function, Form form)
      : module_(module), function_(function), form_(form), position_(function.value_count()) {}

  // Each step relies on those before it.
  void Run() {
    CheckEdges();
    for (const BlockId block : function_.block_ids()) CheckBlock(block);
    if (form_ == Form::kPortable) CheckParameters();
    const DominatorTree dominators(function_);
    for (const BlockId block : dominators.preorder()) {
      for (const ValueId value : function_.instructions(block)) CheckDominance(dominators, value);
    }
  }

 private:
  [[noreturn]] void Fail(BlockId block, ValueId value, const std::string& reason) const {
    std::string place =
        "in " + SymbolText(module_, function_.symbol) + ", block b" + std::to_string(block.index());
    if (value) {
      const FunctionPrinter printer(module_, function_, {.renumber = false});
      place += ", at '" + printer.InstructionText(value) + "'";
    }
    const ValueId nearest = value ? value : function_[block].first;
    throw VerifyError(place, reason,
                      nearest ? function_.origin(nearest).location : function_.location);
  }
  void Require(bool holds, BlockId block, const char* reason) const {
    if (!holds) Fail(block, {}, reason);
  }
  void Require(bool holds, ValueId value, const char* reason) const {
    if (!holds) Fail(function_.block_of(value), value, reason);
  }

  // Both ends must list each edge, once.
  void CheckEdges() const {
    std::vector<std::pair<BlockId, BlockId>> outgoing;
    std::vector<std::pair<BlockId, BlockId>> incoming;
    for (const BlockId block : function_.block_ids()) {
      for (const BlockId to : function_.successors(block)) outgoing.emplace_back(block, to);
      for (const BlockId from : function_.predecessors(block)) incoming.emplace_back(from, block);
    }
    std::ranges::sort(outgoing);
    std::ranges::sort(incoming);
    if (const auto twice = std::ranges::adjacent_find(outgoing); twice != outgoing.end()) {
      Fail(twice->first, {}, "two edges lead to the same successor");
    }
    const auto [out, in] = std::ranges::mismatch(outgoing, incoming);
    if (out != outgoing.end() || in != incoming.end()) {
      Fail((out != outgoing.end() ? out : in)->first, {}, "successors and predecessors disagree");
    }
    Require(function_.predecessors(Function::entry()).empty(), Function::entry(),
            "the entry block can have no predecessors");
  }

  void CheckBlock(BlockId block) {
    if (function_[block].is_removed) {
      return Require(!function_[block].first && function_.predecessors(block).empty() &&
                         function_.successors(block).empty(),
                     block, "a removed block is still in use");
    }
    Require(!!function_[block].first, block, "a block is empty; it needs a terminator");
    uint32_t position = 0;
    for (const ValueId value : function_.instructions(block)) {
      Require(function_.block_of(value) == block, block, "an instruction names another block");
      position_[value] = position++;
      CheckOperandsExist(value);
      if (function_.Is(value, Opcode::kPhi)) CheckPhi(block, value);
      if (form_ == Form::kMachine) continue;
      if (const char* fault = FindTypingFault(module_, function_, value)) Fail(block, value, fault);
      CheckPlacement(block, value);
    }
  }

  void CheckOperandsExist(ValueId value) const {
    Require(function_.opcode(value) > Opcode::kRemoved, value, "this cannot stand in a block");
    for (const ValueId operand : function_.operands(value)) {
      if (!operand && form_ == Form::kMachine) continue;
      Require(operand && (function_.IsFloating(operand) || function_.block_of(operand)), value,
              "an operand has been removed, or is in no block");
    }
  }

  // Whether only instructions of the same opcode come before `value`, given that this held so far.
  bool OpensBlock(ValueId value) const {
    const ValueId previous = function_.previous(value);
    return !previous || function_.Is(previous, function_.opcode(value));
  }

  void CheckPhi(BlockId block, ValueId phi) const {
    Require(OpensBlock(phi), phi, "phis must come first in their block");
    Require(function_.operand_count(phi) == function_.predecessors(block).size(), phi,
            "a phi needs one operand for each predecessor");
  }

  void CheckPlacement(BlockId block, ValueId value) const {
    const bool is_last = !function_.next(value);
    Require(HasTrait(function_.opcode(value), kTerminator) == is_last, value,
            is_last ? "the block does not end in a terminator" : "a terminator must end its block");
    if (function_.Is(value, Opcode::kParameter)) {
      Require(block == Function::entry() && OpensBlock(value), value,
              "parameters must come first in the entry block");
    } else if (function_.Is(value, Opcode::kResult)) {
      Require(FollowsProducer(block, value), value, "a result must directly follow its producer");
    }
  }

  // The results of an asm goto open its successors.
  bool FollowsProducer(BlockId block, ValueId result) const {
    const ValueId producer = function_.operand(result, 0);
    const ValueId previous = function_.previous(result);
    if (!previous) {
      const auto predecessors = function_.predecessors(block);
      return predecessors.size() == 1 && function_.terminator(predecessors[0]) == producer;
    }
    return previous == producer ||
           (function_.Is(previous, Opcode::kResult) && function_.operand(previous, 0) == producer);
  }

  void CheckParameters() const {
    std::vector<bool> is_read(module_.signatures[function_.signature].parameters.size());
    for (const ValueId value : function_.instructions(Function::entry())) {
      if (!function_.Is(value, Opcode::kParameter)) break;
      const auto index = function_.payload<uint64_t>(value);
      Require(!is_read[index], value, "a parameter can be read only once");
      is_read[index] = true;
    }
  }

  // A phi uses its operand at the end of the predecessor that it comes from.
  void CheckDominance(const DominatorTree& dominators, ValueId user) const {
    const BlockId block = function_.block_of(user);
    const bool is_phi = function_.Is(user, Opcode::kPhi);
    const auto operands = function_.operands(user);
    for (size_t index = 0; index < operands.size(); ++index) {
      const ValueId operand = operands[index];
      if (!operand || function_.IsFloating(operand)) continue;
      const BlockId used_in = is_phi ? function_.predecessors(block)[index] : block;
      if (used_in != Function::entry() && !dominators.parent(used_in)) continue;
      const bool is_too_late =
          !is_phi && function_.block_of(operand) == block && position_[operand] >= position_[user];
      if (is_too_late || !dominators.Dominates(function_.block_of(operand), used_in)) {
        Fail(block, user, "the definition of an operand does not dominate this use");
      }
    }
  }

  const Module& module_;
  const Function& function_;
  Form form_;
  IdVector<ValueId, uint32_t> position_;  // within the block
};

const char* FindDataFault(const Module& module, const Data& data) {
  if (data.bytes.size() > data.size) return "the bytes exceed the size";
  uint64_t end = 0;
  for (const DataRelocation& relocation : data.relocations) {
    if (relocation.offset < end) return "relocations must be in order and must not overlap";
    end = relocation.offset + relocation.size;
    if (end > data.size) return "a relocation lies beyond the size";
    if (relocation.size > 8 || !std::has_single_bit(relocation.size)) {
      return "a relocation must have the size of an integer";
    }
    const SymbolKind kind = module.symbols[relocation.target].kind;
    if (kind == SymbolKind::kThreadLocal) return "a thread-local address is not a constant";
    if (relocation.base && (kind != SymbolKind::kLabel ||
                            module.symbols[relocation.base].kind != SymbolKind::kLabel)) {
      return "only labels can be subtracted";
    }
  }
  return nullptr;
}

const char* FindSymbolFault(const Module& module, const Symbol& symbol) {
  if (!!symbol.function + !!symbol.data + !!symbol.alias_of > 1) return "it has two definitions";
  if (symbol.is_ifunc && !symbol.alias_of) return "an ifunc needs its resolver as its alias";
  uint32_t steps = 0;
  for (SymbolId next = symbol.alias_of; next; next = module.symbols[next].alias_of) {
    if (++steps > module.symbols.size()) return "the aliases form a cycle";
  }
  return symbol.data ? FindDataFault(module, module.data[symbol.data]) : nullptr;
}

}  // namespace

void Verify(const Module& module, const Function& function, Form form) {
  FunctionVerifier(module, function, form).Run();
}

void Verify(const Module& module) {
  for (const SymbolId id : module.symbols.ids()) {
    if (const char* fault = FindSymbolFault(module, module.symbols[id])) {
      throw VerifyError("in " + SymbolText(module, id), fault, module.symbols[id].location);
    }
  }
  for (const FunctionId id : module.functions.ids()) {
    if (module.IsLive(id)) Verify(module, module.functions[id]);
  }
}

}  // namespace huecc::ssa
