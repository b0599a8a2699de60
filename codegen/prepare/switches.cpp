// Splits a switch's cases in halves until each part suits a jump table, a bit test or a few
// comparisons.
#include "codegen/prepare/prepare.h"
#include "ssa/builder.h"

namespace huecc::codegen {
namespace {

using ssa::Predicate;
using ssa::SwitchCase;
using Cases = std::span<const SwitchCase>;

constexpr size_t kMostCasesInARow = 3;
constexpr size_t kFewestCasesForTable = 5;
constexpr uint64_t kMostEntriesPerCase = 10;
constexpr size_t kMostBitTests = 3;

uint64_t Span(Cases cases) { return static_cast<uint64_t>(cases.back().high) - cases.front().low; }

class SwitchLowering {
 public:
  SwitchLowering(MachineFunction& machine, BlockId block)
      : function_(machine.function), builder_(machine.module, function_) {
    const ValueId original = function_.terminator(block);
    value_ = function_.operand(original, 0);
    builder_.set_origin(function_.origin(original));
    CollectCases(function_.cases(original));
    targets_.assign(function_.successors(block).begin(), function_.successors(block).end());
    has_default_ = !function_.Is(function_[targets_[0]].first, Opcode::kUnreachable);
    // A target may now be reached from several blocks, so its phis are put out of the way.
    for (BlockId& target : targets_) {
      if (function_.Is(function_[target].first, Opcode::kPhi))
        target = function_.SplitEdge(block, target);
    }
    function_.RemoveTerminator(block);
    builder_.MoveToEnd(block);
    const int64_t most = LowMask(BitsOf(function_.type(value_)) - 1);
    Lower(cases_, {-most - 1, most});
  }

 private:
  // What the tests so far have shown about the value.
  struct Bounds {
    int64_t low;
    int64_t high;
  };

  void CollectCases(Cases cases) {
    for (const SwitchCase& entry : cases) {
      if (entry.successor == 0) continue;
      const bool continues = !cases_.empty() && cases_.back().successor == entry.successor &&
                             cases_.back().high + 1 == entry.low;
      if (continues) {
        cases_.back().high = entry.high;
      } else {
        cases_.push_back(entry);
      }
    }
  }

  void Lower(Cases cases, Bounds bounds) {
    if (SuitsBitTests(cases)) return TestBits(cases, bounds);
    if (cases.size() <= kMostCasesInARow) return TestInARow(cases);
    if (cases.size() >= kFewestCasesForTable && Span(cases) / kMostEntriesPerCase < cases.size()) {
      return UseTable(cases, bounds);
    }
    const size_t middle = ChooseSplit(cases);
    const int64_t pivot = cases[middle].low;
    const BlockId below = function_.AddBlock();
    const BlockId above = function_.AddBlock();
    builder_.Branch(Compare(Predicate::kSignedLess, value_, pivot), below, above,
                    {static_cast<float>(middle) / cases.size()});
    builder_.MoveToEnd(below);
    Lower(cases.first(middle), {bounds.low, pivot - 1});
    builder_.MoveToEnd(above);
    Lower(cases.subspan(middle), {pivot, bounds.high});
  }

  // At a gap that takes up most of the range, which may leave both sides dense; else in the middle.
  static size_t ChooseSplit(Cases cases) {
    for (size_t index = 1; index < cases.size(); ++index) {
      const uint64_t gap = static_cast<uint64_t>(cases[index].low) - cases[index - 1].high;
      if (gap > Span(cases) / 2) return index;
    }
    return cases.size() / 2;
  }

  void TestInARow(Cases cases) {
    size_t choices = cases.size() + has_default_;
    for (const SwitchCase& entry : cases) {
      if (choices == 1) return builder_.Jump(targets_[entry.successor]);
      const ValueId matches =
          entry.low == entry.high
              ? Compare(Predicate::kEqual, value_, entry.low)
              : Compare(Predicate::kUnsignedLessEqual, Rebase(entry.low), Span({&entry, 1}));
      BranchOrGoOn(matches, targets_[entry.successor], 1.0F / choices--);
    }
    builder_.Jump(targets_[0]);
  }

  static std::vector<uint32_t> SuccessorsOf(Cases cases) {
    std::vector<uint32_t> successors;
    for (const SwitchCase& entry : cases) successors.push_back(entry.successor);
    std::ranges::sort(successors);
    successors.erase(std::unique(successors.begin(), successors.end()), successors.end());
    return successors;
  }

  static bool SuitsBitTests(Cases cases) {
    if (cases.size() < kMostCasesInARow || Span(cases) >= 64) return false;
    const size_t tests = SuccessorsOf(cases).size();
    return tests <= kMostBitTests && cases.size() > 2 * tests;
  }

  void TestBits(Cases cases, Bounds bounds) {
    const int64_t first = cases.front().low >= 0 && cases.back().high < 64 ? 0 : cases.front().low;
    const ValueId index = CheckRange(first, cases, bounds);
    const std::vector<uint32_t> successors = SuccessorsOf(cases);
    size_t choices = successors.size() + 1;
    for (const uint32_t successor : successors) {
      uint64_t mask = 0;
      for (const SwitchCase& entry : cases) {
        if (entry.successor == successor)
          mask |= LowMask(Span({&entry, 1}) + 1) << (entry.low - first);
      }
      const ValueId shifted =
          builder_.Binary(Opcode::kUnsignedShiftRight, function_.Integer(Type::kI64, mask), index);
      BranchOrGoOn(builder_.Binary(Opcode::kAnd, shifted, 1), targets_[successor],
                   1.0F / choices--);
    }
    builder_.Jump(targets_[0]);
  }

  void UseTable(Cases cases, Bounds bounds) {
    // A few more entries are cheaper than a subtraction.
    const int64_t first = cases.front().low > 0 && cases.front().low <= 3 ? 0 : cases.front().low;
    const ValueId index = builder_.Resize(CheckRange(first, cases, bounds), Type::kI64, false);
    std::vector<SwitchCase> table;
    int64_t next = 0;
    for (const auto& [low, high, successor] : cases) {
      if (low - first > next) table.push_back({next, low - first - 1, 0});
      table.push_back({low - first, high - first, successor});
      next = high - first + 1;
    }
    const std::vector<uint32_t> successors = SuccessorsOf(table);
    for (SwitchCase& entry : table) {
      entry.successor = std::ranges::lower_bound(successors, entry.successor) - successors.begin();
    }
    std::vector<BlockId> blocks;
    blocks.reserve(successors.size());
    for (const uint32_t successor : successors) blocks.push_back(targets_[successor]);
    builder_.Switch(index, table, blocks);
  }

  // Sends the values outside `first` to the last case to the default. Returns the value less
  // `first`.
  ValueId CheckRange(int64_t first, Cases cases, Bounds bounds) {
    const ValueId index = Rebase(first);
    const int64_t last = cases.back().high;
    if (has_default_ && (bounds.low < first || bounds.high > last)) {
      BranchOrGoOn(Compare(Predicate::kUnsignedGreater, index, last - first), targets_[0],
                   1.0F / (cases.size() + 1));
    }
    return index;
  }

  ValueId Rebase(int64_t first) { return builder_.Binary(Opcode::kSub, value_, first); }

  ValueId Compare(Predicate predicate, ValueId value, int64_t constant) {
    return builder_.Compare(predicate, value, function_.Integer(function_.type(value), constant));
  }

  void BranchOrGoOn(ValueId condition, BlockId target, float chance) {
    const BlockId onward = function_.AddBlock();
    // A default that only reports an error should stay as cold as it looks.
    const bool is_dead_end = function_.Is(function_.terminator(target), Opcode::kUnreachable);
    builder_.Branch(condition, target, onward,
                    is_dead_end ? ssa::BranchOdds{} : ssa::BranchOdds{chance});
    builder_.MoveToEnd(onward);
  }

  Function& function_;
  ssa::Builder builder_;
  ValueId value_;
  std::vector<SwitchCase> cases_;
  std::vector<BlockId> targets_;
  bool has_default_ = true;
};

}  // namespace

void LowerSwitches(MachineFunction& machine) {
  const Function& function = machine.function;
  for (const BlockId block : function.block_ids()) {
    const ValueId terminator = function.terminator(block);
    if (!terminator || !function.Is(terminator, Opcode::kSwitch)) continue;
    const SwitchLowering lowering(machine, block);
  }
}

}  // namespace huecc::codegen
