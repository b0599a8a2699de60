#include "driver/profiles.h"

#include <algorithm>
#include <filesystem>

#include "ssa/profile/profile.h"
#include "support/errors.h"

namespace huecc::driver {
namespace {

constexpr Warning<std::string_view> kMissing{WarningId::kMissingProfile,
                                             "there is no profile '%s'"};
constexpr Warning<std::string_view, std::string_view> kUnusable{WarningId::kCoverageMismatch,
                                                                "the profile '%s' is ignored: %s"};
constexpr Warning<NameId, std::string_view> kStale{
    WarningId::kCoverageMismatch,
    "'%s' has changed since the profile '%s' was made, and is compiled without it"};

std::string Absolute(std::string_view path) {
  return std::filesystem::absolute(path).lexically_normal();
}

// As one file name.
std::string Flattened(std::string_view path) {
  std::string name(path);
  std::ranges::replace(name, '/', '#');
  return name;
}

// Beside the object, as in gcc. If there is none, it is in the working folder, named for the
// source.
std::string PathOfProfile(const Options& options, const Input& source, const std::string& folder) {
  const bool has_object = options.goal <= Goal::kObject;
  const bool has_output = has_object && !options.output.empty() && options.output != "-";
  const std::string name = has_output   ? options.output
                           : has_object ? std::string(BaseNameOf(source.text))
                                        : Flattened(source.text);
  const std::string path = Absolute(std::string(WithoutExtension(name)) + ".hueprof");
  return folder.empty() ? path : Absolute(folder + '/' + Flattened(path));
}

void UseProfile(const std::string& path, ssa::Module& module, Diagnostics& diagnostics) {
  try {
    const std::optional<FileContents> file = FileContents::ReadIfExists(path);
    if (!file) return diagnostics.Report(SourceLocation(), kMissing, path);
    for (const ssa::SymbolId id : ssa::ApplyProfile(module, file->text())) {
      diagnostics.Report(module.symbols[id].location, kStale, module.symbols[id].name, path);
    }
  } catch (const FatalError& error) {
    diagnostics.Report(SourceLocation(), kUnusable, path, error.what());
  }
}

}  // namespace

void UseAndGenerateProfile(const Options& options, const Input& source, ssa::Module& module,
                           Diagnostics& diagnostics) {
  if (module.functions.empty()) return;
  const auto& [generate, use, folder, is_atomic] = options.profile;
  if (use) {
    const bool names_file = !folder.empty() && FileExists(folder);
    UseProfile(names_file ? folder : PathOfProfile(options, source, folder), module, diagnostics);
  }
  if (generate) ssa::AddCounters(module, PathOfProfile(options, source, folder), is_atomic);
}

}  // namespace huecc::driver
