// A node with fewer neighbors than allowed registers is sure to get one, whatever they take, so it
// can leave the graph. If there is no such node, another one goes, in hope.
#include <queue>

#include "regalloc/coloring/coloring.h"

namespace huecc::regalloc {
namespace {

// Keeping the queue exact for nodes that are further than this from leaving is not worth the time.
constexpr int kMostExcessTracked = 128;

class Simplifier {
 public:
  Simplifier(const Graph& graph, Outlook outlook, const GraphTrace* trace, int further_colors)
      : graph_(graph), outlook_(outlook), trace_(trace), excess_(graph.nodes.size()) {
    order_.reserve(graph.nodes.size());
    for (const NodeId node : graph.nodes.ids()) {
      excess_[node] = graph.degree(node) - graph.nodes[node].allowed.size() - further_colors;
      if (excess_[node] < 0) order_.push_back(node);
    }
  }

  std::vector<NodeId> Run() {
    for (size_t next = 0; next < graph_.nodes.size(); ++next) {
      if (next == order_.size()) order_.push_back(PickOptimistically());
      for (const NodeId neighbor : graph_.neighbors[order_[next]]) LoseNeighbor(neighbor);
    }
    if (trace_) TraceOrder();
    return std::move(order_);
  }

 private:
  using Entry = std::pair<float, NodeId>;

  void LoseNeighbor(NodeId node) {
    if (excess_[node] < 0) return;
    if (--excess_[node] < 0) return order_.push_back(node);
    if (has_been_blocked_ && outlook_ == Outlook::kColorable && excess_[node] < kMostExcessTracked)
      candidates_.emplace(Rank(node), node);
  }

  // The lowest goes first: the node that comes closest to being safe, or the cheapest to spill.
  float Rank(NodeId node) const {
    if (outlook_ == Outlook::kColorable) return excess_[node];
    return graph_.Price(node, excess_[node] + graph_.nodes[node].allowed.size());
  }

  NodeId PickOptimistically() {
    if (!std::exchange(has_been_blocked_, true)) {
      for (const NodeId node : graph_.nodes.ids()) {
        if (excess_[node] >= 0) candidates_.emplace(Rank(node), node);
      }
    }
    while (true) {
      const auto [rank, node] = candidates_.top();
      candidates_.pop();
      if (excess_[node] < 0) continue;
      if (Rank(node) > rank) {  // a price rises as neighbors leave
        candidates_.emplace(Rank(node), node);
        continue;
      }
      excess_[node] = -1;
      return node;
    }
  }

  void TraceOrder() const {
    IdVector<NodeId, uint8_t> is_present(graph_.nodes.size(), true);
    for (const NodeId node : order_) {
      is_present[node] = false;
      trace_->Simplify(node, std::ranges::count_if(graph_.neighbors[node], [&](NodeId neighbor) {
                         return is_present[neighbor];
                       }));
    }
  }

  const Graph& graph_;
  const Outlook outlook_;
  const GraphTrace* trace_;
  IdVector<NodeId, int> excess_;  // neighbors less registers; negative once a node is in order_
  std::vector<NodeId> order_;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> candidates_;
  bool has_been_blocked_ = false;
};

}  // namespace

std::vector<NodeId> Simplify(const Graph& graph, Outlook outlook, const GraphTrace* trace,
                             int further_colors) {
  return Simplifier(graph, outlook, trace, further_colors).Run();
}

}  // namespace huecc::regalloc
