#include "regalloc/allocators/rounds.h"

#include "regalloc/coloring/coalescing.h"
#include "regalloc/exchange/outside_tool.h"
#include "regalloc/spilling/spill_everywhere.h"
#include "support/errors.h"

namespace huecc::regalloc {
namespace {

// Each round spills something that could not be spilled before, and few functions need five.
constexpr int kMostRounds = 100;

}  // namespace

std::optional<Assignment> Rounds::TryToColor(const Liveness& liveness) {
  Check(++count_ <= kMostRounds, "register allocation does not converge");
  Build(liveness);
  const Graph& graph = interference_.graph;
  const GraphTrace tracer(problem_, graph);
  const GraphTrace* const trace = problem_.trace ? &tracer : nullptr;
  if (trace) trace->Begin();

  std::optional<Coloring> imported;
  if (count_ == 1 || is_imported_)
    imported = AskOutsideTool(problem_, graph, request_.settings, count_ == 1);
  is_imported_ = imported.has_value();
  if (imported) {
    coloring_ = *std::move(imported);
  } else {
    Coalesce(interference_, request_.coalescing, trace);
    coloring_ = Select(graph, problem_.machine, Simplify(graph, outlook_, trace), outlook_, trace);
  }
  if (!coloring_.to_spill.empty()) return std::nullopt;

  Assignment assignment(interference_.node_of.size(), kNoRegister);
  for (const ValueId value : assignment.ids()) {
    if (const NodeId node = interference_.node_of[value])
      assignment[value] = coloring_.colors[node];
  }
  if (trace) trace->Finish(assignment);
  return assignment;
}

void Rounds::Build(const Liveness& liveness) {
  interference_ = BuildInterference(problem_, liveness, request_.spill_heuristic);
  Graph& graph = interference_.graph;
  for (const ValueId value : unspillable_) {
    if (const NodeId node = interference_.node_of[value])
      graph.nodes[node].spill_cost = kUnspillable;
  }
  if (Statistics* const statistics = problem_.statistics) {
    statistics->Add("regalloc.rounds", 1);
    if (count_ > 1) return;
    statistics->Add("regalloc.nodes", graph.nodes.size());
    statistics->Add("regalloc.edges", graph.neighbors.item_count() / 2.0);
  }
}

std::vector<std::vector<ValueId>> Rounds::SpillUncolored() {
  IdVector<NodeId, std::vector<ValueId>*> group_of(interference_.graph.nodes.size());
  std::vector<std::vector<ValueId>> groups(coloring_.to_spill.size());
  for (size_t index = 0; index < groups.size(); ++index)
    group_of[coloring_.to_spill[index]] = &groups[index];
  std::vector<ValueId> values;
  for (const ValueId value : interference_.node_of.ids()) {
    const NodeId node = interference_.node_of[value];
    if (node && group_of[node]) group_of[node]->push_back(values.emplace_back(value));
  }
  problem_.is_frameless = {};  // slots need a frame
  std::ranges::copy(SpillEverywhere(problem_, spill_code, values),
                    std::back_inserter(unspillable_));
  return groups;
}

}  // namespace huecc::regalloc
