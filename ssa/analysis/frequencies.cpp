// Guesses each branch with heuristics after Ball and Larus (1993), then turns the probabilities
// into frequencies as Wu and Larus do (1994). What a profile has measured takes a guess's place.
#include "ssa/analysis/frequencies.h"

namespace huecc::ssa {
namespace {

// How much less likely an edge is than its siblings, for each reason. Reasons multiply.
constexpr float kColdWeight = 0.0005F;    // it can only end in a cold call or a trap
constexpr float kLoopExitWeight = 0.12F;  // shared among all the exits of the loop
constexpr float kLeastExitWeight = 0.02F;
constexpr float kCallWeight = 0.5F;       // its block makes a call
constexpr float kEqualWeight = 0.5F;      // it needs two values to be equal
constexpr float kNegativeWeight = 0.4F;   // it needs a value to be below zero
constexpr float kSkipsLoopWeight = 0.4F;  // a sibling enters a loop

constexpr float kMostIterations = 100;
constexpr float kMostMeasuredIterations = 1e8F;
constexpr int kMostRounds = 6;
constexpr int kMostMeasuredRounds = 24;
constexpr float kRoundingError = 1e-6F;  // of a sum of chances
// Keep long chains of branches and deep nests of loops within the range of a float.
constexpr float kLeastFrequency = 1e-9F;
constexpr float kMostFrequency = 1e18F;

class BranchGuesser {
 public:
  BranchGuesser(const Module& module, const Function& function, const LoopForest& loops)
      : module_(module),
        function_(function),
        loops_(loops),
        facts_(function.block_count()),
        exit_count_(loops.size()) {
    for (size_t index = loops.blocks().size(); index-- > 0;) Survey(loops.blocks()[index]);
  }

  void Guess(BlockId block, std::span<float> probabilities) const {
    const ValueId terminator = function_.terminator(block);
    const bool is_branch = function_.Is(terminator, Opcode::kBranch);
    if (is_branch && function_.payload<BranchOdds>(terminator).is_known()) {
      probabilities[0] = function_.payload<BranchOdds>(terminator).taken;
      probabilities[1] = 1 - probabilities[0];
      return;
    }
    if (!WeighByProfile(block, probabilities)) {
      for (size_t index = 0; index < probabilities.size(); ++index) {
        probabilities[index] = WeighTarget(block, function_.successors(block)[index], is_branch);
      }
    }
    if (is_branch) probabilities[0] *= WeighCondition(function_.operand(terminator, 0));
    float total = 0;
    for (const float weight : probabilities) total += weight;
    for (float& weight : probabilities) weight /= total;
  }

 private:
  struct Facts {
    bool is_cold = false;
    bool has_call = false;
  };

  void Survey(BlockId block) {
    Facts& facts = facts_[block];
    for (const ValueId value : function_.instructions(block)) {
      if (!function_.Is(value, Opcode::kCall)) continue;
      facts.has_call = true;
      const ValueId callee = function_.operand(value, 0);
      if (!function_.Is(callee, Opcode::kGlobal)) continue;
      facts.is_cold |= module_.symbols[function_.payload<SymbolId>(callee)].is_cold;
    }
    bool all_successors_cold = !function_.Is(function_.terminator(block), Opcode::kReturn);
    for (const BlockId successor : function_.successors(block)) {
      all_successors_cold &= facts_[successor].is_cold;
      if (LeavesLoop(block, successor) && !facts_[successor].is_cold) {
        ++exit_count_[loops_.loop_of(block)];
      }
    }
    facts.is_cold |= all_successors_cold;
  }

  // Returns whether a profile covers the switch or the computed goto that ends `block`.
  bool WeighByProfile(BlockId block, std::span<float> weights) const {
    const ValueId terminator = function_.terminator(block);
    std::ranges::fill(weights, 0);
    float total = 0;
    if (function_.Is(terminator, Opcode::kSwitch)) {
      for (const SwitchCase& entry : function_.cases(terminator)) {
        if (entry.chance < 0) return false;
        weights[entry.successor] += entry.chance;
        total += entry.chance;
      }
      if (total < 1 - kRoundingError) weights[0] += 1 - total;
      return true;
    }
    if (!function_.Is(terminator, Opcode::kIndirectJump)) return false;
    for (size_t index = 0; index < weights.size(); ++index) {
      const SymbolId label = function_[function_.successors(block)[index]].label;
      total += weights[index] = std::max<int64_t>(module_.symbols[label].count, 0);
    }
    return total > 0;
  }

  bool LeavesLoop(BlockId from, BlockId to) const {
    return loops_.loop_of(from) && !loops_.Contains(loops_.loop_of(from), to);
  }

  bool EntersLoop(BlockId from, BlockId to) const {
    if (function_.successors(to).size() == 1 && !loops_.IsHeader(to)) {
      to = function_.successors(to)[0];  // through a preheader
    }
    return loops_.IsHeader(to) && !loops_.Contains(loops_.loop_of(to), from);
  }

  float WeighTarget(BlockId from, BlockId to, bool is_branch) const {
    // On a path that is cold anyway, the loops still have to look like loops.
    if (facts_[to].is_cold && !facts_[from].is_cold) return kColdWeight;
    if (LeavesLoop(from, to)) {
      const uint32_t exits = std::max(exit_count_[loops_.loop_of(from)], 1U);
      return std::max(kLoopExitWeight / exits, kLeastExitWeight);
    }
    // A block that other paths join is not what this branch decides on.
    const bool is_own_call = facts_[to].has_call && function_.predecessors(to).size() == 1;
    return (is_own_call ? kCallWeight : 1) /
           (is_branch && EntersLoop(from, to) ? kSkipsLoopWeight : 1);
  }

  // The weight of `condition` being true, against 1 for false.
  float WeighCondition(ValueId condition) const {
    if (!function_.Is(condition, Opcode::kCompare)) return WeighNotZero(condition);
    const std::optional<int64_t> right = function_.AsInteger(function_.operand(condition, 1));
    const ValueId left = function_.operand(condition, 0);
    const float unequal = right == 0 ? WeighNotZero(left) : 1 / kEqualWeight;
    const bool tests_sign = right && *right >= -1 && *right <= 1;
    switch (function_.payload<Predicate>(condition)) {
      case Predicate::kEqual: return 1 / unequal;
      case Predicate::kNotEqual: return unequal;
      case Predicate::kFloatEqual: return kEqualWeight;
      case Predicate::kFloatNotEqual: return 1 / kEqualWeight;
      case Predicate::kFloatUnordered: return kLeastExitWeight;
      case Predicate::kFloatOrdered: return 1 / kLeastExitWeight;
      case Predicate::kSignedLess:
      case Predicate::kSignedLessEqual: return tests_sign ? kNegativeWeight : 1;
      case Predicate::kSignedGreater:
      case Predicate::kSignedGreaterEqual: return tests_sign ? 1 / kNegativeWeight : 1;
      default: return 1;
    }
  }

  // Pointers are seldom null. Smaller integers are often flags, which could go either way.
  float WeighNotZero(ValueId value) const {
    const bool is_pointer =
        function_.type(value) == kAddressType && !function_.Is(value, Opcode::kAnd);
    return is_pointer ? 1 / kEqualWeight : 1;
  }

  const Module& module_;
  const Function& function_;
  const LoopForest& loops_;
  IdVector<BlockId, Facts> facts_;
  IdVector<LoopId, uint32_t> exit_count_;
};

}  // namespace

Frequencies::Frequencies(const Module& module, const Function& function, const LoopForest& loops)
    : frequency_(function.block_count()), first_edge_(function.block_count()) {
  const BranchGuesser guesser(module, function, loops);
  probabilities_.reserve(2 * loops.blocks().size());
  for (const BlockId block : loops.blocks()) {
    const size_t count = function.successors(block).size();
    first_edge_[block] = probabilities_.size();
    probabilities_.resize(probabilities_.size() + count, 1);
    if (count > 1) guesser.Guess(block, std::span(probabilities_).last(count));
  }
  Propagate(function, loops, module.symbols[function.symbol].count > 0);
}

void Frequencies::Propagate(const Function& function, const LoopForest& loops, bool is_measured) {
  IdVector<LoopId, float> iterations(loops.size(), 1);
  IdVector<BlockId, float> inflow(function.block_count());
  // Sends one unit through `blocks` from the first, and returns how much comes back to it.
  const auto flow_once = [&](std::span<const BlockId> blocks) {
    inflow[blocks[0]] = 1;
    for (const BlockId block : blocks) {
      const float scale = loops.IsHeader(block) ? iterations[loops.loop_of(block)] : 1;
      frequency_[block] = std::clamp(inflow[block] * scale, kLeastFrequency, kMostFrequency);
      inflow[block] = 0;
      uint32_t index = 0;
      for (const BlockId successor : function.successors(block)) {
        const bool closes_inner_loop = successor != blocks[0] && loops.IsHeader(successor) &&
                                       loops.Contains(loops.loop_of(successor), block);
        if (!closes_inner_loop) inflow[successor] += OfEdge(block, index);
        ++index;
      }
    }
    return inflow[blocks[0]];
  };
  // What goes back to a block that heads no loop is left over. Each further round takes in the
  // leftovers of the one before. Measured odds are worth more of them.
  const auto flow = [&](std::span<const BlockId> blocks) {
    for (const BlockId block : blocks) inflow[block] = 0;
    const auto has_leftover = [&](BlockId block) { return inflow[block] > kRoundingError; };
    float back = flow_once(blocks);
    for (int round = 1; round < (is_measured ? kMostMeasuredRounds : kMostRounds) &&
                        std::ranges::any_of(blocks.subspan(1), has_leftover);
         ++round) {
      back = flow_once(blocks);
    }
    return back;
  };

  for (const LoopId loop : loops.ids()) {
    float leaving = 1 - flow(loops.blocks(loop));
    // The subtraction is too coarse for a loop that is known to run long.
    if (is_measured && leaving < 1 / kMostIterations) leaving = FlowOutOf(function, loops, loop);
    iterations[loop] =
        1 / std::max(leaving, 1 / (is_measured ? kMostMeasuredIterations : kMostIterations));
  }
  flow(loops.blocks());
}

float Frequencies::FlowOutOf(const Function& function, const LoopForest& loops, LoopId loop) const {
  float total = 0;
  for (const BlockId block : loops.blocks(loop)) {
    uint32_t index = 0;
    for (const BlockId successor : function.successors(block)) {
      if (!loops.Contains(loop, successor)) total += OfEdge(block, index);
      ++index;
    }
  }
  return total;
}

}  // namespace huecc::ssa
