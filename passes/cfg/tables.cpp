// cfg.tables: a switch that only picks constants reads them from a table instead. It is a module
// step because it defines new data.
//   switch (k) { case 0: x = 7; case 1: x = 2; ... }  =>  if (k <u n) x = table[k]
#include "passes/edit/edges.h"
#include "passes/steps.h"

namespace huecc::passes {
namespace {

constexpr size_t kMinTargets = 4;  // with fewer, bit tests are as good
constexpr uint64_t kMaxEntriesPerCase = 8;
constexpr uint64_t kMaxEntries = 1024;

// What one successor of the switch comes to: constants for the phis of `join`, or, if there is no
// join, for the function to return.
struct Outcome {
  BlockId join;
  std::vector<ValueId> constants;
};

class TableMaker {
 public:
  TableMaker(Module& module, Context& context, BlockId block)
      : module_(module), function_(context.function), builder_(context.builder), block_(block) {}

  bool Run() {
    const std::span<const SwitchCase> cases = function_.cases(function_.terminator(block_));
    if (function_.successors(block_).size() < kMinTargets || cases.empty()) return false;
    low_ = cases.front().low;
    const uint64_t span = static_cast<uint64_t>(cases.back().high) - low_;
    if (span >= std::min(kMaxEntries, kMaxEntriesPerCase * cases.size())) return false;
    for (const BlockId successor : function_.successors(block_))
      outcomes_.push_back(OutcomeOf(successor));
    for (uint64_t entry = 0; entry <= span; ++entry) {
      const std::optional<Outcome>& outcome = outcomes_[SwitchSuccessor(cases, low_ + entry)];
      if (!outcome || (!entries_.empty() && outcome->join != entries_[0]->join)) return false;
      entries_.push_back(&*outcome);
    }
    Rewrite();
    return true;
  }

 private:
  std::optional<Outcome> OutcomeOf(BlockId successor) const {
    const ValueId first = function_[successor].first;
    Outcome outcome;
    if (function_.Is(first, kReturn)) {
      outcome.constants.assign(function_.operands(first).begin(), function_.operands(first).end());
    } else {
      const bool passes_on = function_.Is(first, kJump);
      outcome.join = passes_on ? function_.successors(successor)[0] : successor;
      for (const ValueId phi : function_.phis(outcome.join)) {
        outcome.constants.push_back(function_.Incoming(phi, passes_on ? successor : block_));
      }
    }
    const auto is_integer = [&](ValueId value) { return function_.AsInteger(value).has_value(); };
    if (outcome.constants.empty() || !std::ranges::all_of(outcome.constants, is_integer))
      return std::nullopt;
    return outcome;
  }

  ValueId LookUp(size_t column, ValueId index) {
    unsigned size = 1;
    for (const Outcome* entry : entries_) {
      while (!FitsSigned(*function_.AsInteger(entry->constants[column]), 8 * size)) size *= 2;
    }
    Data table{entries_.size() * size};
    for (const Outcome* entry : entries_) {
      const int64_t constant = *function_.AsInteger(entry->constants[column]);
      for (unsigned byte = 0; byte < size; ++byte) table.bytes.push_back(constant >> 8 * byte);
    }
    const SymbolId symbol = module_.AddPrivate("table", SymbolKind::kData);
    module_.symbols[symbol].is_constant = true;
    module_.symbols[symbol].alignment = size;
    module_.Define(symbol, std::move(table));
    const ValueId offset = builder_.Binary(kMul, builder_.Resize(index, kAddressType, false), size);
    const ValueId entry = builder_.Load(IntegerOfSize(size),
                                        builder_.Binary(kAdd, function_.AddressOf(symbol), offset));
    return builder_.Resize(entry, function_.type(entries_[0]->constants[column]), true);
  }

  void Rewrite() {
    const ValueId old_switch = function_.terminator(block_);
    builder_.MoveBefore(old_switch);
    const ValueId index = builder_.Binary(kSub, function_.operand(old_switch, 0), low_);
    const ValueId is_inside =
        builder_.Compare(Predicate::kUnsignedLess, index,
                         function_.Integer(function_.type(index), std::ssize(entries_)));
    const BlockId otherwise = function_.SplitEdge(block_, function_.successors(block_)[0]);
    const BlockId lookup = function_.AddBlock();
    function_.RemoveTerminator(block_);
    builder_.MoveToEnd(block_);
    builder_.Branch(is_inside, lookup, otherwise);

    builder_.MoveToEnd(lookup);
    std::vector<ValueId> values(entries_[0]->constants.size());
    for (size_t column = 0; column < values.size(); ++column)
      values[column] = LookUp(column, index);
    const BlockId join = entries_[0]->join;
    if (!join) return builder_.Return(values);
    builder_.Jump(join);
    size_t column = 0;
    for (const ValueId phi : function_.phis(join))
      function_.SetOperand(phi, function_.operand_count(phi) - 1, values[column++]);
  }

  Module& module_;
  Function& function_;
  Builder& builder_;
  BlockId block_;
  int64_t low_ = 0;
  std::vector<std::optional<Outcome>> outcomes_;  // by successor
  std::vector<const Outcome*> entries_;
};

}  // namespace

bool ConvertSwitchesToTables(Program& program) {
  bool changed = false;
  for (const FunctionId id : program.module.functions.ids()) {
    if (!program.module.IsLive(id)) continue;
    Function& function = program.module.functions[id];
    Context context(program, function);
    bool has_tables = false;
    for (const BlockId block : function.block_ids()) {
      const ValueId terminator = function.terminator(block);
      has_tables |= terminator && function.Is(terminator, kSwitch) &&
                    TableMaker(program.module, context, block).Run();
    }
    if (!has_tables) continue;
    function.RemoveUnreachableBlocks();
    changed = true;
  }
  return changed;
}

}  // namespace huecc::passes
