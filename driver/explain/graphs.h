// For --emit=dot: one Graphviz graph, with a cluster for each drawing of each function.
#pragma once

#include <string>

#include "driver/explain/settings.h"
#include "ssa/text/printer.h"
#include "support/trace.h"

namespace huecc::driver::explain {

// The clusters of one function.
class FunctionGraphs {
 public:
  explicit FunctionGraphs(GraphChoice choice) : choice_(choice) {}

  // Blocks and values are named as in --emit=ssa.
  void DrawBlocks(const ssa::Module& module, const ssa::Function& function);
  // Keeps the allocator's last graph, and its colors, for DrawInterference.
  void Record(Trace::Event event);
  // Values are named as in --dump-after=regalloc.
  void DrawInterference(const ssa::FunctionPrinter& printer);

  const std::string& clusters() const { return text_; }

 private:
  void DrawCfg(const ssa::FunctionPrinter& printer);
  void DrawDominators(const ssa::FunctionPrinter& printer);
  void BeginCluster(const ssa::FunctionPrinter& printer, std::string_view title);
  void AddNode(uint32_t node, const std::string& label, const std::string& style);
  void AddEdge(uint32_t from, uint32_t to, const std::string& style);

  GraphChoice choice_;
  Trace::Event graph_, colors_;
  std::string text_;
  std::string prefix_;  // keeps this cluster's nodes apart from all others
  int cluster_count_ = 0;
};

std::string MakeDotFile(const std::string& clusters);

}  // namespace huecc::driver::explain
