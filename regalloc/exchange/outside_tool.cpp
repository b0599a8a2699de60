#include "regalloc/exchange/outside_tool.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_format.h>

#include <filesystem>

#include "regalloc/exchange/formats.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/stable_hash.h"

namespace huecc::regalloc {
namespace {

// The hash keeps apart the static functions of different files, and keeps an answer from being
// applied once its problem has changed.
std::string StemFor(std::string_view function, std::string_view problem_text) {
  constexpr size_t kLongestName = 100;
  std::string name(function.substr(0, kLongestName));
  std::ranges::replace_if(name, std::not_fn(absl::ascii_isalnum), '_');
  return absl::StrFormat("/%s.%016x", name, StableHash().Add(problem_text).value());
}

void CreateFolder(const std::string& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) throw FatalError("cannot create '" + folder + "': " + error.message());
}

}  // namespace

std::optional<Coloring> AskOutsideTool(const Problem& problem, const Graph& graph,
                                       const Settings& settings, bool is_required) {
  if (graph.nodes.empty() || (settings.export_folder.empty() && settings.import_folder.empty()))
    return std::nullopt;
  IdVector<NodeId, RegisterClass> classes;
  for (const Graph::Node& node : graph.nodes) classes.Add(problem.ClassOf(node.value));
  const Numbering numbering(problem.machine, graph, std::move(classes));
  const std::string text = WriteProblem(problem, numbering);
  const std::string_view function = problem.module.NameOf(problem.function.symbol);
  const std::string stem = StemFor(function, text);

  if (!settings.export_folder.empty()) {
    CreateFolder(settings.export_folder);
    WriteFile(settings.export_folder + stem + ".problem", text);
    WriteFile(settings.export_folder + stem + ".col", WriteDimacs(numbering));
  }
  if (settings.import_folder.empty()) return std::nullopt;
  const std::string path = settings.import_folder + stem + ".sol";
  if (const std::optional<FileContents> answer = FileContents::ReadIfExists(path))
    return ReadAnswer(Lines(path, answer->text()), path, numbering);
  if (!is_required) return std::nullopt;
  throw FatalError("there is no answer '" + path + "' for the function '" + std::string(function) +
                   "'; was its problem exported from the same source, with the same flags?");
}

}  // namespace huecc::regalloc
