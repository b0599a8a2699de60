#include "driver/dependencies.h"

namespace huecc::driver {

std::string QuoteForMake(std::string_view path) {
  while (path.starts_with("./"))
    path.remove_prefix(std::min(path.find_first_not_of('/', 1), path.size()));
  std::string quoted;
  for (const char byte : path) {
    if (byte == ' ' || byte == '\t') {
      // Backslashes are special only before a space.
      quoted.append(quoted.size() - quoted.find_last_not_of('\\'), '\\');
    }
    if (byte == '#') quoted += '\\';
    if (byte == '$') quoted += '$';
    quoted += byte;
  }
  return quoted;
}

std::string MakeRule(const DependencyOptions& options, std::string_view default_target,
                     std::span<const frontend::Dependency> files) {
  constexpr size_t kWidth = 76;
  std::string rule = options.targets.empty() ? QuoteForMake(default_target) : "";
  for (const std::string& target : options.targets) rule += (rule.empty() ? "" : " ") + target;
  rule += ':';
  std::string phony_rules;
  size_t line_start = 0;
  for (const frontend::Dependency& file : files) {
    if (file.is_system && !options.lists_system_headers) continue;
    const std::string path = QuoteForMake(file.path);
    if (rule.size() - line_start + path.size() > kWidth) line_start = (rule += " \\\n").size();
    rule += ' ' + path;
    if (options.phony_targets && &file != files.data()) phony_rules += path + ":\n";
  }
  return rule + '\n' + phony_rules;
}

std::string ListHeaders(const SourceManager& sources) {
  std::string list;
  for (const SourceManager::Segment& segment : sources.segments()) {
    if (segment.offset != 0) continue;  // it goes on after an #include
    size_t depth = 0;
    const SourceManager::Segment* root = &segment;
    for (; root->included_from; ++depth) root = &sources.SegmentOf(root->included_from);
    if (depth > 0 && root->file == sources.segments().front().file)
      list.append(depth, '.').append(" ").append(segment.name).append("\n");
  }
  return list;
}

}  // namespace huecc::driver
