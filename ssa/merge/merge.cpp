// Global symbols are joined by name, and static ones are renamed where they clash. A definition
// that lost to another is loaded too, as a static that only its aliases refer to. Last, each
// definition that nothing outside needs becomes static, which is what lets the passes do more.
#include "ssa/merge/merge.h"

#include <algorithm>
#include <optional>
#include <string>

#include "ssa/merge/load.h"
#include "support/errors.h"

namespace huecc::ssa {
namespace {

bool HasDefinition(const Symbol& symbol) {
  return symbol.function || symbol.data || symbol.alias_of;
}

// What all the modules together say about a global symbol.
struct Global {
  bool is_declared = false;
  bool has_definition = false;  // that prevails
  bool has_weak_reference = false;
  Visibility visibility = Visibility::kDefault;
  uint32_t alignment = 1;  // the most that any of them counts on
  std::optional<uint64_t> common_size;
  Resolution resolution;
};

class Merger {
 public:
  Merger(Module& whole, const std::function<Resolution(size_t, std::string_view)>& resolve)
      : whole_(whole), resolve_(resolve), routine_count_(whole.symbols.size()) {}

  void Run(std::span<StoredModule> modules) {
    for (const StoredModule& module : modules) ReserveNames(module);
    for (index_ = 0; index_ < modules.size(); ++index_) Load(modules[index_]);
    for (const SymbolId id : globals_.ids()) {
      if (globals_[id].is_declared) Settle(id);
    }
    if (whole_.debug_info) ListDebugGlobals(*whole_.debug_info);
  }

 private:
  enum class NameUse : uint8_t { kFree, kGlobal, kInAssembly };

  void ReserveNames(const StoredModule& module) {
    for (const Symbol& symbol : module.symbols()) {
      NameUse& use = name_uses_.Grow(symbol.name);
      if (!symbol.is_local()) use = std::max(use, NameUse::kGlobal);
    }
    for (const NameId word : module.assembly_words()) name_uses_.Grow(word) = NameUse::kInAssembly;
  }

  void Load(StoredModule& module) {
    const IdVector<SymbolId, Symbol>& symbols = module.symbols();
    IdVector<SymbolId, SymbolPlaces> places;
    for (const Symbol& symbol : symbols) {
      const SymbolId local = symbol.is_local() ? AddLocal(symbol) : SymbolId();
      places.Add(local ? SymbolPlaces{local, local} : AddGlobal(symbol));
    }
    for (const SymbolId id : symbols.ids()) {
      const SymbolId target = symbols[id].alias_of;
      if (target) whole_.symbols[places[id].definition].alias_of = places[target].definition;
    }
    debug_globals_.push_back(module.LoadDefinitions(places));
    NoteCommonSizes(symbols, places);
  }

  void NoteCommonSizes(const IdVector<SymbolId, Symbol>& symbols,
                       const IdVector<SymbolId, SymbolPlaces>& places) {
    for (const SymbolId id : symbols.ids()) {
      if (symbols[id].linkage != Linkage::kCommon || !symbols[id].data) continue;
      std::optional<uint64_t>& size = globals_[places[id].reference].common_size;
      size =
          std::max(size.value_or(0), whole_.data[whole_.symbols[places[id].definition].data].size);
    }
  }

  // Takes all but the name and the definition.
  void CopyAttributes(SymbolId id, Symbol model) {
    model.name = whole_.symbols[id].name;
    model.function = {};
    model.data = {};
    model.alias_of = {};
    model.call_error = {};  // each file has answered for its own calls
    whole_.symbols[id] = model;
  }

  SymbolId AddLocal(const Symbol& symbol) {
    NameId name = symbol.name;
    while (whole_.Find(name) || name_uses_.GetOrDefault(name) != NameUse::kFree) {
      name = whole_.names.Intern(std::string(whole_.names[name]) + ".lto" + std::to_string(index_));
    }
    const SymbolId id = whole_.Declare(name, symbol.kind);
    CopyAttributes(id, symbol);
    return id;
  }

  SymbolPlaces AddGlobal(const Symbol& symbol) {
    const SymbolId id = whole_.Declare(symbol.name, symbol.kind);
    Global& global = globals_.Grow(id);
    const bool is_thread_local = symbol.kind == SymbolKind::kThreadLocal;
    if (is_thread_local != (whole_.symbols[id].kind == SymbolKind::kThreadLocal)) {
      throw FatalError("'" + std::string(whole_.NameOf(id)) +
                       "' is thread-local in only some files");
    }
    global.resolution = resolve_(index_, whole_.names[symbol.name]);
    global.visibility = std::max(global.visibility, symbol.visibility);
    global.alignment = std::max(global.alignment, symbol.alignment);
    if (symbol.is_defined() && global.resolution.prevails) {
      global.is_declared = global.has_definition = true;
      CopyAttributes(id, symbol);
      return {id, id};
    }
    if (!HasDefinition(symbol) && !symbol.is_inline_only()) {
      global.has_weak_reference |= symbol.linkage == Linkage::kWeak;
      AddDeclaration(id, symbol);
      return {id, id};
    }
    AddDeclaration(id, {.kind = symbol.kind});
    Symbol overridden = symbol;
    overridden.linkage = Linkage::kInternal;
    overridden.profile_id = 0;
    return {id, AddLocal(overridden)};
  }

  // Only what all declarations promise is believed.
  void AddDeclaration(SymbolId id, const Symbol& declaration) {
    if (globals_[id].has_definition) return;
    if (!std::exchange(globals_[id].is_declared, true)) return CopyAttributes(id, declaration);
    Symbol& symbol = whole_.symbols[id];
    symbol.alignment = std::min(symbol.alignment, declaration.alignment);
    symbol.purity = std::min(symbol.purity, declaration.purity);
    symbol.is_constant &= declaration.is_constant;
    symbol.is_noreturn &= declaration.is_noreturn;
    symbol.is_cold &= declaration.is_cold;
    symbol.is_malloc &= declaration.is_malloc;
  }

  void Settle(SymbolId id) {
    const Global& global = globals_[id];
    Symbol& symbol = whole_.symbols[id];
    symbol.visibility = global.visibility;
    if (global.common_size && (!global.has_definition || symbol.linkage == Linkage::kCommon)) {
      whole_.Define(id, {*global.common_size});
      symbol.kind = SymbolKind::kData;
      symbol.linkage = Linkage::kCommon;
    } else if (!global.has_definition) {
      const bool is_weak = global.has_weak_reference && !global.resolution.is_required;
      symbol.linkage = is_weak ? Linkage::kWeak : Linkage::kExternal;
    }
    if (symbol.data && !symbol.section) symbol.alignment = global.alignment;
    if (global.has_definition && !global.resolution.is_exported) Confine(id);
  }

  void Confine(SymbolId id) {
    Symbol& symbol = whole_.symbols[id];
    // Calls to the runtime routines may yet be made up. What lies in a section of the user's own is
    // found through the bounds of that section.
    const bool is_named_elsewhere = globals_[id].resolution.is_used_outside ||
                                    id.index() < routine_count_ ||
                                    name_uses_[symbol.name] == NameUse::kInAssembly;
    symbol.is_kept |= static_cast<bool>(symbol.section);
    if (!is_named_elsewhere && !symbol.is_kept) {
      symbol.linkage = Linkage::kInternal;
      symbol.visibility = Visibility::kDefault;
      return;
    }
    symbol.visibility = Visibility::kHidden;
    if (symbol.linkage == Linkage::kWeak) symbol.linkage = Linkage::kExternal;
  }

  // A debugger sees the whole as one file, and could not tell variables of one name apart.
  void ListDebugGlobals(DebugInfo& info) const {
    std::vector<DebugVariable> variables;
    for (const auto [first, count] : debug_globals_) {
      for (uint32_t index = first; index < first + count; ++index) {
        variables.push_back(info.variables[DebugVariableId(index)]);
      }
    }
    IdVector<NameId, uint32_t> statics(whole_.names.size());
    IdVector<NameId, std::optional<size_t>> chosen(whole_.names.size());
    for (size_t index = 0; index < variables.size(); ++index) {
      const DebugVariable& variable = variables[index];
      statics[variable.name] += variable.is_external ? 0 : 1;
      // Of the declarations of one variable, the one that completes its type is best.
      const auto length = [&](size_t which) { return info.types[variables[which].type].size; };
      std::optional<size_t>& best = chosen[variable.name];
      if (variable.is_external && (!best || length(index) > length(*best))) best = index;
    }
    info.globals = {info.variables.size(), 0};
    for (size_t index = 0; index < variables.size(); ++index) {
      const NameId name = variables[index].name;
      const bool is_listed =
          chosen[name] ? chosen[name] == index && statics[name] == 0 : statics[name] == 1;
      if (!is_listed) continue;
      info.variables.Add(variables[index]);
      ++info.globals.count;
    }
  }

  Module& whole_;
  const std::function<Resolution(size_t, std::string_view)>& resolve_;
  uint32_t routine_count_;
  size_t index_ = 0;  // of the module that is being loaded
  IdVector<NameId, NameUse> name_uses_;
  IdVector<SymbolId, Global> globals_;
  std::vector<DebugSlice> debug_globals_;
};

}  // namespace

void Merge(std::span<const std::string_view> stored,
           const std::function<Resolution(size_t, std::string_view)>& resolve, Module& whole,
           SourceManager& sources) {
  std::vector<StoredModule> modules;
  modules.reserve(stored.size());
  for (const std::string_view bytes : stored) modules.emplace_back(bytes, whole, sources);
  whole.source_file = whole.names.Intern("<whole program>");
  Merger(whole, resolve).Run(modules);
}

}  // namespace huecc::ssa
