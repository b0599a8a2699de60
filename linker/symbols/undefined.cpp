#include "linker/symbols/undefined.h"

#include <algorithm>

#include "linker/input/loader.h"

namespace huecc::linker {
namespace {

constexpr size_t kMostReferrers = 3;
constexpr size_t kMostLookups = 32;  // finding a referrer's name reads its object's symbols

struct WellKnownLibrary {
  std::string_view file;
  std::string_view option;
};

// The libraries themselves say what they define, so no list of names can go stale.
constexpr WellKnownLibrary kWellKnownLibraries[] = {
    {"libm.so.6", "-lm"},
    {"libresolv.so", "-lresolv"},
    {"libcrypt.so", "-lcrypt"},
    {"libz.so", "-lz"},
    {"libreadline.so", "-lreadline"},
    {"libncurses.so.6", "-lncurses"},
    {"libtinfo.so", "-ltinfo"},
    {"libssl.so", "-lssl"},
    {"libcrypto.so", "-lcrypto"},
    {"libsqlite3.so", "-lsqlite3"},
    {"libatomic.so.1", "-l:libatomic.so.1"},
    {"libstdc++.so.6", "-l:libstdc++.so.6"},
    {"libgcc_s.so.1", "-l:libgcc_s.so.1"},
};

class Advisor {
 public:
  explicit Advisor(Context& context) {
    for (const auto& [file, option] : kWellKnownLibraries) {
      const auto path = FindInLibraryPaths(context.options, file);
      if (!path) continue;
      const std::string_view bytes = context.Map(*path);
      if (bytes.starts_with(ELFMAG))
        libraries_.emplace_back(SharedLibrary(ElfReader(*path, bytes), *path), option);
    }
  }

  std::string AdviceFor(const Symbol& symbol) const {
    if (symbol.name == "main") return "\n  a program needs a 'main'; to compile only, use -c";
    if (symbol.visibility != STV_DEFAULT)
      return "\n  it is declared hidden, so no shared library can define it";
    for (const auto& [library, option] : libraries_) {
      if (library.Find(symbol.name, GnuHash(symbol.name)))
        return Join({"\n  add ", option, " to link the library that defines it"});
    }
    return "";
  }

 private:
  std::vector<std::pair<SharedLibrary, std::string_view>> libraries_;
};

std::string ListReferrers(const Context& context, std::span<const UndefinedReference> references) {
  std::vector<std::string> referrers;
  size_t seen = 0;
  for (; seen < std::min(references.size(), kMostLookups); ++seen) {
    std::string referrer =
        context.Describe(context.sections[references[seen].section], references[seen].offset);
    if (std::ranges::count(referrers, referrer)) continue;
    if (referrers.size() == kMostReferrers) break;
    referrers.push_back(std::move(referrer));
  }
  std::string text;
  for (const std::string& referrer : referrers) text += "\n  referenced by " + referrer;
  if (seen < references.size())
    text += "\n  and in " + std::to_string(references.size() - seen) + " more places";
  return text;
}

}  // namespace

void ReportUndefined(Context& context, std::vector<UndefinedReference> references) {
  if (references.empty()) return;
  std::ranges::stable_sort(references, {}, &UndefinedReference::symbol);
  const Advisor advisor(context);
  for (auto first = references.begin(); first != references.end();) {
    const auto last =
        std::ranges::upper_bound(references, first->symbol, {}, &UndefinedReference::symbol);
    const Symbol& symbol = context.symbols[first->symbol];
    const bool shown = context.errors.size() < Context::kMostErrors;
    context.Error(
        Join({"undefined reference to '", symbol.name, "'",
              shown ? ListReferrers(context, {first, last}) : "", advisor.AdviceFor(symbol)}));
    first = last;
  }
}

}  // namespace huecc::linker
