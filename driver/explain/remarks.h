// Makes the sentence of a decision, for the terminal and for the page alike.
//
// The algorithm that decides writes the sentence, as the field "remark" of an event. It may quote
// the event's other fields:
//   {cost}    as it is
//   {%value}  a value, by its variable: "'sum'", or "a temporary from line 7"
//   {!value}  an instruction's opcode: "store"
//   {@value}  an instruction's place: "line 7"
//   {#block}  a block's place, likewise
// The remark is about the instruction in the field "at", or else in "value".
#pragma once

#include <optional>
#include <string>

#include "ssa/module.h"
#include "support/diagnostics.h"
#include "support/trace.h"

namespace huecc::driver::explain {

struct Remark {
  std::string_view kind;
  std::string text;
  ssa::ValueId subject;
  SourceLocation location;
  ssa::SymbolId inlined_into;  // if the subject is a copy of another function's code

  std::string_view topic() const { return kind.substr(0, kind.find('.')); }
};

// Gives nothing for an event that is only a step.
std::optional<Remark> RemarkOf(const Trace::Event& event, const ssa::Module& module,
                               const ssa::Function& function, const SourceManager& sources);

// In the order of the source, and each just once.
void PrintRemarks(std::vector<Remark> remarks, const ssa::Module& module, Diagnostics& diagnostics);

}  // namespace huecc::driver::explain
