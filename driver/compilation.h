// Takes one source file through the stages, in their order, as far as the goal asks.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "driver/explain/explainer.h"
#include "driver/measure/file_statistics.h"
#include "driver/options.h"
#include "driver/outcome.h"
#include "driver/time_report.h"
#include "frontend/preprocess/preprocessor.h"
#include "linker/whole_program.h"
#include "ssa/module.h"
#include "support/diagnostics.h"

namespace huecc::driver {

// What is left of a compilation once its tables are gone.
struct Product : Outcome {
  std::string contents;  // text, or the bytes of an object
  std::string make_rule;
  std::string page;  // for --explore
  std::vector<std::string> explained_functions;
  std::vector<InputFile> files_read;
  std::optional<FileStatistics> statistics;
};

class Compilation {
 public:
  Compilation(const Options& options, const Input& input, unsigned thread_count);

  // `make_target` is the default target of the make rule.
  Product Run(const std::string& make_target);
  // Merges the IR of objects, in place of reading the input, and makes one object of it.
  Product Run(const linker::IrGroup& group);

 private:
  Product Conclude(const std::function<void()>& stages);
  void RunStages();
  void Assemble(std::string_view text);
  void ColorGraph(std::string_view text);
  // Each returns whether there is a module to go on with.
  bool ReadC(FileContents contents);
  bool ReadSsa(FileContents contents);
  bool Translate(frontend::Preprocessor& preprocessor, size_t source_size);
  void CreateModule();
  void RequestDebugInfo();
  void StartExplaining(const frontend::TranslationUnit* unit,
                       std::span<const frontend::Token> tokens);
  void FinishExplaining();
  void Optimize();
  void Generate();
  [[noreturn]] void Interpret();

  void BeginStage(std::string_view stage);
  void AfterStep(std::string_view step, const ssa::Function& function);
  bool IsDumpedAfter(std::string_view step) const;
  std::string DisplayName() const { return input_.text == "-" ? "<stdin>" : input_.text; }

  const Options& options_;
  const Input& input_;
  unsigned thread_count_;
  std::string make_target_;
  SourceManager sources_;
  Interner names_;
  Diagnostics diagnostics_{sources_, names_, options_.diagnostics};
  std::optional<ssa::Module> module_;
  std::optional<explain::Explainer> explainer_;
  std::string stored_ir_;
  std::optional<TimeReport> time_report_;
  std::string_view stage_;
  Product product_;
};

}  // namespace huecc::driver
