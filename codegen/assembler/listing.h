// Pairs each line of a function's assembly with the bytes that it became, for the explorer. A label
// marks the start of each line, since where that is depends on how long the jumps turn out to be.
#pragma once

#include <string>
#include <vector>

#include "codegen/assembler/printer.h"
#include "codegen/assembler/stream.h"
#include "support/trace.h"

namespace huecc::codegen {

class Listing {
 public:
  Listing(const ssa::Module& module, ssa::SymbolId function, Stream& out, Trace& trace);

  // This is about the lines that follow.
  void SetSource(ssa::BlockId block, ssa::ValueId value) {
    block_ = block;
    value_ = value;
  }

  // Call these just before telling the stream.
  void Add(std::string_view text);
  void Add(Label label);
  void Add(const Instruction& instruction);
  void AddPadding(uint32_t alignment);
  void End() { Add(""); }

  // Adds an event "assembly.line" to the trace for each line.
  void Report(const Fragment& fragment) const;

 private:
  struct Line {
    std::string text;
    Label start;
    ssa::BlockId block;
    ssa::ValueId value;
  };

  Printer printer_;
  Stream& out_;
  Trace& trace_;
  ssa::BlockId block_;
  ssa::ValueId value_;
  std::vector<Line> lines_;
};

}  // namespace huecc::codegen
