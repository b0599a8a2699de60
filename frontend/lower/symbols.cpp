#include "frontend/lower/symbols.h"

#include <algorithm>
#include <string>

namespace huecc::frontend::lower {
namespace {

using ssa::SymbolId;
using ssa::SymbolKind;

SymbolKind KindOf(const Decl& decl) {
  if (decl.kind == DeclKind::kFunction) return SymbolKind::kFunction;
  return decl.storage == Storage::kThread ? SymbolKind::kThreadLocal : SymbolKind::kData;
}

ssa::Visibility ToIr(Visibility visibility) {
  switch (visibility) {
    case Visibility::kHidden:
    case Visibility::kInternal: return ssa::Visibility::kHidden;
    case Visibility::kProtected: return ssa::Visibility::kProtected;
    default: return ssa::Visibility::kDefault;
  }
}

int32_t PriorityOf(uint16_t priority) {
  return priority == DeclAttributes::kDefaultPriority ? ssa::kDefaultPriority : priority;
}

ssa::Inlining InliningOf(const Decl& decl) {
  if (decl.is_noinline || decl.returns_twice) return ssa::Inlining::kNever;
  if (decl.is_always_inline) return ssa::Inlining::kAlways;
  return decl.is_inline ? ssa::Inlining::kHinted : ssa::Inlining::kDefault;
}

}  // namespace

Symbols::Symbols(const TranslationUnit& unit, const LanguageOptions& options, ssa::Module& module)
    : unit(unit), options(options), module(module), of_decl_(unit.decls.size()) {
  for (const DeclId decl : unit.definitions) {
    if (unit.decls[decl].linkage == Linkage::kNone || unit.AttributesOf(decl).weakref) continue;
    DeclId& definition = definition_named_.Grow(AssemblerNameOf(decl));
    if (!definition || unit.decls[definition].definition == Definition::kInlineOnly) {
      definition = decl;
    }
  }
}

NameId Symbols::AssemblerNameOf(DeclId decl) const {
  const NameId label = unit.AttributesOf(decl).asm_label;
  return label ? Intern(label) : unit.decls[decl].name;
}

SymbolId Symbols::Of(DeclId decl) {
  if (!of_decl_[decl]) {
    of_decl_[decl] = unit.AttributesOf(decl).weakref              ? DeclareWeakReference(decl)
                     : unit.decls[decl].linkage == Linkage::kNone ? DeclareLocal(decl)
                                                                  : DeclareLinked(decl);
  }
  return of_decl_[decl];
}

// A static local, or a compound literal. The dot keeps it apart from every name in C.
SymbolId Symbols::DeclareLocal(DeclId id) {
  const Decl& decl = unit.decls[id];
  const std::string stem(decl.name ? unit.names[decl.name] : "literal");
  const NameId name = unit.AttributesOf(id).asm_label
                          ? AssemblerNameOf(id)
                          : module.names.Intern(stem + "." + std::to_string(static_local_count_++));
  const SymbolId symbol = module.Declare(name, KindOf(decl));
  facts_.Grow(symbol).definition = id;
  module.symbols[symbol].linkage = ssa::Linkage::kInternal;
  SetAttributes(id, module.symbols[symbol]);
  return symbol;
}

// Of several declarations with one assembler name, the one that defines it has the last word.
SymbolId Symbols::DeclareLinked(DeclId id) {
  const NameId name = AssemblerNameOf(id);
  const DeclId definition = definition_named_.GetOrDefault(name);
  if (definition && definition != id) return Of(definition);
  const SymbolId symbol = module.Declare(name, KindOf(unit.decls[id]));
  facts_.Grow(symbol).definition = definition;
  module.symbols[symbol].kind = KindOf(unit.decls[id]);
  SetLinkage(id, module.symbols[symbol]);
  SetAttributes(id, module.symbols[symbol]);
  RecognizeLibraryFunction(id, symbol);
  return symbol;
}

// The target is weak unless it is also referred to in the ordinary way.
SymbolId Symbols::DeclareWeakReference(DeclId decl) {
  const std::string_view target = unit.strings[unit.AttributesOf(decl).weakref];
  const bool is_new = !module.Find(module.names.Intern(target));
  const SymbolId symbol = Named(target, KindOf(unit.decls[decl]));
  if (is_new && !DefinitionOf(symbol)) module.symbols[symbol].linkage = ssa::Linkage::kWeak;
  return symbol;
}

void Symbols::SetLinkage(DeclId id, ssa::Symbol& symbol) const {
  const Decl& decl = unit.decls[id];
  const DeclAttributes& attributes = unit.AttributesOf(id);
  const bool is_defined = definition_named_.GetOrDefault(symbol.name) == id;
  const bool may_be_common = decl.definition == Definition::kTentative && !attributes.section &&
                             decl.storage == Storage::kStatic && !decl.is_no_common;
  if (decl.linkage == Linkage::kInternal && is_defined) {
    symbol.linkage = ssa::Linkage::kInternal;
    return;
  }
  symbol.linkage = decl.is_weak                                          ? ssa::Linkage::kWeak
                   : decl.definition == Definition::kInlineOnly          ? ssa::Linkage::kInlineOnly
                   : may_be_common && (options.common || decl.is_common) ? ssa::Linkage::kCommon
                                                                         : ssa::Linkage::kExternal;
  // -fvisibility speaks only of what is defined here.
  const bool takes_default = attributes.visibility == Visibility::kUnspecified && is_defined &&
                             decl.definition != Definition::kInlineOnly;
  symbol.visibility = ToIr(takes_default ? options.visibility : attributes.visibility);
}

void Symbols::SetAttributes(DeclId id, ssa::Symbol& symbol) const {
  const Decl& decl = unit.decls[id];
  const DeclAttributes& attributes = unit.AttributesOf(id);
  symbol.location = decl.location;
  symbol.section = Intern(attributes.section);
  symbol.is_kept = decl.is_used;
  if (decl.kind == DeclKind::kVariable) {
    // Padding would break up a table that is gathered in a section of its own.
    const bool is_ours = decl.definition != Definition::kNone && !attributes.section;
    symbol.alignment = is_ours ? StorageAlignmentOf(id) : unit.AlignOf(id);
    symbol.is_constant = decl.type.Has(Qualifier::kConst) && !decl.type.Has(kVolatile);
    return;
  }
  symbol.alignment = std::max(1U, attributes.alignment);
  symbol.inlining = InliningOf(decl);
  symbol.purity = decl.is_const  ? ssa::Purity::kConst
                  : decl.is_pure ? ssa::Purity::kReadsMemory
                                 : ssa::Purity::kImpure;
  symbol.is_noreturn = decl.is_noreturn;
  symbol.is_cold = decl.is_cold;
  symbol.is_malloc = decl.is_malloc;
  symbol.call_error = Intern(attributes.error_message);
  if (decl.definition != Definition::kFull) return;
  if (decl.is_constructor)
    symbol.constructor_priority = PriorityOf(attributes.constructor_priority);
  if (decl.is_destructor) symbol.destructor_priority = PriorityOf(attributes.destructor_priority);
}

void Symbols::RecognizeLibraryFunction(DeclId id, SymbolId symbol) {
  using enum LibraryFunction::Trait;
  const Decl& decl = unit.decls[id];
  if (decl.kind != DeclKind::kFunction) return;
  const std::string_view name = module.NameOf(symbol);
  const LibraryFunction known = FindLibraryFunction(name);
  if (decl.returns_twice || known.trait == kReturnsTwice) {
    facts_[symbol].library = {kReturnsTwice};
    return;
  }
  const bool is_enabled =
      options.builtins && !std::ranges::contains(options.disabled_builtins, name);
  if (decl.linkage != Linkage::kExternal || (!is_enabled && decl.builtin == Builtin::kNone)) return;
  Recognize(symbol, known);
}

void Symbols::Recognize(SymbolId symbol, LibraryFunction known) {
  using enum LibraryFunction::Trait;
  facts_.Grow(symbol).library = known;
  const DeclId definition = DefinitionOf(symbol);
  if (definition && unit.decls[definition].definition != Definition::kInlineOnly) return;

  ssa::Symbol& entry = module.symbols[symbol];
  entry.is_noreturn |= known.trait == kNoReturn;
  entry.is_malloc |= known.trait == kAllocates;
  const bool is_const = known.trait == kConst || known.trait == kRounds ||
                        (known.trait == kConstButForErrno && !options.math_errno);
  if (known.trait == kReadsMemory) entry.purity = ssa::Purity::kReadsMemory;
  if (is_const && !options.rounding_math) entry.purity = ssa::Purity::kConst;
}

SymbolId Symbols::Of(LabelId label) {
  SymbolId& symbol = of_label_.Grow(label);
  if (!symbol) {
    symbol = module.AddPrivate("label", SymbolKind::kLabel);
    facts_.Grow(symbol).definition = unit.labels[label].function;
  }
  return symbol;
}

SymbolId Symbols::OfString(NodeId string) {
  const auto [bytes, element] = unit.ast.Get<String>(string);
  const uint32_t element_size = unit.types.SizeOf(TypeId::FromBits(element));
  SymbolId& symbol = of_string_.Grow(bytes);
  if (!symbol || module.symbols[symbol].alignment < element_size) {
    const std::string_view text = unit.strings[bytes];
    const bool is_mergeable = element_size == 1 && text.find('\0') == text.size() - 1;
    symbol = AddConstant("str", {text.size(), {text.begin(), text.end()}, {}, is_mergeable},
                         element_size);
  }
  return symbol;
}

SymbolId Symbols::OfHelper(std::string_view name) {
  const SymbolId symbol = Named(name, SymbolKind::kFunction);
  Recognize(symbol, FindLibraryFunction(name));
  return symbol;
}

SymbolId Symbols::Named(std::string_view name, SymbolKind kind) {
  const NameId interned = module.names.Intern(name);
  const DeclId definition = definition_named_.GetOrDefault(interned);
  return definition ? Of(definition) : module.Declare(interned, kind);
}

SymbolId Symbols::AddConstant(std::string_view stem, ssa::Data data, uint32_t alignment) {
  const SymbolId symbol = module.AddPrivate(stem, SymbolKind::kData);
  module.symbols[symbol].is_constant = true;
  module.symbols[symbol].alignment = alignment;
  module.Define(symbol, std::move(data));
  return symbol;
}

// psABI 3.1.2: an array variable of 16 bytes or more is aligned to 16.
uint32_t Symbols::StorageAlignmentOf(DeclId variable) const {
  constexpr uint32_t kArrayAlignment = 16;
  const TypeId type = unit.decls[variable].type;
  const bool is_raised = unit.types.IsArray(type) && unit.types.SizeOf(type) >= kArrayAlignment &&
                         unit.AttributesOf(variable).alignment == 0;
  return std::max(unit.AlignOf(variable), is_raised ? kArrayAlignment : 1);
}

}  // namespace huecc::frontend::lower
