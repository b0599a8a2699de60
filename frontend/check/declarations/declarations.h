// What the checker's parts ask of declarations and types.
#pragma once

#include <absl/container/inlined_vector.h>

#include <span>

#include "frontend/ast/attributes.h"
#include "frontend/ast/specifiers.h"
#include "frontend/check/context.h"

namespace huecc::frontend {

inline constexpr uint64_t kMaxObjectSize = uint64_t{1} << 60;  // so offsets in bits fit too

// ---- specifiers.cpp and declarators.cpp. Lengths of arrays that are not constant pile up in
// Context::sizes, until KeepSizes gives them to the node that evaluates them.

// Where a declarator stands.
enum class DeclaratorSite : uint8_t {
  kObject,  // or a typedef or a type name
  kMember,
  kParameter,
  kFunctionDefinition,
};

TypeId BuildSpecifiedType(Context& context, NodeId specifiers);
// `declarator` may be absent.
TypeId BuildDeclaredType(Context& context, TypeId specified, NodeId specifiers, NodeId declarator,
                         DeclaratorSite site);
TypeId BuildTypeName(Context& context, NodeId type_name);
void RefuseStorageClass(Context& context, NodeId type_name);
// BuildTypeName, for a type name that evaluates its own sizes.
TypeId CheckTypeName(Context& context, NodeId type_name);
void KeepSizes(Context& context, NodeId node, size_t start);
// For a type that gets a name: the type, or else an error if it is made of too many others.
TypeId LimitComplexity(Context& context, TypeId type, NodeId where);
// Adds qualifiers, and reports those that the type cannot have.
TypeId Qualify(Context& context, TypeId type, uint32_t keywords, NodeId where);
// Gives the parameter its type, adjusted (C17 6.7.6.3p7), which is returned.
TypeId DeclareParameter(Context& context, DeclId decl, TypeId specified, NodeId specifiers,
                        NodeId declarator);

// ---- records.cpp and enums.cpp

TypeId DefineRecord(Context& context, NodeId definition);
TypeId DefineEnum(Context& context, NodeId definition);
TypeId ReferToTag(Context& context, NodeId reference);

// ---- attributes.cpp

using AttributeList = absl::InlinedVector<NodeId, 4>;

// All that apply to what the declarator declares. Either node may be absent.
AttributeList GatherAttributes(const Ast& ast, NodeId specifiers, NodeId declarator);
NodeId FindAttribute(const Ast& ast, std::span<const NodeId> attributes, AttributeKind kind);
// The strictest that is asked for, or 0.
uint32_t RequestedAlignment(Context& context, std::span<const NodeId> attributes, TypeId type);
bool AsksForBigEndian(Context& context, std::span<const NodeId> attributes);
// mode and vector_size, which change the type that the specifiers give.
TypeId ApplyBaseAttributes(Context& context, TypeId type, std::span<const NodeId> attributes);
// The type under a typedef's name, or a pointer with attributes of its own if `name` is absent.
TypeId MakeAttributedAlias(Context& context, TypeId type, NameId name,
                           std::span<const NodeId> attributes);
// For a pointer to a function, or a typedef of one.
TypeId ApplyNoreturn(Context& context, TypeId type, std::span<const NodeId> attributes);
void ApplyAttributes(Context& context, DeclId decl, std::span<const NodeId> attributes);
DeclAttributes& EditAttributes(TranslationUnit& unit, DeclId decl);

// ---- declarations.cpp, linkage.cpp and functions.cpp

void CheckDeclaration(Context& context, NodeId declaration);
void CheckStaticAssert(Context& context, NodeId node);

// One declaration of a function, or of a variable with linkage.
struct Redeclaration {
  DeclId decl;
  TypeId type;
  NodeId specifiers, declarator;
  bool is_definition = false;
};
// Merges it with those before it. Returns false if it contradicts them.
bool MergeDeclaration(Context& context, const Redeclaration& declaration);
// Records that `decl` is defined at `where`; reports and returns false if it already was.
bool Define(Context& context, DeclId decl, Definition definition, NodeId where);
// An inline definition may not use anything that is static and modifiable or internal
// (C17 6.7.4p3).
void NoteStaticInInline(Context& context, NodeId node, DeclId used);
// Settles what only the end of the file can: tentative and inline definitions, and aliases.
void FinishDefinitions(Context& context);

void CheckFunctionDefinition(Context& context, NodeId definition);

// ---- initializers.cpp

// Flattens the initializer, and completes the object's type if it is an array without a length.
// `is_checked` says that `initializer` is an expression that has been checked already.
void Initialize(Context& context, DeclId object, NodeId initializer, bool is_checked = false);

}  // namespace huecc::frontend
