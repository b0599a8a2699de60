#include "driver/explain/graphs.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_replace.h>

#include "ssa/analysis/dominators.h"
#include "ssa/analysis/order.h"

namespace huecc::driver::explain {
namespace {

// A quoted string whose lines are flush left.
std::string DotString(const std::string& text) {
  return '"' +
         absl::StrReplaceAll(text,
                             {{"\\", "\\\\"}, {"\"", "\\\""}, {"&", "&amp;"}, {"\n", "\\l"}}) +
         '"';
}

}  // namespace

void FunctionGraphs::BeginCluster(const ssa::FunctionPrinter& printer, std::string_view title) {
  const ssa::SymbolId symbol = printer.function().symbol;
  prefix_ = absl::StrCat("f", symbol.index(), "_", cluster_count_++, "_");
  const std::string label = std::string(printer.module().NameOf(symbol)).append(": ").append(title);
  absl::StrAppend(&text_, "  subgraph cluster_", prefix_, " {\n    label=", DotString(label), "\n");
}

void FunctionGraphs::AddNode(uint32_t node, const std::string& label, const std::string& style) {
  absl::StrAppend(&text_, "    ", prefix_, node, " [label=", DotString(label), style, "]\n");
}

void FunctionGraphs::AddEdge(uint32_t from, uint32_t to, const std::string& style) {
  absl::StrAppend(&text_, "    ", prefix_, from, " -> ", prefix_, to,
                  style.empty() ? "" : " [" + style + "]", "\n");
}

void FunctionGraphs::DrawBlocks(const ssa::Module& module, const ssa::Function& function) {
  const ssa::FunctionPrinter printer(module, function);
  if (choice_.cfg) DrawCfg(printer);
  if (choice_.dominators) DrawDominators(printer);
}

void FunctionGraphs::DrawCfg(const ssa::FunctionPrinter& printer) {
  const ssa::Function& function = printer.function();
  BeginCluster(printer, "control flow");
  for (const ssa::BlockId block : ssa::BlockOrder(function)) {
    AddNode(block.index(), printer.BlockText(block), " shape=box");
    const bool is_branch = function.Is(function.terminator(block), ssa::Opcode::kBranch);
    const std::span<const ssa::BlockId> successors = function.successors(block);
    for (const ssa::BlockId successor : successors) {
      AddEdge(block.index(), successor.index(),
              !is_branch                   ? ""
              : successor == successors[0] ? "label=yes"
                                           : "label=no");
    }
  }
  text_ += "  }\n";
}

void FunctionGraphs::DrawDominators(const ssa::FunctionPrinter& printer) {
  const ssa::DominatorTree dominators(printer.function());
  BeginCluster(printer, "dominators");
  for (const ssa::BlockId block : dominators.preorder()) {
    AddNode(block.index(), printer.Name(block), "");
    if (const ssa::BlockId parent = dominators.parent(block))
      AddEdge(parent.index(), block.index(), "");
  }
  text_ += "  }\n";
}

void FunctionGraphs::Record(Trace::Event event) {
  if (event.kind == "color.graph") {
    graph_ = std::move(event);
  } else if (event.kind == "color.result") {
    colors_ = std::move(event);
  }
}

// Not every allocator builds a graph.
void FunctionGraphs::DrawInterference(const ssa::FunctionPrinter& printer) {
  if (!choice_.interference || graph_.kind.empty()) return;
  const auto value_at = [](const Datum& tuple, size_t index) {
    return tuple.list()[index].As<ssa::ValueId>();
  };
  IdVector<ssa::ValueId, std::string> registers(printer.function().value_count());
  for (const Datum& color : colors_["registers"].list())
    registers[value_at(color, 0)] = color.list()[1].text();
  BeginCluster(printer, "interference");
  for (const Datum& node : graph_["nodes"].list()) {
    const ssa::ValueId value = value_at(node, 0);
    AddNode(value.index(), printer.Operand(value) + " in " + registers[value], "");
  }
  for (const auto& [field, style] :
       {std::pair{"edges", "dir=none"}, std::pair{"copies", "dir=none style=dashed"}}) {
    for (const Datum& edge : graph_[field].list())
      AddEdge(value_at(edge, 0).index(), value_at(edge, 1).index(), style);
  }
  text_ += "  }\n";
}

std::string MakeDotFile(const std::string& clusters) {
  return "digraph {\n  node [fontname=monospace]\n" + clusters + "}\n";
}

}  // namespace huecc::driver::explain
