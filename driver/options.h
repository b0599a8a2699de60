// The command line, parsed.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "codegen/codegen.h"
#include "driver/explain/settings.h"
#include "frontend/language_options.h"
#include "frontend/preprocess/preprocessor_options.h"
#include "passes/pipeline.h"
#include "support/diagnostics.h"

namespace huecc::driver {

// The last thing to do. Given several, the earliest wins, as in gcc.
enum class Goal : uint8_t {
  kPreprocess,  // -E, -M
  kColors,      // of a graph
  kTokens,
  kAst,
  kCheck,  // -fsyntax-only
  kSsa,
  kAssembly,  // -S
  kObject,    // -c
  kInterpret,
  kRun,
  kLink,
};

enum class InputKind : uint8_t {
  kC,
  kPreprocessedC,
  kHeader,
  kSsa,
  kAssembly,
  kAssemblyWithCpp,
  kGraph,
  kLinkerFile,
  kLinkerWord,  // a library, or a word of -Wl; its place among the files matters
};

struct Input {
  InputKind kind;
  std::string text;  // the path, or the word

  bool is_source() const { return kind < InputKind::kLinkerFile; }
};

struct IncludePaths {
  std::vector<std::string> quote;   // -iquote
  std::vector<std::string> user;    // -I
  std::vector<std::string> system;  // -isystem
  std::vector<std::string> after;   // -idirafter
  bool standard = true;             // off with -nostdinc
};

// The -M family.
struct DependencyOptions {
  bool is_wanted = false;
  bool replaces_output = false;  // -M and -MM, as against -MD and -MMD
  bool lists_system_headers = true;
  bool phony_targets = false;
  std::string file;
  std::vector<std::string> targets;  // quoted for make
};

struct LinkSettings {
  std::vector<std::string> library_paths;
  bool shared = false;
  bool relocatable = false;
  bool is_static = false;
  std::optional<bool> pie;  // by default, unless static
  bool start_files = true;
  bool default_libraries = true;
};

struct ProfileSettings {
  bool generate = false;
  bool use = false;
  std::string path;  // a folder for the profiles, or the one file to use
  bool is_atomic = false;
};

struct Options {
  std::vector<Input> inputs;
  std::string output;
  Goal goal = Goal::kLink;
  std::vector<std::string> program_arguments;  // after --

  frontend::LanguageOptions language;
  frontend::PreprocessorOptions preprocessor;
  IncludePaths include_paths;
  DependencyOptions dependencies;
  bool lists_headers = false;  // -H
  DiagnosticOptions diagnostics;
  passes::Options passes;
  codegen::Options code;
  bool semantic_interposition = true;
  std::vector<frontend::PrefixMapping> debug_prefix_mappings;
  bool stores_ir = false;  // -flto
  bool links_ir = true;    // off with -fno-lto
  ProfileSettings profile;
  LinkSettings link;
  std::string sysroot;

  ssa::PhiPlacement phi_placement = ssa::PhiPlacement::kPruned;
  ExplainSettings explain;
  bool discards_code = false;  // --explore with no other output asked for
  bool verify = false;
  std::vector<std::string> dump_after;
  std::string statistics_path;
  bool time_report = false;
  unsigned thread_count = 0;  // by default, one for each processor
  bool verbose = false;
  // Such as --version or -print-prog-name=ld. They are answered in place of compiling.
  std::vector<std::string> queries;
};

// Expands @file arguments too. Throws FatalError.
Options ParseCommandLine(std::span<const std::string> arguments);

}  // namespace huecc::driver
