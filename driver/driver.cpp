#include "driver/driver.h"

#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "driver/link_line.h"
#include "driver/toolchain.h"
#include "driver/whole_program.h"
#include "support/activity.h"
#include "support/errors.h"
#include "support/parallel.h"

namespace huecc::driver {
namespace {

// Counts each file as a little more than its size, for the headers that it will include.
bool AreWorthThreads(std::span<const Input* const> sources) {
  constexpr size_t kHeaderAllowance = 2 * 1024;
  constexpr size_t kEnough = 16 * 1024;
  size_t total = 0;
  for (const Input* source : sources) {
    struct stat status;
    if (stat(source->text.c_str(), &status) == 0) total += status.st_size + kHeaderAllowance;
    if (total >= kEnough) return true;
  }
  return false;
}

// In the current directory, as gcc has it.
std::string WithExtension(const Input& source, std::string_view extension) {
  return std::string(WithoutExtension(BaseNameOf(source.text))).append(extension);
}

// The executable is never on disk, so there is nothing to clean up.
[[noreturn]] void Execute(std::string_view image, std::string name,
                          std::vector<std::string> arguments) {
  std::vector<char*> pointers{name.data()};
  for (std::string& argument : arguments) pointers.push_back(argument.data());
  pointers.push_back(nullptr);
  const int file = memfd_create("huecc-run", MFD_CLOEXEC);
  if (file >= 0 && write(file, image.data(), image.size()) == static_cast<ssize_t>(image.size())) {
    fexecve(file, pointers.data(), environ);
  }
  throw FatalError("cannot run the program: " + std::string(std::strerror(errno)));
}

}  // namespace

int Driver::Run(std::span<const std::string> arguments) {
  outcome_.Guard([&] {
    options_ = ParseCommandLine(arguments);
    RunCommand();
  });
  PrintToStandardError(outcome_.messages);
  return static_cast<int>(outcome_.status);
}

void Driver::RunCommand() {
  for (const std::string& query : options_.queries) WriteFile("-", Answer(options_, query));
  if (options_.verbose) PrintToStandardError(DescribeSetup(options_));
  if (!options_.queries.empty() || (options_.verbose && options_.inputs.empty())) return;
  CheckInputs();
  CompileSources();
  for (size_t index = 0; index < sources_.size(); ++index) {
    const Product& product = products_[index];
    outcome_.Fail(product.status, product.messages);
    if (product.status != Status::kSuccess) continue;
    outcome_.Guard([&] { WriteProducts(*sources_[index], product); });
  }
  if (outcome_.status != Status::kSuccess) return;
  CheckExplainedFunctions();
  options_.goal >= Goal::kRun ? Link() : WriteStatistics();
}

void Driver::CheckInputs() {
  if (options_.inputs.empty()) throw FatalError("no input files; --help lists the options");
  for (Input& input : options_.inputs) {
    if (input.kind == InputKind::kLinkerWord) continue;
    files_read_.push_back({input.text});
    if (input.kind == InputKind::kHeader && options_.goal >= Goal::kObject) {
      throw FatalError("'" + input.text +
                       "' is a header, and precompiled headers are not supported");
    }
    if (input.is_source()) {
      sources_.push_back(&input);
    } else if (options_.goal < Goal::kRun) {
      if (!FileExists(input.text)) throw FatalError("cannot find '" + input.text + "'");
      outcome_.messages +=
          "huecc: warning: '" + input.text + "' is not used, since nothing is linked\n";
    }
  }
  if (options_.goal == Goal::kInterpret && sources_.size() != 1) {
    throw FatalError("--interpret takes one source file");
  }
}

// The threads go to the files if there are several, and otherwise to the one file's functions.
void Driver::CompileSources() {
  const unsigned threads = options_.thread_count;
  products_.resize(sources_.size());
  const bool is_alone = sources_.size() == 1;
  ParallelFor(
      sources_.size(), !is_alone && AreWorthThreads(sources_) ? threads : 1, [&](size_t index) {
        const Input& source = *sources_[index];
        auto compilation = std::make_unique<Compilation>(options_, source, is_alone ? threads : 1);
        products_[index] = compilation->Run(MakeTargetFor(source));
        if (is_alone) only_compilation_ = std::move(compilation);
      });
  for (Product& product : products_) {
    std::ranges::move(product.files_read, std::back_inserter(files_read_));
    if (product.statistics) statistics_.push_back(std::move(*product.statistics));
  }
}

void Driver::CheckExplainedFunctions() const {
  for (const std::string& name : options_.explain.functions) {
    const auto has_it = [&](const Product& product) {
      return std::ranges::contains(product.explained_functions, name);
    };
    if (std::ranges::none_of(products_, has_it)) throw FatalError(NoSuchFunction(name));
  }
}

void Driver::WriteProducts(const Input& source, const Product& product) {
  if (!product.page.empty()) Write(options_.explain.page_path, product.page);
  if (!product.make_rule.empty()) Write(RulePathFor(source), product.make_rule);
  if (options_.goal <= Goal::kObject && options_.goal != Goal::kCheck &&
      !options_.dependencies.replaces_output && !options_.discards_code) {
    Write(OutputPathFor(source), product.contents);
  }
}

void Driver::Link() {
  current_activity = {"link"};
  std::optional<TimeReport> time_report;
  if (options_.time_report) time_report.emplace();
  std::vector<std::string_view> objects;
  objects.reserve(products_.size());
  for (const Product& product : products_) objects.push_back(product.contents);
  linker::LinkOptions link = MakeLinkOptions(options_, objects, runtime_library_);
  if (options_.links_ir) {
    link.compile_ir = [&](const linker::IrGroup& group) {
      return CompileIr(options_, group, outcome_, statistics_);
    };
  }
  if (options_.verbose) PrintToStandardError(DescribeLink(link));
  if (link.print_version) WriteFile("-", linker::VersionText());
  if (link.print_help) WriteFile("-", linker::HelpText());
  if (link.stop_after_printing || (link.print_version && files_read_.empty())) return;

  const linker::LinkResult result = linker::Link(link);
  if (outcome_.status != Status::kSuccess) return;
  for (const std::string& warning : result.warnings)
    outcome_.messages += "huecc: warning: " + warning + '\n';
  if (time_report) {
    time_report->Lap("link");
    outcome_.messages += time_report->Print(link.output_path);
  }
  for (const std::string& path : result.files_read) files_read_.push_back({path});
  WriteStatistics();
  if (!link.map_path.empty()) Write(link.map_path, result.map);
  if (options_.goal == Goal::kRun) {
    PrintToStandardError(std::exchange(outcome_.messages, {}));
    stacks_.RestoreLimit();
    Execute(result.image.bytes(), options_.inputs.front().text, options_.program_arguments);
  }
  const bool is_object = link.output_kind == linker::OutputKind::kRelocatable;
  Write(link.output_path, result.image.bytes(),
        is_object ? FileMode::kData : FileMode::kExecutable);
}

void Driver::WriteStatistics() {
  if (!options_.statistics_path.empty())
    Write(options_.statistics_path, StatisticsAsJson(statistics_));
}

void Driver::Write(const std::string& path, std::string_view contents, FileMode mode) {
  if (const InputFile* const input = path == "-" ? nullptr : FindSameFile(path, files_read_)) {
    throw FatalError("the output '" + path + "' would overwrite the input '" + input->path + "'");
  }
  WriteFile(path, contents, mode);
}

std::string Driver::OutputPathFor(const Input& source) const {
  if (!options_.output.empty()) return options_.output;
  if (options_.goal == Goal::kPreprocess) return "-";
  return WithExtension(source, options_.goal == Goal::kAssembly ? ".s" : ".o");
}

std::string Driver::MakeTargetFor(const Input& source) const {
  const bool names_target = !options_.output.empty() && options_.goal != Goal::kPreprocess;
  return names_target ? options_.output : WithExtension(source, ".o");
}

std::string Driver::RulePathFor(const Input& source) const {
  if (!options_.dependencies.file.empty()) return options_.dependencies.file;
  if (options_.dependencies.replaces_output) return OutputPathFor(source);
  if (options_.output.empty() || options_.output == "-") return WithExtension(source, ".d");
  return std::string(WithoutExtension(options_.output)) + ".d";
}

}  // namespace huecc::driver
