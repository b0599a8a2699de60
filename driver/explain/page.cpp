#include "driver/explain/page.h"

#include <absl/strings/str_replace.h>

#include "support/errors.h"

namespace huecc::driver::explain {
namespace {

bool IsBareRecording(std::string_view path) { return path.ends_with(".json"); }

}  // namespace

void CheckPageIsAvailable(std::string_view path) {
  if (IsBareRecording(path) || !PageTemplate().empty()) return;
  throw FatalError(
      "this huecc was built without the explorer's page; install Node, run 'npm ci' in explorer/ "
      "and build again, as ./dev does");
}

std::string MakePage(std::string_view path, std::string recording) {
  if (IsBareRecording(path)) return recording;
  // In JSON a "<" can only be inside a string. Without any, nothing can end the script element.
  constexpr std::string_view kPlaceholder = "@RECORDING@";
  std::string page(PageTemplate());
  return page.replace(page.find(kPlaceholder), kPlaceholder.size(),
                      absl::StrReplaceAll(recording, {{"<", "\\u003c"}}));
}

}  // namespace huecc::driver::explain
