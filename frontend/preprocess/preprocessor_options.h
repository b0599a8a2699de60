// What the driver tells the preprocessor.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace huecc::frontend {

// The answers to `__has_builtin(name)` and its kin. The tables behind them belong to the checker.
struct FeatureQueries {
  bool (*has_builtin)(std::string_view name) = nullptr;
  // `name` may have underscores around it.
  bool (*has_attribute)(std::string_view name) = nullptr;
  // For [[name]]: the date of its specification, such as 202311, or 0.
  int (*standard_attribute_version)(std::string_view name) = nullptr;
};

// A header that is built into the compiler.
struct EmbeddedHeader {
  std::string_view name;
  std::string_view text;
};

struct IncludeDirectory {
  std::string path;
  bool is_system = false;
  bool quotes_only = false;  // -iquote; these come first
  // If there are any, the directory is not on disk but holds just these.
  std::span<const EmbeddedHeader> embedded;
};

// Replaces the start of a path in __FILE__ or in debug information.
struct PrefixMapping {
  std::string from;
  std::string to;
};

// The last mapping that fits wins.
std::string MapPrefix(std::span<const PrefixMapping> mappings, std::string_view path);

struct PreprocessorOptions {
  std::vector<IncludeDirectory> include_directories;  // in the order of search
  std::vector<std::string> embed_directories;
  // The directives that flags stand for, in the order in which they take effect.
  std::string command_line_directives;  // -D and -U
  std::string macro_includes;           // -imacros
  std::string forced_includes;          // -include
  std::vector<PrefixMapping> prefix_mappings;
  FeatureQueries features;
  bool predefine_target_macros = true;  // off with -undef
  bool is_assembly = false;             // a .S file: what is not valid C passes through
  bool is_preprocessed = false;         // a .i file: its macros have been replaced already
  bool allow_missing_headers = false;   // -MG

  // For -E.
  bool line_markers = true;         // off with -P
  bool print_tokens = true;         // off with -dM and -M
  bool print_definitions = false;   // -dD: each #define and #undef, in its place
  bool print_comments = false;      // -C
  bool print_final_macros = false;  // -dM
};

}  // namespace huecc::frontend
