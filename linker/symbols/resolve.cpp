#include "linker/symbols/resolve.h"

#include <algorithm>
#include <cstdlib>

#include "linker/input/loader.h"

namespace huecc::linker {
namespace {

using Kind = Symbol::Kind;

// "name@@VERSION" is the default version, which references to "name" find.
std::string_view WithoutDefaultVersion(std::string_view name) {
  return name.substr(0, name.find("@@"));
}

// Visibilities other than the default, 0, are numbered from the strictest.
uint8_t StricterVisibility(uint8_t a, uint8_t b) {
  return a == STV_DEFAULT || b == STV_DEFAULT ? a | b : std::min(a, b);
}

enum class Strength : uint8_t { kNone, kWeak, kCommon, kStrong };

Strength StrengthOf(const Symbol& symbol) {
  if (!symbol.defined()) return Strength::kNone;
  if (symbol.kind == Kind::kCommon) return Strength::kCommon;
  return symbol.binding == STB_GLOBAL ? Strength::kStrong : Strength::kWeak;
}

void TakeDefinition(Symbol& symbol, const Symbol& definition) {
  symbol.kind = definition.kind;
  symbol.value = definition.value;
  symbol.size = definition.size;
  symbol.section = definition.section;
  symbol.object = definition.object;
  symbol.binding = definition.binding;
  symbol.type = definition.type;
}

void ReportDuplicate(Context& context, const Symbol& first, const Symbol& second) {
  const bool variable = first.section && context.sections[first.section].type == SHT_NOBITS;
  context.Error(Join(
      {"duplicate symbol '", first.name, "'\n  defined in ", context.objects[first.object].name,
       "\n  defined in ", context.objects[second.object].name,
       variable ? "\n  a variable in a header needs 'extern', or use -fcommon" : ""}));
}

void Define(Context& context, Symbol& symbol, const Symbol& definition) {
  const Strength old_strength = StrengthOf(symbol);
  const Strength strength = StrengthOf(definition);
  if (strength > old_strength) {
    TakeDefinition(symbol, definition);
    symbol.name = definition.name;
  } else if (strength == Strength::kCommon && old_strength == Strength::kCommon) {
    symbol.size = std::max(symbol.size, definition.size);
    symbol.value = std::max(symbol.value, definition.value);
  } else if (strength == Strength::kStrong && !context.options.allow_multiple_definitions) {
    const bool same_place =
        symbol.section == definition.section && symbol.value == definition.value;
    if (!same_place) ReportDuplicate(context, symbol, definition);
  }
}

SymbolId Refer(Context& context, std::string_view name, bool required) {
  const SymbolId id = context.Intern(name);
  Symbol& symbol = context.symbols[id];
  if (!symbol.referenced || (required && !symbol.required)) context.unresolved.push_back(id);
  symbol.referenced = true;
  symbol.required |= required;
  return id;
}

// --wrap=f sends references to f to __wrap_f, and those to __real_f to f.
std::string_view ApplyWrapping(Context& context, std::string_view name) {
  constexpr std::string_view kReal = "__real_";
  for (const std::string& wrapped : context.options.wrapped) {
    if (name == wrapped) return context.Keep("__wrap_" + wrapped);
    if (name.starts_with(kReal) && name.substr(kReal.size()) == wrapped) return wrapped;
  }
  return name;
}

struct SharedDefinition {
  LibraryId library;
  uint32_t index = 0;
};

// The first definition in a shared library that stands before the member that offers one.
SharedDefinition FindSharedDefinition(const Context& context, const Symbol& symbol,
                                      bool only_needed = false) {
  if (symbol.visibility != STV_DEFAULT) return {};
  const std::string_view name = symbol.base_name();
  const std::string_view version =
      symbol.name.substr(std::min(name.size() + 1, symbol.name.size()));
  const uint32_t hash = GnuHash(name);
  const bool member_competes = symbol.member && (symbol.required || symbol.library_uses);
  for (const LibraryId id : context.libraries.ids()) {
    const SharedLibrary& library = context.libraries[id];
    if (member_competes && context.members[symbol.member].position < library.position) break;
    if (only_needed && !library.needed) continue;
    if (const uint32_t index = library.Find(name, hash, version)) return {id, index};
  }
  return {};
}

class Resolver {
 public:
  explicit Resolver(Context& context) : context_(context) {}

  void Run() {
    LoadNeededMembers();
    while (VisitLoadedLibraries()) LoadNeededMembers();
    for (const SymbolId id : context_.globals) Bind(context_.symbols[id]);
  }

 private:
  void LoadNeededMembers() {
    for (; next_ < context_.unresolved.size(); ++next_) {
      const Symbol& symbol = context_.symbols[context_.unresolved[next_]];
      if (symbol.defined() || !symbol.required || !symbol.member) continue;
      if (!FindSharedDefinition(context_, symbol).library) LoadMember(context_, symbol.member);
    }
  }

  // Returns whether it has found any more libraries that the loader will map.
  bool VisitLoadedLibraries() {
    for (; next_bound_ < context_.unresolved.size(); ++next_bound_) {
      const Symbol& symbol = context_.symbols[context_.unresolved[next_bound_]];
      if (symbol.defined() || !symbol.required) continue;
      if (const LibraryId library = FindSharedDefinition(context_, symbol).library)
        context_.libraries[library].needed = true;
    }
    bool changed = false;
    for (SharedLibrary& library : context_.libraries) {
      if (library.loaded || !(library.needed || IsNamedByLoadedLibrary(library))) continue;
      changed = library.loaded = true;
      for (const uint32_t index : library.UndefinedSymbols()) ResolveForLibrary(library, index);
    }
    return changed;
  }

  bool IsNamedByLoadedLibrary(const SharedLibrary& library) const {
    return std::ranges::any_of(context_.libraries, [&](const SharedLibrary& user) {
      return user.loaded && user.DependsOn(library.soname());
    });
  }

  // What a shared library needs may have to come from an archive, or from a library that it does
  // not name itself.
  void ResolveForLibrary(const SharedLibrary& user, uint32_t index) {
    Symbol& symbol = context_.symbols[context_.Intern(user.NameOf(index))];
    symbol.library_uses = true;
    if (symbol.defined() || user.symbol(index).binding() == STB_WEAK) return;
    if (const LibraryId id = FindSharedDefinition(context_, symbol).library) {
      SharedLibrary& library = context_.libraries[id];
      library.needed |= !user.DependsOn(library.soname());
    } else if (symbol.member) {
      LoadMember(context_, symbol.member);
    }
  }

  void Bind(Symbol& symbol) {
    if (symbol.defined() || !symbol.referenced) return;
    const auto [library, index] = FindSharedDefinition(context_, symbol, /*only_needed=*/true);
    if (library) BindToLibrary(context_, symbol, library, index);
  }

  Context& context_;
  size_t next_ = 0;
  size_t next_bound_ = 0;
};

void AllocateCommonSymbols(Context& context) {
  for (const SymbolId id : context.globals) {
    Symbol& symbol = context.symbols[id];
    if (symbol.kind != Kind::kCommon) continue;
    const bool tls = symbol.type == STT_TLS;
    symbol.section = context.sections.Add({.name = tls ? ".tbss" : ".bss",
                                           .type = SHT_NOBITS,
                                           .flags = SHF_ALLOC | SHF_WRITE | (tls ? SHF_TLS : 0U),
                                           .alignment = symbol.value,
                                           .size = symbol.size,
                                           .object = symbol.object});
    context.objects[symbol.object].sections.push_back(symbol.section);
    symbol.kind = Kind::kDefined;
    symbol.value = 0;
    if (!tls) symbol.type = STT_OBJECT;
  }
}

// The two sides of --defsym NAME=VALUE, where VALUE is a number or a symbol.
struct Assignment {
  explicit Assignment(const std::string& text)
      : name(std::string_view(text).substr(0, text.find('='))),
        value(text.c_str() + name.size() + 1) {}
  bool is_number() const { return *value >= '0' && *value <= '9'; }

  std::string_view name;
  const char* value;
};

void Assign(Context& context, const Assignment& assignment) {
  Symbol definition{.kind = Kind::kAbsolute};
  if (assignment.is_number()) {
    char* end = nullptr;
    definition.value = std::strtoull(assignment.value, &end, 0);
    if (*end) context.Error(Join({"--defsym: '", assignment.value, "' is not a number"}));
  } else if (const SymbolId source = context.FindDefined(assignment.value)) {
    definition = context.symbols[source];
  } else {
    context.Error(Join({"--defsym: '", assignment.value, "' is not a defined symbol"}));
  }
  TakeDefinition(context.symbols[context.Intern(assignment.name)], definition);
}

}  // namespace

SymbolId AddGlobal(Context& context, const Symbol& incoming) {
  SymbolId id;
  if (incoming.kind == Kind::kUndefined || incoming.kind == Kind::kDiscarded) {
    id = Refer(context, ApplyWrapping(context, incoming.name), incoming.binding != STB_WEAK);
    if (!context.symbols[id].defined()) context.symbols[id].type = incoming.type;
  } else {
    id = context.Intern(WithoutDefaultVersion(incoming.name));
    Define(context, context.symbols[id], incoming);
  }
  Symbol& symbol = context.symbols[id];
  symbol.visibility = StricterVisibility(symbol.visibility, incoming.visibility);
  return id;
}

void OfferDefinition(Context& context, std::string_view name, MemberId member) {
  Symbol& symbol = context.symbols[context.Intern(WithoutDefaultVersion(name))];
  if (!symbol.member) symbol.member = member;
}

void BindToLibrary(const Context& context, Symbol& symbol, LibraryId library, uint32_t index) {
  const ElfSymbol& definition = context.libraries[library].symbol(index);
  symbol.kind = Kind::kShared;
  symbol.library = library;
  symbol.value = index;
  symbol.size = definition.size;
  symbol.type = definition.type() == STT_GNU_IFUNC ? STT_FUNC : definition.type();
}

void ResolveSymbols(Context& context) {
  const LinkOptions& options = context.options;
  for (const std::string& name : options.undefined) Refer(context, name, true);
  if (!context.relocatable() && !context.EntryName().empty())
    Refer(context, context.EntryName(), true);
  for (const std::string& text : options.defined) {
    if (const Assignment assignment(text); !assignment.is_number())
      Refer(context, assignment.value, true);
  }
  Resolver(context).Run();
  if (!context.relocatable()) AllocateCommonSymbols(context);
  for (const std::string& text : options.defined) Assign(context, Assignment(text));
}

}  // namespace huecc::linker
