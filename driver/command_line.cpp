// Reads the command line by the table of flags, and settles what flags imply for each other.
#include <absl/strings/ascii.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "driver/explain/page.h"
#include "driver/flags.h"
#include "driver/options.h"
#include "driver/toolchain.h"
#include "regalloc/allocator.h"
#include "support/errors.h"

namespace huecc::driver {
namespace {

constexpr int kMaxResponseFiles = 2000;

// Words are separated by white space. Quotes group, and a backslash escapes.
std::vector<std::string> SplitResponseFile(std::string_view text) {
  std::vector<std::string> words;
  bool in_word = false;
  char quote = 0;
  for (size_t index = 0; index < text.size(); ++index) {
    const char byte = text[index];
    const bool was_in_word = std::exchange(in_word, quote != 0 || !absl::ascii_isspace(byte));
    if (!in_word) continue;
    if (!was_in_word) words.emplace_back();
    if (byte == '\\' && index + 1 < text.size()) {
      words.back() += text[++index];
    } else if (quote == 0 ? byte == '"' || byte == '\'' : byte == quote) {
      quote = quote == 0 ? byte : '\0';
    } else {
      words.back() += byte;
    }
  }
  return words;
}

std::vector<std::string> ExpandResponseFiles(std::span<const std::string> arguments) {
  std::vector<std::string> words(arguments.begin(), arguments.end());
  int files_read = 0;
  for (auto word = words.begin(); word != words.end() && *word != "--";) {
    if (!word->starts_with('@')) {
      ++word;
      continue;
    }
    if (++files_read > kMaxResponseFiles) throw FatalError("'" + *word + "' refers to itself");
    const auto inner = SplitResponseFile(FileContents::Read(word->substr(1)).text());
    word = words.insert(words.erase(word), inner.begin(), inner.end());
  }
  return words;
}

struct Match {
  const Flag* flag = nullptr;
  size_t length = 0;  // of the argument's start that is the flag's name
  bool on = true;
};

// The longest name wins, so that -Wl, is not taken for -W.
Match MatchFlag(std::string_view argument) {
  if (const Flag* const flag = FindFlag(argument)) return {flag, argument.size()};
  if (argument.starts_with("-fno-")) {
    const Flag* const flag = FindFlag("-f" + std::string(argument.substr(5)));
    if (flag != nullptr && flag->form == Flag::kSwitch) return {flag, argument.size(), false};
  }
  constexpr size_t kLongestPrefix = 32;
  for (size_t length = std::min(argument.size() - 1, kLongestPrefix); length >= 2; --length) {
    const Flag* const flag = FindFlag(argument.substr(0, length));
    if (flag != nullptr && (flag->form == Flag::kJoined || flag->form == Flag::kEither)) {
      return {flag, length};
    }
  }
  return {};
}

InputKind KindOfFile(std::string_view path) {
  constexpr std::pair<std::string_view, InputKind> kExtensions[] = {
      {".c", InputKind::kC},
      {".i", InputKind::kPreprocessedC},
      {".h", InputKind::kHeader},
      {".ssa", InputKind::kSsa},
      {".col", InputKind::kGraph},
      {".problem", InputKind::kGraph},
      {".s", InputKind::kAssembly},
      {".S", InputKind::kAssemblyWithCpp},
      {".sx", InputKind::kAssemblyWithCpp}};
  if (path == "-") return InputKind::kC;
  const std::string_view extension = ExtensionOf(path);
  for (const auto& [known, kind] : kExtensions) {
    if (extension == known) return kind;
  }
  for (const std::string_view other : {".cc", ".cpp", ".cxx", ".C", ".m"}) {
    if (extension == other)
      throw FatalError("'" + std::string(path) + "' is not C, which is all that huecc compiles");
  }
  return InputKind::kLinkerFile;
}

void ReadArguments(std::span<const std::string> arguments, ParsedFlags& options) {
  for (auto next = arguments.begin(); next != arguments.end();) {
    const std::string& argument = *next++;
    if (argument == "--") return options.program_arguments.assign(next, arguments.end());
    if (argument.size() < 2 || argument[0] != '-') {
      options.inputs.push_back(
          {options.forced_kind ? *options.forced_kind : KindOfFile(argument), argument});
      continue;
    }
    const auto [flag, length, on] = MatchFlag(argument);
    if (flag == nullptr) throw FatalError("unknown or unsupported option '" + argument + "'");
    FlagUse use{argument, argument.substr(length), on};
    if (flag->form == Flag::kSeparate || (flag->form == Flag::kEither && use.value.empty())) {
      if (next == arguments.end()) throw FatalError("'" + argument + "' needs an argument");
      use.value = *next++;
    }
    flag->apply(options, use);
  }
}

// Given straight to the preprocessor, -MD and -MMD take the name of the file to write.
void ReadPreprocessorWords(ParsedFlags& options) {
  std::vector<std::string> words;
  for (std::string& word : std::exchange(options.preprocessor_words, {})) {
    words.push_back(std::move(word));
    if (words.back() == "-MD" || words.back() == "-MMD") words.emplace_back("-MF");
  }
  ReadArguments(words, options);
}

unsigned ProcessorCount() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

bool WantsColor() {
  const char* const refusal = std::getenv("NO_COLOR");
  const char* const terminal = std::getenv("TERM");
  return (refusal == nullptr || *refusal == '\0') && terminal != nullptr &&
         std::string_view(terminal) != "dumb" && isatty(STDERR_FILENO) != 0;
}

void SettleCodeOptions(ParsedFlags& options) {
  codegen::Options& code = options.code;
  code.output.is_assembly = options.goal == Goal::kAssembly;
  code.output.is_position_independent = options.language.pic;
  code.optimize = options.passes.level > 0;
  code.prefers_size = options.passes.prefers_size;
  code.makes_tail_calls = options.tail_calls.value_or(options.passes.level >= 2);
  code.keeps_frame_pointer = options.frame_pointer.value_or(!code.optimize);
  code.stack_protector = static_cast<codegen::StackProtector>(options.language.stack_protector);
  code.verify = options.verify;
  code.counting.is_atomic = options.profile.is_atomic;
  if (code.register_limit < codegen::kFewestRegisters) {
    throw FatalError("--registers must be at least " + std::to_string(codegen::kFewestRegisters));
  }
  code.register_limit = std::min(code.register_limit, codegen::kAllRegisters);
  regalloc::CheckSettings(code.allocation);
  if (code.allocation.spill_heuristic == regalloc::SpillHeuristic::kProfile && !options.profile.use)
    throw FatalError("--spill=profile needs -fprofile-use");
}

void SettleGraphs(Options& options) {
  const auto graphs = std::ranges::count(options.inputs, InputKind::kGraph, &Input::kind);
  if (graphs == 0) return;
  if (options.inputs.size() > 1) throw FatalError("a graph to color must be the only input");
  options.goal = Goal::kColors;
  if (options.output.empty()) options.output = "-";
}

// There is little to explain unless the passes run.
void SettleExplaining(ParsedFlags& options) {
  const ExplainSettings& explain = options.explain;
  if (!options.has_level && (explain.has_page() || !explain.remark_topics.empty()))
    options.passes.level = 2;
  if (explain.has_page() && options.goal == Goal::kLink && options.output.empty()) {
    options.goal = Goal::kObject;
    options.discards_code = true;
  }
}

void SettleDefaults(ParsedFlags& options) {
  if (options.thread_count == 0) options.thread_count = ProcessorCount();
  if (options.time_report || !options.dump_after.empty()) options.thread_count = 1;
  frontend::LanguageOptions& language = options.language;
  language.optimizing = options.passes.level > 0;
  language.optimizing_for_size = options.passes.prefers_size;
  language.strict_aliasing = options.strict_aliasing.value_or(options.passes.level >= 2);
  language.gnu89_inline =
      options.gnu89_inline.value_or(!language.AtLeast(frontend::Standard::kC99));
  language.trigraphs |= !language.gnu && !language.AtLeast(frontend::Standard::kC23);
  options.passes.makes_code = options.goal > Goal::kSsa;
  options.passes.knows_library = language.builtins && language.disabled_builtins.empty();
  options.preprocessor.include_directories = IncludeDirectories(options);
  options.diagnostics.color = options.color ? *options.color : WantsColor();
}

bool IsStage(std::string_view name) {
  const auto is_selected = [&](std::string_view step) { return passes::Selects(name, step); };
  return name == "all" || name == "lower" || std::ranges::any_of(codegen::kStages, is_selected) ||
         std::ranges::any_of(passes::StepNames(), is_selected);
}

void CheckExplaining(const Options& options) {
  const ExplainSettings& explain = options.explain;
  if (!explain.any() && !explain.functions.empty())
    throw FatalError("--functions is for --explore, --remarks and --emit=dot");
  if (!explain.remark_topics.empty() && options.goal < Goal::kSsa)
    throw FatalError("--remarks needs a command that makes IR or machine code");
  if (!explain.has_page() && !explain.graphs.any()) return;
  const std::string flag = explain.has_page() ? "--explore" : "--emit=dot";
  if (options.goal < Goal::kObject || options.goal == Goal::kInterpret)
    throw FatalError(flag + " needs a command that makes machine code");
  const auto is_compiled = [](const Input& input) { return input.kind <= InputKind::kSsa; };
  if (explain.has_page() ? std::ranges::count_if(options.inputs, is_compiled) != 1
                         : !std::ranges::all_of(options.inputs, is_compiled)) {
    throw FatalError(
        flag + (explain.has_page() ? " takes one C or .ssa file" : " takes only C and .ssa files"));
  }
  if (!explain.has_page()) return;
  if (explain.page_path == options.output) throw FatalError("--explore and -o name the same file");
  explain::CheckPageIsAvailable(explain.page_path);
}

void CheckConsistency(const Options& options) {
  for (const std::string& stage : options.dump_after) {
    if (!IsStage(stage))
      throw FatalError("there is no stage '" + stage + "'; --help=passes lists them");
  }
  const auto sources = std::ranges::count_if(options.inputs, &Input::is_source);
  if (sources > 1 && options.goal <= Goal::kObject && options.goal != Goal::kCheck &&
      !options.output.empty() && options.output != "-") {
    throw FatalError("-o names one file, but each of the inputs makes its own");
  }
  if (!options.program_arguments.empty() && options.goal != Goal::kRun &&
      options.goal != Goal::kInterpret) {
    throw FatalError("the arguments after '--' are for --run or --interpret");
  }
  if (!options.statistics_path.empty() &&
      (options.goal < Goal::kSsa || options.goal == Goal::kInterpret)) {
    throw FatalError("--stats needs a command that makes IR or machine code");
  }
  if (options.preprocessor.allow_missing_headers && !options.dependencies.replaces_output) {
    throw FatalError("-MG needs -M or -MM");
  }
}

}  // namespace

Options ParseCommandLine(std::span<const std::string> arguments) {
  ParsedFlags options;
  ReadArguments(ExpandResponseFiles(arguments), options);
  ReadPreprocessorWords(options);
  SettleExplaining(options);
  SettleGraphs(options);
  SettleDefaults(options);
  SettleCodeOptions(options);
  CheckConsistency(options);
  CheckExplaining(options);
  return options;
}

}  // namespace huecc::driver
