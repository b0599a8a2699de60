// How other tools see a graph. Its nodes are numbered from 1, and the registers come first, as
// precolored nodes: a value that may not have a register is its neighbor, and a hint is a copy.
#pragma once

#include "regalloc/coloring/graph.h"

namespace huecc::regalloc {

class Numbering {
 public:
  using Edge = std::pair<uint32_t, uint32_t>;

  Numbering(const Machine& machine, const Graph& graph, IdVector<NodeId, RegisterClass> classes)
      : machine(machine),
        graph(graph),
        classes(std::move(classes)),
        registers(machine.allocatable[kIntegerClass] | machine.allocatable[kVectorClass]) {}

  uint32_t count() const { return registers.size() + graph.nodes.size(); }
  uint32_t OfNode(NodeId node) const { return registers.size() + node.index() + 1; }
  uint32_t OfRegister(Register reg) const { return RankIn(registers, reg); }
  // A register's color is its place in its class.
  uint32_t ColorOf(Register reg) const {
    return RankIn(machine.allocatable[machine.ClassOf(reg)], reg);
  }
  RegisterSet RegistersFor(NodeId node) const { return machine.allocatable[classes[node]]; }

  // Each once, with the lower number first.
  std::vector<Edge> Edges() const;

  const Machine& machine;
  const Graph& graph;
  const IdVector<NodeId, RegisterClass> classes;
  const RegisterSet registers;

 private:
  static uint32_t RankIn(RegisterSet set, Register reg) {
    return (set & RegisterSet::Below(reg)).size() + 1;
  }
};

inline std::vector<Numbering::Edge> Numbering::Edges() const {
  std::vector<Edge> edges;
  for (const Register reg : registers) {
    for (const Register lower : machine.allocatable[machine.ClassOf(reg)] & RegisterSet::Below(reg))
      edges.emplace_back(OfRegister(lower), OfRegister(reg));
  }
  for (const NodeId node : graph.nodes.ids()) {
    for (const Register reg : RegistersFor(node) - graph.nodes[node].allowed)
      edges.emplace_back(OfRegister(reg), OfNode(node));
    for (const NodeId neighbor : graph.neighbors[node]) {
      if (neighbor < node) edges.emplace_back(OfNode(neighbor), OfNode(node));
    }
  }
  return edges;
}

}  // namespace huecc::regalloc
