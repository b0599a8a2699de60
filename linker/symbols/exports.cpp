#include "linker/symbols/exports.h"

#include <fnmatch.h>

#include <algorithm>
#include <optional>

#include "linker/input/script.h"

namespace huecc::linker {
namespace {

constexpr uint16_t kFirstVersion = VER_NDX_GLOBAL + 1;

// Maps names to versions. An exact name beats a wildcard pattern, which beats a lone "*".
class Patterns {
 public:
  void Add(std::string_view pattern, uint16_t version) {
    if (pattern == "*") {
      if (!everything_ || version != VER_NDX_LOCAL) everything_ = version;
    } else if (pattern.find_first_of("*?[") == std::string_view::npos) {
      exact_.try_emplace(pattern, version);
    } else {
      wildcards_.emplace_back(pattern, version);
    }
  }

  std::optional<uint16_t> Match(std::string_view name) const {
    if (const auto found = exact_.find(name); found != exact_.end()) return found->second;
    if (wildcards_.empty()) return everything_;
    const std::string text(name);
    std::optional<uint16_t> match;
    for (const auto& [pattern, version] : wildcards_) {
      const bool would_win = !match || version != VER_NDX_LOCAL;
      if (would_win && fnmatch(pattern.c_str(), text.c_str(), 0) == 0) match = version;
    }
    return match ? match : everything_;
  }

 private:
  absl::flat_hash_map<std::string_view, uint16_t> exact_;
  std::vector<std::pair<std::string, uint16_t>> wildcards_;
  std::optional<uint16_t> everything_;
};

uint16_t AddVersion(Context& context, Version version) {
  context.versions.push_back(std::move(version));
  if (context.versions.size() == kHiddenVersion / 2) context.Error("too many symbol versions");
  return kFirstVersion + context.versions.size() - 1;
}

Patterns ReadVersionScripts(Context& context) {
  Patterns patterns;
  for (const std::string& path : context.options.version_scripts) {
    for (const VersionNode& node : ParseVersionScript(path, context.Map(path))) {
      const uint16_t version =
          node.name.empty() ? VER_NDX_GLOBAL : AddVersion(context, {node.name, node.parents});
      for (const std::string_view pattern : node.globals) patterns.Add(pattern, version);
      for (const std::string_view pattern : node.locals) patterns.Add(pattern, VER_NDX_LOCAL);
    }
  }
  return patterns;
}

Patterns ReadDynamicLists(Context& context) {
  Patterns patterns;
  for (const std::string& path : context.options.dynamic_lists) {
    for (const VersionNode& node : ParseVersionScript(path, context.Map(path))) {
      for (const std::string_view pattern : node.globals) patterns.Add(pattern, VER_NDX_GLOBAL);
    }
  }
  for (const std::string& name : context.options.exported_symbols)
    patterns.Add(name, VER_NDX_GLOBAL);
  return patterns;
}

// The version that a .symver directive put in the symbol's name.
uint16_t VersionInName(Context& context, const Symbol& symbol) {
  std::string_view name = symbol.name.substr(symbol.base_name().size() + 1);
  const uint16_t hidden = name.starts_with('@') ? 0 : kHiddenVersion;
  if (!hidden) name.remove_prefix(1);
  if (name.empty()) return VER_NDX_GLOBAL;
  const auto found = std::ranges::find(context.versions, name, &Version::name);
  if (found != context.versions.end())
    return (kFirstVersion + (found - context.versions.begin())) | hidden;
  if (context.shared())
    context.Error(Join({"no version script defines the version of '", symbol.name, "'"}));
  return AddVersion(context, {name}) | hidden;
}

// An executable's own malloc, say, must replace the C library's inside that library too.
bool OverridesLibrary(const Context& context, const Symbol& symbol) {
  const uint32_t hash = GnuHash(symbol.name);
  return std::ranges::any_of(context.libraries, [&](const SharedLibrary& library) {
    return library.loaded && library.Find(symbol.name, hash);
  });
}

bool BindsLocally(const LinkOptions& options, const Symbol& symbol) {
  const bool function = symbol.type == STT_FUNC || symbol.type == STT_GNU_IFUNC;
  return options.symbolic == Symbolic::kAll || !options.dynamic_lists.empty() ||
         (options.symbolic == Symbolic::kFunctions && function);
}

void ChooseForDefinition(Context& context, Symbol& symbol, const Patterns& versions,
                         const Patterns& dynamic_list) {
  if (symbol.hidden() || (symbol.object && context.objects[symbol.object].excluded)) {
    symbol.version = VER_NDX_LOCAL;
    return;
  }
  symbol.version = symbol.base_name().size() < symbol.name.size()
                       ? VersionInName(context, symbol)
                       : versions.Match(symbol.name).value_or(VER_NDX_GLOBAL);
  if (symbol.version == VER_NDX_LOCAL || !context.has_dynamic_section()) return;
  const bool listed = dynamic_list.Match(symbol.name).has_value();
  symbol.exported = context.shared() || context.options.export_dynamic || listed ||
                    symbol.library_uses || OverridesLibrary(context, symbol);
  symbol.preemptible = context.shared() && symbol.visibility == STV_DEFAULT &&
                       (listed || !BindsLocally(context.options, symbol));
}

}  // namespace

void ChooseExports(Context& context) {
  const Patterns versions = ReadVersionScripts(context);
  const Patterns dynamic_list = ReadDynamicLists(context);
  const bool loader_binds = context.shared() || context.has_interpreter();
  for (const SymbolId id : context.globals) {
    Symbol& symbol = context.symbols[id];
    if (symbol.defined()) {
      ChooseForDefinition(context, symbol, versions, dynamic_list);
    } else {
      symbol.preemptible = loader_binds && symbol.visibility == STV_DEFAULT;
    }
  }
}

}  // namespace huecc::linker
