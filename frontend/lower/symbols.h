// Gives IR symbols to the things in a translation unit that have addresses, as they are asked for.
#pragma once

#include "frontend/ast/translation_unit.h"
#include "frontend/lower/library.h"
#include "ssa/module.h"

namespace huecc::frontend::lower {

class Symbols {
 public:
  Symbols(const TranslationUnit& unit, const LanguageOptions& options, ssa::Module& module);

  const TranslationUnit& unit;
  const LanguageOptions& options;
  ssa::Module& module;

  // Of a function, or of a variable with static or thread storage.
  ssa::SymbolId Of(DeclId decl);
  // The same, but none if nothing has asked for it yet.
  ssa::SymbolId Find(DeclId decl) const { return of_decl_.GetOrDefault(decl); }
  ssa::SymbolId Of(LabelId label);
  ssa::SymbolId OfString(NodeId string);
  // A routine that the source did not ask for, such as __divti3.
  ssa::SymbolId OfHelper(std::string_view name);
  // Whatever the unit defines under this assembler name, or else an external symbol.
  ssa::SymbolId Named(std::string_view name, ssa::SymbolKind kind);
  ssa::SymbolId AddConstant(std::string_view stem, ssa::Data data, uint32_t alignment);

  // The declaration that defines the symbol in this unit, if one does. For a label, its function.
  DeclId DefinitionOf(ssa::SymbolId symbol) const { return facts_.GetOrDefault(symbol).definition; }
  LibraryFunction LibraryFunctionOf(ssa::SymbolId symbol) const {
    return facts_.GetOrDefault(symbol).library;
  }
  // What a variable is given, which may be more than its type needs.
  uint32_t StorageAlignmentOf(DeclId variable) const;
  // The IR's name for one of the unit's strings, or none for none.
  NameId Intern(NameId string) const {
    return string ? module.names.Intern(unit.strings[string]) : NameId();
  }

 private:
  struct Facts {
    DeclId definition;
    LibraryFunction library;
  };

  NameId AssemblerNameOf(DeclId decl) const;
  ssa::SymbolId DeclareLocal(DeclId decl);
  ssa::SymbolId DeclareLinked(DeclId decl);
  ssa::SymbolId DeclareWeakReference(DeclId decl);
  void SetLinkage(DeclId id, ssa::Symbol& symbol) const;
  void SetAttributes(DeclId id, ssa::Symbol& symbol) const;
  void RecognizeLibraryFunction(DeclId id, ssa::SymbolId symbol);
  void Recognize(ssa::SymbolId symbol, LibraryFunction known);

  IdVector<DeclId, ssa::SymbolId> of_decl_;
  IdVector<LabelId, ssa::SymbolId> of_label_;
  IdVector<NameId, ssa::SymbolId> of_string_;
  IdVector<NameId, DeclId> definition_named_;
  IdVector<ssa::SymbolId, Facts> facts_;
  uint32_t static_local_count_ = 0;
};

}  // namespace huecc::frontend::lower
