#include "regalloc/coloring/graph.h"

namespace huecc::regalloc {
namespace {

// An operand of a commutative instruction is only one of two ways to save its copy.
constexpr float kEitherOperandWeight = 0.6F;

class GraphBuilder {
 public:
  GraphBuilder(const Problem& problem, const Liveness& liveness, SpillHeuristic heuristic)
      : problem_(problem),
        function_(problem.function),
        liveness_(liveness),
        graph_{.heuristic = heuristic},
        live_(function_) {}

  Interference Build() {
    NumberNodes();
    edges_.reserve(8 * size_t{graph_.nodes.size()});
    for (const BlockId block : problem_.loops.blocks()) WalkBlock(block);
    graph_.neighbors = Grouped<NodeId, NodeId>(graph_.nodes.size(), edges_);
    std::ranges::stable_sort(graph_.affinities, std::greater(), &Graph::Affinity::weight);
    return {std::move(graph_), std::move(node_of_)};
  }

 private:
  void NumberNodes() {
    node_of_.resize(function_.value_count());
    for (const BlockId block : problem_.loops.blocks()) {
      const float weight = WeightOf(block);
      for (const ValueId value : function_.instructions(block)) {
        if (!problem_.DefinesRegister(value)) continue;
        const float store_cost = IsRematerializable(function_, value) ? 0 : weight;
        node_of_[value] = graph_.nodes.Add(
            {problem_.machine.allocatable[problem_.ClassOf(value)], store_cost, value});
      }
    }
  }

  void WalkBlock(BlockId block) {
    frequency_ = problem_.frequencies[block];
    weight_ = WeightOf(block);
    is_frameless_ = problem_.is_frameless.GetOrDefault(block);
    live_.Clear();
    liveness_.ForEachLiveOut(block, [&](ValueId value) { live_.Insert(value); });
    for (const ValueId instruction : function_.instructions_reversed(block)) {
      if (function_.Is(instruction, Opcode::kPhi)) break;
      Visit(instruction);
    }
    // The phis are all written together, so even one that nothing reads needs its own register.
    for (const ValueId phi : function_.phis(block)) {
      if (node_of_[phi]) live_.Insert(phi);
    }
    for (const ValueId phi : function_.phis(block)) VisitPhi(phi, block);
  }

  void VisitPhi(ValueId phi, BlockId block) {
    if (node_of_[phi]) Define(phi);
    uint32_t index = 0;
    for (const BlockId predecessor : function_.predecessors(block)) {
      const ValueId operand = function_.operand(phi, index++);
      if (node_of_[operand]) NodeOf(operand).spill_cost += WeightOf(predecessor);
      AddAffinity(phi, operand, problem_.frequencies[predecessor]);
    }
  }

  void Visit(ValueId instruction) {
    if (node_of_[instruction]) {
      Define(instruction);
      RelateResultToOperands(instruction);
    }
    if (const Constraint* constraint = problem_.constraint(instruction))
      Constrain(instruction, *constraint);
    for (const ValueId operand : function_.operands(instruction)) {
      if (!node_of_[operand]) continue;
      NodeOf(operand).spill_cost += weight_;
      live_.Insert(operand);
    }
  }

  void Define(ValueId value) {
    live_.Erase(value);
    if (is_frameless_) NodeOf(value).allowed -= problem_.machine.callee_saved;
    for (const ValueId other : live_[problem_.ClassOf(value)]) AddEdge(value, other);
  }

  void RelateResultToOperands(ValueId result) {
    const std::span<const ValueId> operands = function_.operands(result);
    if (function_.Is(result, Opcode::kCopy)) return AddAffinity(result, operands[0], frequency_);
    const bool is_tied = problem_.Has(result, kTied);
    if (!is_tied && !problem_.Has(result, kEarlyResult)) return;

    const bool commutes = problem_.Has(result, kCommutes);
    const uint32_t reusable = !is_tied ? 0 : commutes ? 2 : 1;
    const auto dies = [&](ValueId operand) {
      return node_of_[operand] && !live_.Contains(operand);
    };
    const bool has_choice = commutes && dies(operands[0]) && dies(operands[1]);
    for (uint32_t index = 0; index < operands.size(); ++index) {
      const ValueId operand = operands[index];
      if (!dies(operand)) continue;
      if (index < reusable) {
        AddAffinity(result, operand, has_choice ? frequency_ * kEitherOperandWeight : frequency_);
        continue;
      }
      // The copy into the result's register comes first, and must not destroy this operand. If this
      // is operand 0 over again, the copy changes nothing.
      const bool is_harmless =
          is_tied && operand == operands[0] && !problem_.Has(result, kEarlyResult);
      const auto others = operands.subspan(reusable, index - reusable);
      if (!is_harmless && problem_.ClassOf(operand) == problem_.ClassOf(result) &&
          !std::ranges::contains(others, operand)) {
        AddEdge(result, operand);
      }
    }
  }

  void Constrain(ValueId instruction, const Constraint& constraint) {
    if (constraint.result != kNoRegister) {
      AddHint(instruction, constraint.result);
    } else if (node_of_[instruction]) {
      NodeOf(instruction).allowed -= constraint.clobbers;
    }
    if (function_.Is(instruction, Opcode::kResult)) return;  // part of the copy after its producer

    for (const RegisterClass kind : kRegisterClasses) {
      for (const ValueId survivor : live_[kind]) NodeOf(survivor).allowed -= constraint.clobbers;
    }
    uint32_t index = 0;
    for (const ValueId operand : function_.operands(instruction)) {
      if (const Register fixed = problem_.FixedOperand(instruction, index); fixed != kNoRegister) {
        AddHint(operand, fixed);
      } else if (node_of_[operand] && !problem_.IsCopiedIn(instruction, index)) {
        NodeOf(operand).allowed -= constraint.reserved;
      }
      ++index;
    }
  }

  float WeightOf(BlockId block) const { return SpillWeight(problem_, graph_.heuristic, block); }
  Graph::Node& NodeOf(ValueId value) { return graph_.nodes[node_of_[value]]; }

  void AddEdge(ValueId first, ValueId second) {
    edges_.emplace_back(node_of_[first], node_of_[second]);
    edges_.emplace_back(node_of_[second], node_of_[first]);
  }

  void AddAffinity(ValueId first, ValueId second, float weight) {
    if (node_of_[first] && node_of_[second] && first != second) {
      graph_.affinities.push_back({node_of_[first], node_of_[second], weight});
    }
  }

  void AddHint(ValueId value, Register reg) {
    if (node_of_[value]) graph_.hints.push_back({node_of_[value], {reg, frequency_}});
  }

  const Problem& problem_;
  const ssa::Function& function_;
  const Liveness& liveness_;
  Graph graph_;
  IdVector<ValueId, NodeId> node_of_;
  Grouped<NodeId, NodeId>::Pairs edges_;
  LiveSet live_;
  float frequency_ = 0;
  float weight_ = 0;
  bool is_frameless_ = false;
};

}  // namespace

Interference BuildInterference(const Problem& problem, const Liveness& liveness,
                               SpillHeuristic heuristic) {
  return GraphBuilder(problem, liveness, heuristic).Build();
}

}  // namespace huecc::regalloc
