// Tells the trace what coloring does, and why. A node goes by the value that it was made for.
#pragma once

#include "regalloc/coloring/graph.h"

namespace huecc::regalloc {

// What lets two nodes merge, or stops them.
enum class MergeTest : uint8_t {
  kNone,
  kInterference,
  kRegisters,
  kUnspillable,
  kSize,
  kBriggs,
  kGeorge
};

class GraphTrace {
 public:
  // The graph may change meanwhile, as coalescing does to it.
  GraphTrace(const Problem& problem, const Graph& graph)
      : problem_(problem), graph_(graph), steps_(problem.steps()) {}

  void Begin() const;
  void Merge(const Graph::Affinity& copy, NodeId into, MergeTest test) const;
  void Refuse(const Graph::Affinity& copy, MergeTest test, int registers,
              std::span<const NodeId> significant) const;
  void Simplify(NodeId node, int degree) const;
  void Select(NodeId node, Register color, RegisterSet legal, bool is_preferred) const;
  void Change(NodeId node, Register color, NodeId to_make_way_for) const;
  void Spill(NodeId node, NodeId victim) const;
  void Finish(const Assignment& assignment) const;

 private:
  ValueId ValueOf(NodeId node) const { return node ? graph_.nodes[node].value : ValueId(); }
  std::string_view NameOf(Register reg) const { return problem_.machine.name_of(reg); }

  const Problem& problem_;
  const Graph& graph_;
  Trace* steps_;
};

}  // namespace huecc::regalloc
