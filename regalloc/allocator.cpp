#include "regalloc/allocator.h"

#include <limits>
#include <optional>

#include "regalloc/coloring/coalescing.h"
#include "regalloc/coloring/coloring.h"
#include "regalloc/spilling/spiller.h"
#include "support/errors.h"

namespace huecc::regalloc {
namespace {

// Each round spills something that could not be spilled before, and hardly any function needs
// three.
constexpr int kMostRounds = 100;

IdVector<ValueId, Register> RegistersOf(const Interference& interference,
                                        const Coloring& coloring) {
  IdVector<ValueId, Register> registers(interference.node_of.size(), kNoRegister);
  for (const ValueId value : registers.ids()) {
    if (const NodeId node = interference.node_of[value]) registers[value] = coloring.colors[node];
  }
  return registers;
}

std::vector<std::vector<ValueId>> ValuesToSpill(const Interference& interference,
                                                const Coloring& coloring) {
  IdVector<NodeId, std::vector<ValueId>*> group_of(interference.graph.nodes.size());
  std::vector<std::vector<ValueId>> groups(coloring.to_spill.size());
  for (size_t index = 0; index < groups.size(); ++index)
    group_of[coloring.to_spill[index]] = &groups[index];
  for (const ValueId value : interference.node_of.ids()) {
    const NodeId node = interference.node_of[value];
    if (node && group_of[node]) group_of[node]->push_back(value);
  }
  return groups;
}

}  // namespace

Allocation Allocate(Problem& problem, const std::function<void()>& after_spilling) {
  std::optional<Liveness> liveness(problem.function);
  const Pressure pressure(problem, *liveness);
  bool is_split = false;
  const auto lower_pressure = [&] {
    LowerPressure(problem, *liveness, pressure);
    is_split = true;
    liveness.emplace(problem.function);
  };
  if (pressure.IsExcessive()) lower_pressure();
  after_spilling();

  std::vector<ValueId> unspillable;
  for (int round = 0; round < kMostRounds; ++round) {
    Interference interference = BuildInterference(problem, *liveness);
    for (const ValueId value : unspillable) {
      const NodeId node = interference.node_of[value];
      if (node) interference.graph.nodes[node].spill_cost = std::numeric_limits<float>::infinity();
    }
    Coalesce(interference);
    const Coloring coloring = Color(interference.graph, problem.machine);
    if (coloring.to_spill.empty()) return {problem, RegistersOf(interference, coloring)};

    // Few enough values may still fail to fit, because calls and the like restrict their choices.
    if (!is_split) {
      lower_pressure();
      continue;
    }
    if (!std::exchange(problem.is_frameless, {}).empty()) continue;
    const std::vector<ValueId> brief =
        SpillEverywhere(problem, ValuesToSpill(interference, coloring));
    unspillable.insert(unspillable.end(), brief.begin(), brief.end());
    liveness.emplace(problem.function);
  }
  throw InternalError("register allocation does not converge");
}

}  // namespace huecc::regalloc
