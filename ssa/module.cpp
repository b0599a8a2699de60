#include "ssa/module.h"

#include <string>

namespace huecc::ssa {
namespace {

// In the order of RuntimeRoutine.
constexpr std::array<std::string_view, 5> kRuntimeRoutines{"memcpy", "memmove", "memset",
                                                           "__tls_get_addr", "__stack_chk_fail"};
constexpr size_t kSignatureBuckets = 251;

size_t Hash(const Signature& signature) {
  size_t hash = signature.fixed_count;
  for (const Parameter& parameter : signature.parameters) {
    hash = hash * 31 + static_cast<size_t>(parameter.type) + parameter.block_size;
  }
  for (const Type result : signature.results) hash = hash * 37 + static_cast<size_t>(result);
  return hash;
}

}  // namespace

Module::Module(Interner& interner) : names(interner), signatures_by_hash_(kSignatureBuckets) {
  Intern(Signature());
  for (const std::string_view name : kRuntimeRoutines) {
    Declare(names.Intern(name), SymbolKind::kFunction);
  }
}

SymbolId Module::Declare(NameId name, SymbolKind kind) {
  SymbolId& symbol = symbol_by_name_.Grow(name);
  if (!symbol) symbol = symbols.Add({.name = name, .kind = kind});
  return symbol;
}

SymbolId Module::AddPrivate(std::string_view stem, SymbolKind kind) {
  // Text that was parsed may already use the first choice of number.
  for (uint32_t number = symbols.size();; ++number) {
    const NameId name = names.Intern(std::string(".L").append(stem) + std::to_string(number));
    if (Find(name)) continue;
    const SymbolId symbol = Declare(name, kind);
    symbols[symbol].linkage = Linkage::kPrivate;
    return symbol;
  }
}

FunctionId Module::Define(Function function) {
  const SymbolId symbol = function.symbol;
  return symbols[symbol].function = functions.Add(std::move(function));
}

DataId Module::Define(SymbolId symbol, Data contents) {
  return symbols[symbol].data = data.Add(std::move(contents));
}

SignatureId Module::Intern(const Signature& signature) {
  std::vector<SignatureId>& bucket = signatures_by_hash_[Hash(signature) % kSignatureBuckets];
  for (const SignatureId known : bucket) {
    if (signatures[known] == signature) return known;
  }
  return bucket.emplace_back(signatures.Add(signature));
}

bool Module::HasFinalDefinition(SymbolId symbol) const {
  const Symbol& entry = symbols[symbol];
  const bool may_be_replaced = entry.linkage == Linkage::kWeak || entry.linkage == Linkage::kCommon;
  return entry.is_defined() && !may_be_replaced && BindsLocally(symbol);
}

bool Module::BindsLocally(SymbolId symbol) const {
  const Symbol& entry = symbols[symbol];
  if (entry.is_ifunc) return false;
  if (entry.is_local()) return true;
  if (!entry.is_defined() && entry.linkage == Linkage::kWeak) return false;  // may be null
  return entry.visibility != Visibility::kDefault || (entry.is_defined() && !is_interposable);
}

}  // namespace huecc::ssa
