// Lengauer and Tarjan, "A Fast Algorithm for Finding Dominators in a Flowgraph" (1979), in its
// simple version, with the paper's names. Frontiers follow Cooper, Harvey and Kennedy (2001).
#include "ssa/analysis/dominators.h"

#include "support/trace.h"

namespace huecc::ssa {
namespace {

class LengauerTarjan {
 public:
  // A block's number in the depth-first search.
  using Number = Id<struct NumberTag>;
  struct Vertex {
    BlockId block;
    Number parent;    // in the depth-first spanning tree
    Number semi;      // the semidominator
    Number dom;       // in the end, the immediate dominator
    Number ancestor;  // in the forest that Link builds
    Number label;     // the vertex of least semi on the compressed path up to `ancestor`
    Number bucket;    // the first of the vertices whose semidominator is this one
    Number next_in_bucket;
  };

  LengauerTarjan(const Function& function, Trace* trace)
      : function_(function), trace_(trace), number_(function.block_count()) {
    Search();
    if (trace_) TraceNumbers();
    for (uint32_t index = vertices_.size() - 1; index > 0; --index) {
      const Number w(index);
      ComputeSemidominator(w);
      if (trace_) TraceSemidominator(w);
      Link(vertices_[w].parent, w);
      DefineDominatorsImplicitly(vertices_[w].parent);
    }
    DefineDominatorsExplicitly();
  }

  const IdVector<Number, Vertex>& vertices() const { return vertices_; }

 private:
  // Step 1: number the blocks in the order that a depth-first search reaches them.
  void Search() {
    vertices_.reserve(function_.block_count());
    std::vector<std::pair<BlockId, Number>> pending{{Function::entry(), Number()}};
    while (!pending.empty()) {
      const auto [block, parent] = pending.back();
      pending.pop_back();
      if (number_[block]) continue;
      const Number v = number_[block] = Number(vertices_.size());
      vertices_.Add({.block = block, .parent = parent, .semi = v, .label = v});
      const std::span<const BlockId> successors = function_.successors(block);
      for (size_t index = successors.size(); index-- > 0;) {
        if (!number_[successors[index]]) pending.emplace_back(successors[index], v);
      }
    }
  }

  // Step 2: theorem 4.
  void ComputeSemidominator(Number w) {
    Vertex& vertex = vertices_[w];
    for (const BlockId predecessor : function_.predecessors(vertex.block)) {
      if (const Number v = number_[predecessor]) vertex.semi = std::min(vertex.semi, Candidate(v));
    }
    vertex.next_in_bucket = std::exchange(vertices_[vertex.semi].bucket, w);
  }

  // The semidominator that a predecessor `v` offers.
  Number Candidate(Number v) { return vertices_[Eval(v)].semi; }

  // Step 3: corollary 1. Each vertex gets its dominator, or a vertex that has the same one.
  void DefineDominatorsImplicitly(Number parent) {
    for (Number v = std::exchange(vertices_[parent].bucket, {}); v;
         v = vertices_[v].next_in_bucket) {
      const Number u = Eval(v);
      vertices_[v].dom = vertices_[u].semi < vertices_[v].semi ? u : parent;
      if (trace_) TraceImplicitDominator(v, u);
    }
  }

  // Step 4.
  void DefineDominatorsExplicitly() {
    for (Vertex& vertex : vertices_) {
      if (!vertex.parent || vertex.dom == vertex.semi) continue;
      if (trace_) TraceExplicitDominator(vertex);
      vertex.dom = vertices_[vertex.dom].dom;
    }
  }

  void Link(Number v, Number w) { vertices_[w].ancestor = v; }

  // The vertex of least semidominator on the forest's path to `v`, leaving out the root.
  Number Eval(Number v) {
    if (!vertices_[v].ancestor) return v;
    Compress(v);
    return vertices_[v].label;
  }

  void Compress(Number v) {
    for (; vertices_[vertices_[v].ancestor].ancestor; v = vertices_[v].ancestor) path_.push_back(v);
    for (; !path_.empty(); path_.pop_back()) {
      Vertex& vertex = vertices_[path_.back()];
      const Vertex& above = vertices_[vertex.ancestor];
      if (vertices_[above.label].semi < vertices_[vertex.label].semi) vertex.label = above.label;
      vertex.ancestor = above.ancestor;
    }
  }

  // --- Telling the trace ---

  BlockId BlockOf(Number v) const { return v ? vertices_[v].block : BlockId(); }

  [[gnu::cold]] void TraceNumbers() {
    for (const Number v : vertices_.ids()) {
      trace_->Add("dom.number",
                  {{"block", BlockOf(v)}, {"number", v}, {"parent", BlockOf(vertices_[v].parent)}});
    }
  }

  [[gnu::cold]] void TraceSemidominator(Number w) {
    Datum::List candidates;
    for (const BlockId predecessor : function_.predecessors(BlockOf(w))) {
      const Number v = number_[predecessor];
      if (v) candidates.push_back(Datum::Tuple(predecessor, BlockOf(Candidate(v))));
    }
    trace_->Add("dom.semi", {{"block", BlockOf(w)},
                             {"semi", BlockOf(vertices_[w].semi)},
                             {"candidates", Datum::ListOf(candidates)}});
  }

  [[gnu::cold]] void TraceImplicitDominator(Number v, Number u) {
    const Vertex& vertex = vertices_[v];
    trace_->Add("dom.implicit",
                {{"block", vertex.block},
                 {"semi", BlockOf(vertex.semi)},
                 {"least", BlockOf(u)},
                 {"idom", vertex.dom == vertex.semi ? BlockOf(vertex.dom) : BlockId()}});
  }

  [[gnu::cold]] void TraceExplicitDominator(const Vertex& vertex) {
    trace_->Add("dom.explicit", {{"block", vertex.block},
                                 {"like", BlockOf(vertex.dom)},
                                 {"idom", BlockOf(vertices_[vertex.dom].dom)}});
  }

  const Function& function_;
  Trace* const trace_;
  IdVector<BlockId, Number> number_;
  IdVector<Number, Vertex> vertices_;
  std::vector<Number> path_;
};

}  // namespace

DominatorTree::DominatorTree(const Function& function, Trace* trace)
    : nodes_(function.block_count()) {
  const LengauerTarjan algorithm(function, trace);
  const auto& vertices = algorithm.vertices();

  // A dominator has a lower number than all it dominates, so two sweeps lay out the preorder.
  for (uint32_t index = vertices.size(); index-- > 0;) {
    const auto& vertex = vertices[LengauerTarjan::Number(index)];
    Node& node = nodes_[vertex.block];
    ++node.size;
    if (!vertex.dom) continue;
    node.parent = vertices[vertex.dom].block;
    nodes_[node.parent].size += node.size;
  }
  preorder_.resize(vertices.size());
  IdVector<BlockId, uint32_t> next_child(function.block_count());
  for (const auto& vertex : vertices) {
    Node& node = nodes_[vertex.block];
    node.position = 0;
    if (node.parent) {
      node.depth = nodes_[node.parent].depth + 1;
      node.position = next_child[node.parent];
      next_child[node.parent] += node.size;
    }
    next_child[vertex.block] = node.position + 1;
    preorder_[node.position] = vertex.block;
  }
}

BlockId DominatorTree::CommonDominator(BlockId first, BlockId second) const {
  if (depth(first) > depth(second)) std::swap(first, second);
  while (!Dominates(first, second)) first = parent(first);
  return first;
}

DominanceFrontiers FindDominanceFrontiers(const Function& function, const DominatorTree& dominators,
                                          Trace* trace) {
  DominanceFrontiers::Pairs pairs;
  IdVector<BlockId, BlockId> latest_join(function.block_count());
  for (const BlockId join : dominators.preorder()) {
    for (const BlockId predecessor : function.predecessors(join)) {
      if (!dominators.Dominates(Function::entry(), predecessor)) continue;  // unreachable
      BlockId runner = predecessor;
      while (runner != dominators.parent(join) && latest_join[runner] != join) {
        latest_join[runner] = join;
        pairs.emplace_back(runner, join);
        if (trace)
          trace->Add("frontier.add",
                     {{"join", join}, {"predecessor", predecessor}, {"runner", runner}});
        runner = dominators.parent(runner);
      }
      if (trace && function.predecessors(join).size() > 1) {
        trace->Add("frontier.stop", {{"join", join},
                                     {"predecessor", predecessor},
                                     {"runner", runner},
                                     {"at_idom", runner == dominators.parent(join)}});
      }
    }
  }
  return {function.block_count(), pairs};
}

}  // namespace huecc::ssa
