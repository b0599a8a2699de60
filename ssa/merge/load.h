// Reads a stored module into a larger one, renumbering its IDs on the way. It takes two steps,
// since what becomes of a symbol depends on the symbols of all the other modules.
#pragma once

#include <string_view>
#include <vector>

#include "ssa/merge/fields.h"

namespace huecc::ssa {

// What a symbol of a stored module becomes. The two differ if another definition overrides its own.
struct SymbolPlaces {
  SymbolId reference;
  SymbolId definition;
};

class StoredModule {
 public:
  // Reads the symbols. `bytes` come from StoreModule, intact.
  StoredModule(std::string_view bytes, Module& whole, SourceManager& sources);

  // Their `function`, `data` and `alias_of` are still IDs of the stored module.
  const IdVector<SymbolId, Symbol>& symbols() const { return symbols_; }
  // What might be names of symbols in its asm statements.
  const std::vector<NameId>& assembly_words() const { return assembly_words_; }

  // Adds the functions, the data and the debug tables. Returns the entries of its global variables.
  DebugSlice LoadDefinitions(IdVector<SymbolId, SymbolPlaces> places);

  void operator()(auto&... fields) { (Get(fields), ...); }

 private:
  int64_t GetNumber();
  std::string_view GetBytes();
  template <typename T>
  T Take();
  template <typename T>
  void Get(T& item);
  void Get(float& number);
  void Get(std::vector<uint8_t>& bytes);
  template <typename Tag>
  void Get(Id<Tag>& id);

  template <typename Tag>
  Id<Tag> Renumber(Id<Tag> id) const {
    return id;
  }
  NameId Renumber(NameId name) const { return names_[name]; }
  SymbolId Renumber(SymbolId id) const { return maps_symbols_ ? places_[id].reference : id; }
  SignatureId Renumber(SignatureId id) const { return signatures_[id]; }
  AsmId Renumber(AsmId id) const { return AsmId(first_.assembly + id.index()); }
  DebugTypeId Renumber(DebugTypeId id) const { return DebugTypeId(first_.type + id.index()); }
  DebugScopeId Renumber(DebugScopeId id) const { return DebugScopeId(first_.scope + id.index()); }
  DebugVariableId Renumber(DebugVariableId id) const {
    return DebugVariableId(first_.variable + id.index());
  }
  SourceLocation Renumber(SourceLocation location) const;

  void LoadPositions(SourceManager& sources);
  void LoadFunction(SymbolId symbol);
  ValueId LoadFloatingValue(Function& function);
  ValueId LoadInstruction(Function& function, std::span<const ValueId> floating, uint32_t first);
  Payload LoadPayload(Function& function, Opcode opcode);
  DebugSlice LoadDebugInfo(DebugInfo& info);

  std::string_view rest_;
  Module& whole_;
  IdVector<NameId, NameId> names_;
  bool has_debug_info_ = false;
  std::vector<uint32_t> locations_;  // as stored, in order
  IdVector<SymbolId, Symbol> symbols_;
  std::vector<NameId> assembly_words_;
  IdVector<SymbolId, SymbolPlaces> places_;
  bool maps_symbols_ = false;
  IdVector<SignatureId, SignatureId> signatures_;
  // Where this module's entries start in the tables of the whole.
  struct {
    uint32_t location = 0, assembly = 0, type = 0, scope = 0, variable = 0;
  } first_;
  std::vector<ValueId> operands_;
};

}  // namespace huecc::ssa
