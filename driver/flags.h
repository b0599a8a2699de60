// The one table of command-line flags. The parser, --help, the man page and the shell completion
// all read it.
#pragma once

#include <optional>
#include <ranges>
#include <span>
#include <string>
#include <string_view>

#include "driver/options.h"

namespace huecc::driver {

// Options, and what is known only while the command line is being read.
struct ParsedFlags : Options {
  std::optional<InputKind> forced_kind;  // -x
  bool has_level = false;                // -O
  std::optional<bool> color;
  std::optional<bool> gnu89_inline;
  std::optional<bool> strict_aliasing;
  std::optional<bool> frame_pointer;
  std::optional<bool> tail_calls;
  std::vector<std::string> preprocessor_words;  // -Wp
};

struct FlagUse {
  std::string_view text;  // the whole argument
  std::string value;
  bool on;  // false for the "no-" form of a switch
};

struct Flag {
  enum Form : uint8_t {
    kPlain,     // -c
    kSwitch,    // -fcommon, -fno-common
    kJoined,    // -std=c11
    kSeparate,  // -Xlinker word
    kEither,    // -Idir, -I dir
  };

  // Several names, with spaces between them, share a row.
  std::string_view names;
  Form form;
  std::string_view value;  // what --help calls it; a list such as "a|b" is offered for completion
  std::string_view help;   // empty for a flag that is accepted but not listed
  void (*apply)(ParsedFlags& options, const FlagUse& use);
};

constexpr auto NamesOf(const Flag& flag) {
  return std::views::split(flag.names, ' ') | std::views::transform([](auto name) {
           return std::string_view(name.begin(), name.end());
         });
}

struct FlagGroup {
  std::string_view title;
  std::span<const Flag> flags;
};

std::span<const FlagGroup> FlagGroups();
// The flag that has exactly this name, or null.
const Flag* FindFlag(std::string_view name);

}  // namespace huecc::driver
