#include "linker/input/loader.h"

#include <algorithm>
#include <filesystem>

#include "linker/input/object_file.h"
#include "linker/input/script.h"
#include "linker/symbols/resolve.h"
#include "support/errors.h"

namespace huecc::linker {
namespace {

constexpr int kDeepestScript = 8;
constexpr uint32_t kMostInputs = 1 << 20;

bool IsExcluded(const LinkOptions& options, const Archive& archive) {
  return std::ranges::any_of(options.excluded_libraries, [&](const std::string& name) {
    return name == "ALL" || name == BaseNameOf(archive.name());
  });
}

struct MemberFile {
  std::string name;
  std::string_view bytes;
};

MemberFile OpenMember(Context& context, const Member& member) {
  const Archive& archive = context.archives[member.archive];
  auto [name, bytes, next] = archive.MemberAt(member.offset);
  if (archive.thin())
    bytes = context.Map(Join({name.starts_with('/') ? "" : DirectoryOf(archive.name()), name}));
  return {Join({archive.name(), "(", name, ")"}), bytes};
}

class Loader {
 public:
  explicit Loader(Context& context) : context_(context), options_(context.options) {}

  void LoadAll() {
    for (const LinkInput& input : options_.inputs) {
      switch (input.kind) {
        case LinkInput::Kind::kPath: LoadPath(input.name, input.state); break;
        case LinkInput::Kind::kLibrary: LoadLibrary(input.name, input.state); break;
        case LinkInput::Kind::kMemory:
          LoadBytes(input.name, input.bytes, input.state, input.name);
          break;
      }
    }
  }

 private:
  void LoadPath(const std::string& path, InputState state) {
    LoadBytes(path, context_.Map(path), state, path);
  }

  void LoadLibrary(std::string_view name, InputState state) {
    std::vector<std::string> files;
    if (name.starts_with(':')) {
      files.emplace_back(name.substr(1));
    } else {
      if (!state.static_only && !context_.relocatable())
        files.push_back(Join({"lib", name, ".so"}));
      files.push_back(Join({"lib", name, ".a"}));
    }
    for (const std::string& folder : options_.library_paths) {
      for (const std::string& file : files) {
        const std::string path = Join({folder, "/", file});
        if (FileExists(path)) return LoadBytes(path, context_.Map(path), state, file);
      }
    }
    throw FatalError(
        Join({"cannot find -l", name, ": no ", files[0], files.size() > 1 ? " or " : "",
              files.size() > 1 ? files[1] : "", " in the library folders"}));
  }

  void LoadBytes(const std::string& name, std::string_view bytes, InputState state,
                 const std::string& default_soname) {
    if (++position_ > kMostInputs) throw FatalError(name + ": too many inputs");
    if (Archive::Matches(bytes)) return LoadArchive(Archive(name, bytes), state);
    if (bytes.starts_with("BC\xc0\xde"))
      throw FatalError(name + ": holds LLVM bitcode; rebuild it without -flto");
    if (!bytes.starts_with(ELFMAG)) return LoadScript(name, bytes, state);
    ElfReader reader(name, bytes);
    if (reader.type() == ET_DYN)
      return AddSharedLibrary(SharedLibrary(std::move(reader), default_soname), state);
    LoadObject(context_, {.name = name, .position = {position_, 0}}, reader);
  }

  void AddSharedLibrary(SharedLibrary library, InputState state) {
    if (state.static_only || context_.relocatable())
      throw FatalError(library.path() + ": a shared library cannot be linked statically");
    for (SharedLibrary& earlier : context_.libraries) {
      if (earlier.soname() != library.soname()) continue;
      earlier.needed |= !state.as_needed;
      return;
    }
    library.position = position_;
    library.needed = !state.as_needed;
    context_.libraries.Add(std::move(library));
  }

  void LoadArchive(Archive opened, InputState state) {
    const ArchiveId id = context_.archives.Add(std::move(opened));
    const Archive& archive = context_.archives[id];
    if (state.whole_archive || !archive.has_index()) {
      for (const uint64_t offset : archive.Members()) {
        const MemberId member = context_.members.Add({id, position_, offset});
        state.whole_archive ? LoadMember(context_, member) : OfferDefinitions(member);
      }
      return;
    }
    const std::vector<Archive::IndexEntry> index = archive.Index();
    context_.symbols_by_name.reserve(context_.symbols_by_name.size() + index.size());
    absl::flat_hash_map<uint64_t, MemberId> members;
    for (const auto& [symbol, offset] : index) {
      MemberId& member = members[offset];
      if (!member) member = context_.members.Add({id, position_, offset});
      OfferDefinition(context_, symbol, member);
    }
  }

  // For a member that no index describes.
  void OfferDefinitions(MemberId member) {
    auto [name, bytes] = OpenMember(context_, context_.members[member]);
    if (!bytes.starts_with(ELFMAG)) return;
    ForEachDefinition(ElfReader(std::move(name), bytes),
                      [&](std::string_view symbol) { OfferDefinition(context_, symbol, member); });
  }

  void LoadScript(const std::string& path, std::string_view text, InputState state) {
    if (text.contains('\0'))
      throw FatalError(path + ": not an object, archive, shared library or linker script");
    if (++script_depth_ > kDeepestScript) throw FatalError(path + ": the script includes itself");
    for (const auto& [name, as_needed] : ParseLibraryScript(path, text)) {
      InputState inner = state;
      inner.as_needed |= as_needed;
      if (name.starts_with("-l")) {
        LoadLibrary(name.substr(2), inner);
      } else {
        LoadPath(FindScriptInput(path, name), inner);
      }
    }
    --script_depth_;
  }

  std::string FindScriptInput(std::string_view script, std::string_view name) const {
    if (name.starts_with('/')) return Join({IsInSysroot(script) ? options_.sysroot : "", name});
    if (std::string beside = Join({DirectoryOf(script), name}); FileExists(beside)) return beside;
    return FindInLibraryPaths(options_, name).value_or(std::string(name));
  }

  bool IsInSysroot(std::string_view path) const {
    if (options_.sysroot.empty()) return false;
    std::error_code ignored;
    const std::filesystem::path relative =
        std::filesystem::relative(path, options_.sysroot, ignored);
    return !relative.empty() && *relative.begin() != "..";
  }

  Context& context_;
  const LinkOptions& options_;
  uint32_t position_ = 0;  // 0 is for the object that the linker makes
  int script_depth_ = 0;
};

}  // namespace

void LoadInputs(Context& context) { Loader(context).LoadAll(); }

void LoadMember(Context& context, MemberId id) {
  Member& member = context.members[id];
  if (member.loaded) return;
  member.loaded = true;
  const auto [name, bytes] = OpenMember(context, member);
  const bool excluded = IsExcluded(context.options, context.archives[member.archive]);
  LoadObject(context,
             {.name = name, .position = {member.position, member.offset}, .excluded = excluded},
             ElfReader(name, bytes));
}

std::optional<std::string> FindInLibraryPaths(const LinkOptions& options, std::string_view name) {
  for (const std::string& folder : options.library_paths) {
    if (std::string path = Join({folder, "/", name}); FileExists(path)) return path;
  }
  return std::nullopt;
}

}  // namespace huecc::linker
