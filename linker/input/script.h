// Parses the small scripts that linkers read: those that stand in for a library, such as libc.so,
// and version scripts. Scripts that lay out sections are refused.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace huecc::linker {

struct ScriptInput {
  std::string_view name;  // a path, or -lNAME
  bool as_needed;
};

//   GROUP ( libc.so.6 libc_nonshared.a AS_NEEDED ( ld-linux-x86-64.so.2 ) )
std::vector<ScriptInput> ParseLibraryScript(const std::string& path, std::string_view text);

struct VersionNode {
  std::string_view name;  // empty in a script with no versions, and in a dynamic list
  std::vector<std::string_view> globals;
  std::vector<std::string_view> locals;
  std::vector<std::string_view> parents;
};

//   V2 { global: open; read_*; local: *; } V1;
std::vector<VersionNode> ParseVersionScript(const std::string& path, std::string_view text);

}  // namespace huecc::linker
