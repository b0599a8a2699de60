// Watches the chosen functions go through one compilation, for --explore, --remarks and --emit=dot.
// All three only read the functions and their traces: the code is the same with them or without.
#pragma once

#include <memory>
#include <span>

#include "driver/options.h"
#include "frontend/preprocess/token.h"
#include "ssa/text/printer.h"
#include "support/trace.h"

namespace huecc::frontend {
class TranslationUnit;
}

namespace huecc::driver::explain {

struct Remark;
class SourceTable;

class Explainer {
 public:
  // Gives the chosen functions their traces, so from now on only one thread may work on `module`.
  // For a .ssa file there is no `unit`.
  Explainer(const Options& options, ssa::Module& module, Diagnostics& diagnostics,
            const frontend::TranslationUnit* unit, std::span<const frontend::Token> tokens);
  ~Explainer();

  // `notation` is given for the stages of the back end. It and `function` must then last until the
  // function's code is written.
  void AfterStage(std::string_view stage, const ssa::Function& function,
                  const ssa::PrintOptions* notation = nullptr);
  void AfterOptimizing();
  std::vector<std::string> FunctionNames() const;

  // Each of these is for the end of the compilation.
  void PrintRemarks();
  std::string Page();
  std::string Graphs() const;

 private:
  struct Watched;

  std::vector<ssa::SymbolId> ChooseFunctions();
  void OnEvent(Watched& watched, Trace::Event event);
  const ssa::Function& BodyOf(ssa::SymbolId symbol) const {
    return module_.functions[module_.symbols[symbol].function];
  }

  const Options& options_;
  const ExplainSettings& settings_;
  ssa::Module& module_;
  Diagnostics& diagnostics_;
  std::unique_ptr<SourceTable> source_table_;
  std::vector<ssa::SymbolId> chosen_;
  IdVector<ssa::SymbolId, std::unique_ptr<Watched>> watched_;
  std::vector<std::string> unrecorded_;
  size_t left_out_count_ = 0;  // of those, for want of room
  std::vector<Remark> remarks_;
};

}  // namespace huecc::driver::explain
