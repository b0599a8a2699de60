// Recognizes library routines by name and signature.
#include "passes/analysis/library.h"

namespace huecc::passes {
namespace {

using ssa::Type;
using enum Routine;

constexpr std::pair<std::string_view, Routine> kRoutines[]{
    {"acos", kMath},      {"acosf", kMath},    {"asin", kMath},     {"asinf", kMath},
    {"atan", kMath},      {"atan2", kMath},    {"atan2f", kMath},   {"atanf", kMath},
    {"cos", kMath},       {"cosf", kMath},     {"exp", kMath},      {"expf", kMath},
    {"fmod", kMath},      {"fmodf", kMath},    {"log", kMath},      {"log10", kMath},
    {"log10f", kMath},    {"log2", kMath},     {"log2f", kMath},    {"logf", kMath},
    {"memchr", kReader},  {"memcmp", kMemcmp}, {"memcpy", kMemcpy}, {"memmove", kMemmove},
    {"memset", kMemset},  {"pow", kMath},      {"powf", kMath},     {"sin", kMath},
    {"sinf", kMath},      {"sqrt", kMath},     {"sqrtf", kMath},    {"strchr", kReader},
    {"strcmp", kStrcmp},  {"strcpy", kStrcpy}, {"strlen", kStrlen}, {"strncmp", kReader},
    {"strrchr", kReader}, {"tan", kMath},      {"tanf", kMath}};
static_assert(std::ranges::is_sorted(kRoutines));

bool Matches(const ssa::Signature& signature, Type result, std::initializer_list<Type> parameters) {
  const auto is_scalar = [](const ssa::Parameter& parameter, Type type) {
    return parameter == ssa::Parameter{type};
  };
  return signature.results.size() == 1 && signature.results[0] == result &&
         std::ranges::equal(signature.parameters, parameters, is_scalar);
}

}  // namespace

IdVector<ssa::SymbolId, Routine> FindRoutines(const ssa::Module& module) {
  IdVector<ssa::SymbolId, Routine> routines(module.symbols.size());
  for (const ssa::SymbolId id : module.symbols.ids()) {
    const ssa::Symbol& symbol = module.symbols[id];
    if (symbol.kind != ssa::SymbolKind::kFunction || symbol.is_defined()) continue;
    const std::string_view name = module.NameOf(id);
    const auto* found = std::ranges::lower_bound(kRoutines, std::pair(name, kNone));
    if (found != std::end(kRoutines) && found->first == name) routines[id] = found->second;
  }
  return routines;
}

bool HasUsualSignature(Routine routine, const ssa::Signature& signature) {
  using enum Type;
  switch (routine) {
    case kMemcpy:
    case kMemmove: return Matches(signature, kI64, {kI64, kI64, kI64});
    case kMemset: return Matches(signature, kI64, {kI64, kI32, kI64});
    case kMemcmp: return Matches(signature, kI32, {kI64, kI64, kI64});
    case kStrlen: return Matches(signature, kI64, {kI64});
    case kStrcmp: return Matches(signature, kI32, {kI64, kI64});
    case kStrcpy: return Matches(signature, kI64, {kI64, kI64});
    case kReader:
      return Matches(signature, kI64, {kI64, kI32}) ||
             Matches(signature, kI64, {kI64, kI32, kI64}) ||
             Matches(signature, kI32, {kI64, kI64, kI64});
    case kMath:
      return std::ranges::any_of(std::array{kF32, kF64}, [&](Type real) {
        return Matches(signature, real, {real}) || Matches(signature, real, {real, real});
      });
    default: return true;
  }
}

Effects EffectsOfRoutine(Routine routine) {
  switch (routine) {
    case kMemcmp:
    case kStrlen:
    case kStrcmp:
    case kReader: return {.reads = TagSet::All()};
    default: return Effects::Unknown();
  }
}

}  // namespace huecc::passes
