// The compiler as a command: compiles each source, then links, runs or writes the results.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "driver/compilation.h"
#include "driver/options.h"
#include "driver/outcome.h"
#include "driver/process.h"

namespace huecc::driver {

class Driver {
 public:
  // `runtime_library` is the archive of helper routines that programs are linked with.
  Driver(std::string_view runtime_library, const LargeStacks& stacks)
      : runtime_library_(runtime_library), stacks_(stacks) {}

  // Returns the exit status. With --run, the program takes over the process instead.
  int Run(std::span<const std::string> arguments);

 private:
  void RunCommand();
  void CheckInputs();
  void CompileSources();
  void CheckExplainedFunctions() const;
  void WriteProducts(const Input& source, const Product& product);
  void Link();
  void WriteStatistics();
  void Write(const std::string& path, std::string_view contents, FileMode mode = FileMode::kData);

  std::string OutputPathFor(const Input& source) const;
  std::string MakeTargetFor(const Input& source) const;
  std::string RulePathFor(const Input& source) const;

  std::string_view runtime_library_;
  const LargeStacks& stacks_;
  Options options_;
  Outcome outcome_;
  std::vector<const Input*> sources_;
  std::vector<Product> products_;  // one for each source
  // Kept, so that a process that is about to end need not take it apart.
  std::unique_ptr<Compilation> only_compilation_;
  std::vector<InputFile> files_read_;
  std::vector<FileStatistics> statistics_;
};

}  // namespace huecc::driver
