// What the user asked to be shown: --explore, --remarks and --emit=dot.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace huecc::driver {

// A remark's topic is the first word of its event's kind.
inline constexpr std::array<std::string_view, 6> kRemarkTopics{"phi",   "rewrite", "inline",
                                                               "hoist", "spill",   "color"};

struct GraphChoice {
  bool cfg = false;
  bool dominators = false;
  bool interference = false;

  bool any() const { return cfg || dominators || interference; }
};

struct ExplainSettings {
  std::string page_path;
  std::vector<std::string> remark_topics;
  GraphChoice graphs;
  std::vector<std::string> functions;  // if empty, all that are not from system headers

  bool has_page() const { return !page_path.empty(); }
  bool any() const { return has_page() || !remark_topics.empty() || graphs.any(); }
};

inline std::string NoSuchFunction(const std::string& name) {
  return "--functions names '" + name + "', but no such function is compiled";
}

}  // namespace huecc::driver
