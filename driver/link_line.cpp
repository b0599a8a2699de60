#include "driver/link_line.h"

#include <glob.h>

#include "driver/toolchain.h"
#include "support/errors.h"

namespace huecc::driver {
namespace {

using linker::LinkOptions;
using linker::OutputKind;
using Kind = linker::LinkInput::Kind;

OutputKind OutputKindOf(const LinkSettings& link) {
  if (link.relocatable) return OutputKind::kRelocatable;
  if (link.shared) return OutputKind::kShared;
  return link.pie.value_or(!link.is_static) ? OutputKind::kPie : OutputKind::kExecutable;
}

void AddStartFile(const Options& options, const std::string& name, LinkOptions& link) {
  const std::string path = FindSystemFile(options, name);
  if (path == name) throw FatalError("cannot find the start file " + name + "; install libc6-dev");
  link.AddInput(Kind::kPath, path);
}

// glibc's own archive calls gcc's unwinder and its routines for __float128.
void AddGccArchives(const Options& options, LinkOptions& link) {
  glob_t found{};
  const std::string pattern = options.sysroot + "/usr/lib/gcc/x86_64-linux-gnu/*/libgcc_eh.a";
  const bool exists = glob(pattern.c_str(), 0, nullptr, &found) == 0;
  const std::string directory(exists ? DirectoryOf(found.gl_pathv[found.gl_pathc - 1]) : "");
  globfree(&found);
  if (!exists)
    throw FatalError("-static needs libgcc_eh.a for glibc's sake; install libgcc-12-dev");
  for (const char* name : {"libgcc.a", "libgcc_eh.a"}) link.AddInput(Kind::kPath, directory + name);
}

// The runtime library stands in for these.
bool IsGccLibrary(std::string_view word) { return word == "-lgcc" || word == "-latomic"; }

void AddUserInputs(const Options& options, std::span<const std::string_view> objects,
                   LinkOptions& link) {
  // A file may be the value of the option before it, as in `-Wl,--version-script map`.
  std::vector<std::string> words;
  for (const Input& input : options.inputs) {
    if (input.is_source()) {
      linker::ParseLinkArguments(std::exchange(words, {}), link);
      link.AddInput(Kind::kMemory, input.text, objects.front());
      objects = objects.subspan(1);
    } else if (!IsGccLibrary(input.text)) {
      words.push_back(input.text);
    }
  }
  linker::ParseLinkArguments(words, link);
}

}  // namespace

LinkOptions MakeLinkOptions(const Options& options, std::span<const std::string_view> objects,
                            std::string_view runtime_library) {
  const LinkSettings& settings = options.link;
  LinkOptions link;
  link.output_kind = OutputKindOf(settings);
  if (!options.output.empty()) link.output_path = options.output;
  link.thread_count = options.thread_count;
  link.library_paths = settings.library_paths;
  link.sysroot = options.sysroot;
  link.state = {.as_needed = true, .static_only = settings.is_static};
  if (settings.is_static) link.dynamic_linker.clear();

  const bool has_start_files = settings.start_files && !settings.relocatable;
  if (has_start_files && !settings.shared) {
    const bool is_pie = link.output_kind == OutputKind::kPie;
    AddStartFile(options, !is_pie ? "crt1.o" : settings.is_static ? "rcrt1.o" : "Scrt1.o", link);
  }
  if (has_start_files) AddStartFile(options, "crti.o", link);
  AddUserInputs(options, objects, link);
  for (std::string& path : LibraryDirectories(options))
    link.library_paths.push_back(std::move(path));

  link.state.whole_archive = false;
  if (!settings.relocatable && !runtime_library.empty()) {
    link.AddInput(Kind::kMemory, "<huecc runtime>", runtime_library);
  }
  if (settings.default_libraries && !settings.relocatable) {
    link.state.as_needed = false;
    link.AddInput(Kind::kLibrary, "c");
    if (settings.is_static) AddGccArchives(options, link);
  }
  if (has_start_files) AddStartFile(options, "crtn.o", link);
  return link;
}

std::string DescribeLink(const LinkOptions& link) {
  std::string line = " ld -m elf_x86_64 -o " + link.output_path;
  for (const std::string& path : link.library_paths) line += " -L" + path;
  for (const linker::LinkInput& input : link.inputs) {
    if (input.kind == Kind::kPath) line += ' ' + input.name;
    if (input.kind == Kind::kLibrary) line += " -l" + input.name;
  }
  return line + '\n';
}

}  // namespace huecc::driver
