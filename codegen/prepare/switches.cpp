// Splits a switch's cases in halves until each part suits a jump table, a bit test or a few
// comparisons. With a profile, a case that is taken very often is tested before all that.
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
constexpr float kLeastShareToTestFirst = 0.4F;
constexpr int kMostTestedFirst = 3;

uint64_t Span(Cases cases) { return static_cast<uint64_t>(cases.back().high) - cases.front().low; }

class SwitchLowering {
 public:
  SwitchLowering(MachineFunction& machine, BlockId block)
      : function_(machine.function),
        builder_(machine.module, function_),
        may_use_table_(machine.options.uses_jump_tables) {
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
    if (is_measured_) TestHottestFirst();
    Lower(cases_, {-most - 1, most, is_measured_ ? default_weight_ : 1});
  }

 private:
  // What the tests so far have shown about the value.
  struct Bounds {
    int64_t low;
    int64_t high;
    float default_weight;  // of the values between them that no case names
  };

  void CollectCases(Cases cases) {
    is_measured_ = !cases.empty() && cases.front().chance >= 0;
    for (const SwitchCase& entry : cases) {
      if (entry.successor == 0) continue;
      if (is_measured_) default_weight_ = std::max(default_weight_ - entry.chance, 0.0F);
      const bool continues = !cases_.empty() && cases_.back().successor == entry.successor &&
                             cases_.back().high + 1 == entry.low;
      if (continues) {
        cases_.back().high = entry.high;
        cases_.back().chance += entry.chance;
      } else {
        cases_.push_back(entry);
      }
    }
  }

  // Without a profile, all cases count alike.
  float WeightOf(Cases cases) const {
    if (!is_measured_) return cases.size();
    float weight = 0;
    for (const SwitchCase& entry : cases) weight += entry.chance;
    return weight;
  }

  ssa::BranchOdds Odds(float taken, float total) const {
    if (total <= 0) return {};
    return {std::min(taken / total, 1.0F), is_measured_};
  }

  void TestHottestFirst() {
    for (int round = 0; round < kMostTestedFirst && cases_.size() > kMostCasesInARow; ++round) {
      const auto hottest = std::ranges::max_element(cases_, {}, &SwitchCase::chance);
      const float total = WeightOf(cases_) + default_weight_;
      if (hottest->chance <= kLeastShareToTestFirst * total) return;
      BranchOrGoOn(Matches(*hottest), targets_[hottest->successor], Odds(hottest->chance, total));
      hottest->chance = 0;  // it stays, since a gap might spoil a table
    }
  }

  void Lower(Cases cases, Bounds bounds) {
    if (SuitsBitTests(cases)) return TestBits(cases, bounds);
    if (cases.size() <= kMostCasesInARow) return TestInARow(cases, bounds);
    if (may_use_table_ && cases.size() >= kFewestCasesForTable &&
        Span(cases) / kMostEntriesPerCase < cases.size()) {
      return UseTable(cases, bounds);
    }
    const size_t middle = ChooseSplit(cases);
    const int64_t pivot = cases[middle].low;
    const BlockId below = function_.AddBlock();
    const BlockId above = function_.AddBlock();
    const float half = is_measured_ ? bounds.default_weight / 2 : 0;
    builder_.Branch(Compare(Predicate::kSignedLess, value_, pivot), below, above,
                    Odds(WeightOf(cases.first(middle)) + half, WeightOf(cases) + 2 * half));
    bounds.default_weight -= half;
    builder_.MoveToEnd(below);
    Lower(cases.first(middle), {bounds.low, pivot - 1, bounds.default_weight});
    builder_.MoveToEnd(above);
    Lower(cases.subspan(middle), {pivot, bounds.high, bounds.default_weight});
  }

  // At a gap that takes up most of the range, which may leave both sides dense; else in the middle.
  static size_t ChooseSplit(Cases cases) {
    for (size_t index = 1; index < cases.size(); ++index) {
      const uint64_t gap = static_cast<uint64_t>(cases[index].low) - cases[index - 1].high;
      if (gap > Span(cases) / 2) return index;
    }
    return cases.size() / 2;
  }

  ValueId Matches(const SwitchCase& entry) {
    if (entry.low == entry.high) return Compare(Predicate::kEqual, value_, entry.low);
    return Compare(Predicate::kUnsignedLessEqual, Rebase(entry.low), Span({&entry, 1}));
  }

  void TestInARow(Cases cases, Bounds bounds) {
    std::vector<SwitchCase> row(cases.begin(), cases.end());
    if (is_measured_) std::ranges::stable_sort(row, std::greater(), &SwitchCase::chance);
    for (Cases rest = row; !rest.empty(); rest = rest.subspan(1)) {
      const BlockId target = targets_[rest[0].successor];
      if (rest.size() == 1 && !has_default_) return builder_.Jump(target);
      const float total = WeightOf(rest) + (has_default_ ? bounds.default_weight : 0);
      BranchOrGoOn(Matches(rest[0]), target, Odds(WeightOf(rest.first(1)), total));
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
    float untested = WeightOf(cases) + bounds.default_weight;
    for (const uint32_t successor : successors) {
      uint64_t mask = 0;
      float weight = 0;
      for (const SwitchCase& entry : cases) {
        if (entry.successor != successor) continue;
        mask |= LowMask(Span({&entry, 1}) + 1) << (entry.low - first);
        weight += WeightOf({&entry, 1});
      }
      const ValueId shifted =
          builder_.Binary(Opcode::kUnsignedShiftRight, function_.Integer(Type::kI64, mask), index);
      BranchOrGoOn(builder_.Binary(Opcode::kAnd, shifted, 1), targets_[successor],
                   Odds(weight, untested));
      untested -= weight;
    }
    builder_.Jump(targets_[0]);
  }

  void UseTable(Cases cases, Bounds bounds) {
    // A few more entries are cheaper than a subtraction.
    const int64_t first = cases.front().low > 0 && cases.front().low <= 3 ? 0 : cases.front().low;
    const ValueId index = builder_.Resize(CheckRange(first, cases, bounds), Type::kI64, false);
    std::vector<SwitchCase> table;
    int64_t next = 0;
    const float total = is_measured_ ? WeightOf(cases) : 0;
    for (const auto& [low, high, successor, chance] : cases) {
      if (low - first > next) table.push_back({next, low - first - 1, 0, Odds(0, total).taken});
      table.push_back({low - first, high - first, successor, Odds(chance, total).taken});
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
                   Odds(bounds.default_weight, WeightOf(cases) + bounds.default_weight));
    }
    return index;
  }

  ValueId Rebase(int64_t first) { return builder_.Binary(Opcode::kSub, value_, first); }

  ValueId Compare(Predicate predicate, ValueId value, int64_t constant) {
    return builder_.Compare(predicate, value, function_.Integer(function_.type(value), constant));
  }

  void BranchOrGoOn(ValueId condition, BlockId target, ssa::BranchOdds odds) {
    const BlockId onward = function_.AddBlock();
    // A default that only reports an error should stay as cold as it looks.
    const ValueId last = function_[target].last;  // none if the switch was all of a loop
    const bool is_dead_end = last && function_.Is(last, Opcode::kUnreachable);
    builder_.Branch(condition, target, onward,
                    is_dead_end && !is_measured_ ? ssa::BranchOdds{} : odds);
    builder_.MoveToEnd(onward);
  }

  Function& function_;
  ssa::Builder builder_;
  const bool may_use_table_;
  ValueId value_;
  std::vector<SwitchCase> cases_;
  std::vector<BlockId> targets_;
  bool has_default_ = true;
  bool is_measured_ = false;
  float default_weight_ = 1;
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
