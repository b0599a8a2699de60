// Compatible and composite types, and the promotions.
#include <absl/container/inlined_vector.h>

#include <algorithm>

#include "frontend/ast/types.h"

namespace huecc::frontend {
namespace {

bool HasConstantLength(const Type& array) {
  return array.is_complete && !array.length_expression &&
         (array.length != 0 || !array.is_variable_length);
}

}  // namespace

// The error type is compatible with everything, so that one mistake gives one error.
bool Types::AreCompatible(TypeId first, TypeId second) const {
  for (;; first = TargetOf(first), second = TargetOf(second)) {
    if (!first || !second) return true;
    if (first.qualifiers() != second.qualifiers()) return false;
    const Type& a = (*this)[first];
    const Type& b = (*this)[second];
    if (a.origin == b.origin) return true;
    if (a.kind != b.kind) return false;
    switch (a.kind) {
      case TypeKind::kBool:
      case TypeKind::kInteger:
        return (a.tag && tags[a.tag].underlying == b.origin) ||
               (b.tag && tags[b.tag].underlying == a.origin);
      case TypeKind::kArray:
        if (HasConstantLength(a) && HasConstantLength(b) && a.length != b.length) return false;
        break;
      case TypeKind::kPointer: break;
      case TypeKind::kFunction:
        if (!AreCompatibleFunctions(first, second)) return false;
        break;
      default: return false;
    }
  }
}

// Compares the parameters only (C17 6.7.6.3p15).
bool Types::AreCompatibleFunctions(TypeId first, TypeId second) const {
  if (!(*this)[first].has_prototype) std::swap(first, second);
  if (!(*this)[second].has_prototype) {
    return !(*this)[first].is_variadic &&
           std::ranges::all_of(ParametersOf(first), [&](TypeId type) {
             return AreCompatible(type, PromoteArgument(type));
           });
  }
  return (*this)[first].is_variadic == (*this)[second].is_variadic &&
         std::ranges::equal(ParametersOf(first), ParametersOf(second),
                            [&](TypeId a, TypeId b) { return AreCompatibleParameters(a, b); });
}

bool Types::AreCompatibleParameters(TypeId first, TypeId second) const {
  if (AreCompatible(first, second)) return true;
  if (!(*this)[first].is_transparent) std::swap(first, second);
  return (*this)[first].is_transparent &&
         std::ranges::any_of(MembersOf(first), [&](const Member& member) {
           return AreCompatible(member.type.Unqualified(), second);
         });
}

// Keeps `first`, with its typedef names, wherever `second` adds nothing.
TypeId Types::Composite(TypeId first, TypeId second) {
  const Type a = (*this)[first];
  const Type b = (*this)[second];
  if (!first) return second;
  if (a.is_noreturn && !b.is_noreturn) return Composite(a.origin, second);
  if (a.origin == b.origin || a.kind != b.kind) return first;
  if (a.kind == TypeKind::kFunction) return CompositeFunction(first, second);
  if (a.kind != TypeKind::kPointer && a.kind != TypeKind::kArray) return first;

  const TypeId target = Composite(TargetOf(first), TargetOf(second));
  const bool keeps_length = a.kind == TypeKind::kPointer || HasConstantLength(a) ||
                            (a.is_complete && !HasConstantLength(b)) || !b.is_complete;
  if (keeps_length && target == TargetOf(first)) return first;
  if (a.kind == TypeKind::kPointer) return PointerTo(target).With(first.qualifiers());
  const Type& sized = keeps_length ? a : b;
  if (HasConstantLength(sized)) return ArrayOf(target, sized.length);
  return sized.is_complete ? VariableArrayOf(target, sized.length_expression)
                           : IncompleteArrayOf(target);
}

TypeId Types::CompositeFunction(TypeId first, TypeId second) {
  if (!(*this)[first].has_prototype) std::swap(first, second);
  const TypeId result = Composite(TargetOf(first), TargetOf(second));
  if (!(*this)[first].has_prototype) return FunctionWithoutPrototype(result);
  absl::InlinedVector<TypeId, 8> parameters(ParametersOf(first).begin(), ParametersOf(first).end());
  if (ParametersOf(second).size() == parameters.size()) {
    for (size_t index = 0; index < parameters.size(); ++index) {
      parameters[index] = Composite(parameters[index], ParametersOf(second)[index]);
    }
  }
  return Function(result, parameters, (*this)[first].is_variadic);
}

TypeId Types::Promote(TypeId type) const {
  const Type& entry = (*this)[type];
  if (!IsInteger(type) || entry.is_bit_precise) return type.Unqualified();
  if (entry.width < 32) return kIntType;
  return entry.tag ? tags[entry.tag].underlying : type.Unqualified();
}

TypeId Types::PromoteArgument(TypeId type) const {
  return (*this)[type].origin == kFloatType ? kDoubleType : Promote(type);
}

TypeId Types::CommonType(TypeId first, TypeId second) {
  if (IsComplex(first) || IsComplex(second)) {
    if ((*this)[first].origin == (*this)[second].origin) return first.Unqualified();
    return ComplexOf(CommonType(IsComplex(first) ? TargetOf(first) : first,
                                IsComplex(second) ? TargetOf(second) : second));
  }
  first = Promote(first);
  second = Promote(second);
  if ((*this)[first].rank < (*this)[second].rank) std::swap(first, second);
  const Type& higher = (*this)[first];
  const Type& lower = (*this)[second];
  if (IsFloating(first) || !higher.is_signed || lower.is_signed || higher.width > lower.width) {
    return first;
  }
  if (higher.rank == lower.rank) return second;
  // Each standard signed type is followed by its unsigned counterpart.
  return TypeId::FromIndex(higher.origin.index() + 1);
}

}  // namespace huecc::frontend
