#include "driver/toolchain.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <cstdlib>

#include "driver/help.h"
#include "driver/measure/count_report.h"
#include "runtime/embedded.h"
#include "support/errors.h"
#include "support/version.h"

namespace huecc::driver {
namespace {

constexpr const char* kTarget = "x86_64-linux-gnu";
constexpr const char* kGccVersion = "4.7.0";
// Meson refuses a compiler that it cannot place, and knows gcc's flags by the foundation's name.
constexpr const char* kVersionText =
    "huecc " HUECC_VERSION "\nIt takes the flags of the Free Software Foundation's gcc.\n";

// As in gcc, an empty item stands for the working folder.
std::vector<std::string> PathsFromEnvironment(const char* variable) {
  const char* const value = std::getenv(variable);
  if (value == nullptr || *value == '\0') return {};
  std::vector<std::string> paths = absl::StrSplit(value, ':');
  std::ranges::replace(paths, std::string(), std::string("."));
  return paths;
}

std::string WithoutFinalSlash(std::string path) {
  while (path.size() > 1 && path.ends_with('/')) path.pop_back();
  return path;
}

std::string AnswerPrint(const Options& options, const std::string& question) {
  std::string name = question.substr(question.find('=') + 1);
  if (question.starts_with("file-name=")) return FindSystemFile(options, name);
  if (question.starts_with("prog-name=")) return name;
  if (question == "libgcc-file-name") return "libgcc.a";
  if (question == "multiarch") return kTarget;
  if (question == "multi-directory") return ".";
  if (question == "multi-lib") return ".;";
  if (question == "multi-os-directory") return "../lib";
  if (question == "sysroot") return options.sysroot;
  if (question == "search-dirs") {
    return "install: \nprograms: =\nlibraries: =" + absl::StrJoin(LibraryDirectories(options), ":");
  }
  throw FatalError("unknown option '-print-" + question + "'");
}

}  // namespace

std::vector<frontend::IncludeDirectory> IncludeDirectories(const Options& options) {
  using Directory = frontend::IncludeDirectory;
  // A folder is searched once, however it is spelled, or #include_next would go astray.
  std::vector<FileIdentity> seen;
  const auto add = [&](std::vector<Directory>& list, const std::vector<std::string>& paths,
                       Directory directory) {
    for (const std::string& path : paths) {
      const std::optional<FileIdentity> identity = IdentityOfFolder(path);
      if (!identity || std::ranges::contains(seen, *identity)) continue;
      seen.push_back(*identity);
      directory.path = WithoutFinalSlash(path);
      list.push_back(directory);
    }
  };
  const IncludePaths& paths = options.include_paths;
  std::vector<Directory> system;
  add(system, paths.system, {.is_system = true});
  add(system, PathsFromEnvironment("C_INCLUDE_PATH"), {.is_system = true});
  if (paths.standard) {
    system.push_back({.is_system = true, .embedded = runtime::Headers()});
    const std::string usr = options.sysroot + "/usr";
    add(system, {usr + "/local/include", usr + "/include/" + kTarget, usr + "/include"},
        {.is_system = true});
  }
  add(system, paths.after, {.is_system = true});

  // These are added second, so that naming a system folder with -I does not move it.
  std::vector<Directory> user;
  add(user, paths.user, {});
  add(user, PathsFromEnvironment("CPATH"), {});

  seen.clear();  // -iquote may bring any folder to the front
  std::vector<Directory> all;
  add(all, paths.quote, {.quotes_only = true});
  all.append_range(user);
  all.append_range(system);
  return all;
}

std::vector<std::string> LibraryDirectories(const Options& options) {
  std::vector<std::string> directories = PathsFromEnvironment("LIBRARY_PATH");
  for (const char* root : {"/usr/lib/", "/lib/", "/usr/local/lib/"}) {
    directories.push_back(options.sysroot + root + kTarget);
  }
  for (const char* root : {"/usr/lib", "/lib", "/usr/local/lib"})
    directories.push_back(options.sysroot + root);
  return directories;
}

std::string FindSystemFile(const Options& options, const std::string& name) {
  for (std::string& path : LibraryDirectories(options)) {
    if (FileExists(path.append("/").append(name))) return path;
  }
  return name;
}

std::string Answer(const Options& options, const std::string& query) {
  if (query == "--version") return kVersionText;
  if (query == "--help") return HelpText();
  const std::string value = query.substr(query.find('=') + 1);
  if (query.starts_with("--help=")) return HelpTopic(value);
  if (query.starts_with("--show-counts=")) return CountsAsText(value);
  if (query.starts_with("--export-counts=")) return CountsAsJson(value);
  if (query == "-dumpmachine") return kTarget + std::string("\n");
  if (query.starts_with("-dump")) return kGccVersion + std::string("\n");
  return AnswerPrint(options, query.substr(query.find("print-") + 6)) + '\n';
}

// zlib's and nginx's configure scripts use gcc's flags, such as -fPIC, only if they see its name.
std::string DescribeSetup(const Options& options) {
  std::string text = absl::StrCat("huecc version " HUECC_VERSION " (gcc version ", kGccVersion,
                                  " compatibility)\nTarget: ", kTarget, "\nThread model: posix\n");
  if (std::ranges::none_of(options.inputs, &Input::is_source)) return text;
  for (const bool quotes_only : {true, false}) {
    text += quotes_only ? "#include \"...\" search starts here:\n"
                        : "#include <...> search starts here:\n";
    for (const frontend::IncludeDirectory& directory : options.preprocessor.include_directories) {
      if (directory.quotes_only == quotes_only && directory.embedded.empty())
        text += ' ' + directory.path + '\n';
    }
  }
  return text + "End of search list.\n";
}

}  // namespace huecc::driver
