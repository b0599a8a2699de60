// Everything that the front end knows about one source file: the tree, the types, the declarations,
// and the side tables that the checker fills in. Lowering only reads it, and only if there were no
// errors.
#pragma once

#include <algorithm>
#include <span>
#include <string_view>
#include <vector>

#include "frontend/ast/ast.h"
#include "frontend/ast/constants.h"
#include "frontend/ast/decls.h"
#include "frontend/ast/types.h"

namespace huecc::frontend {

// `low` and `high` are converted to the switch's promoted type, and are equal unless it is a range.
struct SwitchCase {
  Int128 low, high;
  NodeId label;  // a Case
};

struct SwitchCases {
  std::vector<SwitchCase> cases;  // disjoint, and sorted as the type orders them
  NodeId default_label;
};

// What the checker found out about a node. Read it through TranslationUnit's functions.
struct NodeFacts {
  TypeId type, converted_type;
  ConstantId constant;
  uint32_t detail = UINT32_MAX;  // by kind: a member, a node, a type, or an index into a table
  bool is_lvalue : 1 = false;
  bool has_side_effects : 1 = false;
  bool is_integer_constant_expression : 1 = false;  // in the strict sense of C17 6.6
};

class TranslationUnit {
 public:
  explicit TranslationUnit(Interner& names) : names(names), types(names) {}

  // Growing the two largest tables would touch twice their memory; room that stays unused is free.
  void ReserveForSource(size_t bytes) {
    constexpr size_t kBytesPerNode = 12, kMostNodes = 1 << 22;
    const size_t nodes = std::min(bytes / kBytesPerNode, kMostNodes);
    ast.Reserve(nodes);
    facts.reserve(nodes);
  }

  // ---- Expressions

  // With qualifiers, and before any decay. Also works on a TypeName.
  TypeId TypeOf(NodeId node) const { return facts[node].type; }
  bool IsLvalue(NodeId expression) const { return facts[expression].is_lvalue; }
  bool HasSideEffects(NodeId expression) const { return facts[expression].has_side_effects; }

  // To get an operand's value: evaluate it, and load it if it is an lvalue (an array or a function
  // gives its address instead). That has ValueTypeOf. Then convert it to ConvertedTypeOf. There is
  // at most one conversion for each expression, explicit or implicit:
  //   scalar to scalar      as C says; a null pointer constant is an integer, converted like any
  //   anything to void      discard it
  //   scalar to vector      convert it to the element type and repeat it; but in a Cast, and
  //   vector to the rest    reinterpret the bits: the sizes are equal
  //   to a union, from another type
  //                         store it at offset 0 (a cast to union, or a transparent union)
  // A bit-field has its declared type, and may be converted to a narrower one by promotion.
  // Both types are unqualified. They may be different IDs for one type.
  TypeId ValueTypeOf(NodeId expression) const {
    const TypeId type = TypeOf(expression);
    return types.IsArray(type) || types.IsFunction(type) ? kVoidPointerType : type.Unqualified();
  }
  TypeId ConvertedTypeOf(NodeId expression) const { return facts[expression].converted_type; }

  // The value before its conversion, if the checker folded it: then nothing in it needs to be
  // evaluated. It is set for every Literal, enumerator, Alignof, TypesCompatible and constant
  // Sizeof and Offsetof, and for the builtins that are marked as folded. An lvalue may have one too
  // (a constexpr variable). Points at one Number, or at two if the type is complex.
  const Number* FoldedValueOf(NodeId expression) const {
    const ConstantId constant = facts[expression].constant;
    return constant ? &numbers[constant] : nullptr;
  }

  // Of a Name.
  DeclId DeclOf(NodeId node) const { return DeclId(facts[node].detail); }
  // Of a MemberAccess. The offset counts from the start of `base`, through any anonymous members.
  const Member& MemberOf(NodeId node) const { return types.members[MemberId(facts[node].detail)]; }
  // Of a Generic or a Choose.
  NodeId SelectedBy(NodeId node) const { return NodeId(facts[node].detail); }
  // What an expression stands for, seen through any Generic and Choose.
  NodeId Unwrap(NodeId node) const {
    while ((ast.Is<Generic>(node) || ast.Is<Choose>(node)) && SelectedBy(node))
      node = SelectedBy(node);
    return node;
  }
  // Of a CompoundAssign, or of ++ or --: the type to which the target's old value is converted.
  TypeId OperationTypeOf(NodeId node) const { return TypeId::FromBits(facts[node].detail); }
  // Of a Call: what its callee names, or none.
  DeclId CalleeOf(NodeId call) const {
    const NodeId callee = Unwrap(ast.Get<Call>(call).callee);
    return ast.Is<Name>(callee) ? DeclOf(callee) : DeclId();
  }
  // Of a Call: the builtin that its callee names, or kNone.
  Builtin BuiltinOf(NodeId call) const {
    const DeclId callee = CalleeOf(call);
    return callee ? decls[callee].builtin : Builtin::kNone;
  }

  // ---- Statements and declarations

  const SwitchCases& CasesOf(NodeId statement) const { return switches[facts[statement].detail]; }

  // What a Declaration, InitDeclarator, TypeName or FunctionDefinition evaluates, in order, each
  // time that it is reached. An entry is either a Type::length_expression, whose converted value
  // must be kept for later questions about that type, or a Typeof, whose operand (an expression of
  // variably modified type) is evaluated and discarded.
  std::span<const NodeId> SizesOf(NodeId node) const {
    const uint32_t list = facts[node].detail;
    return list == UINT32_MAX ? std::span<const NodeId>() : size_lists[ListId{list}];
  }

  const DeclAttributes& AttributesOf(DeclId decl) const {
    static constexpr DeclAttributes kNone;
    return decls[decl].attributes ? attributes[decls[decl].attributes] : kNone;
  }
  // Of a variable, or null if it has none.
  const Initializer* InitializerOf(DeclId variable) const {
    const uint32_t index = decls[variable].contents;
    return index == UINT32_MAX ? nullptr : &initializers[index];
  }
  std::span<const InitializerItem> ItemsOf(const Initializer& initializer) const {
    return {initializer_items.data() + initializer.items.start, initializer.items.size};
  }
  // Of a function whose `definition` is not kNone.
  const FunctionBody& BodyOf(DeclId function) const { return bodies[decls[function].contents]; }

  // Of a variable: its type's, unless more was asked for.
  uint32_t AlignOf(DeclId variable) const {
    return std::max(AttributesOf(variable).alignment, types.AlignOf(decls[variable].type));
  }
  // Of something with linkage: its asm label or its name. Two DeclIds may name one symbol, as
  // __builtin_memcpy and memcpy do.
  std::string_view SymbolNameOf(DeclId decl) const {
    const NameId label = AttributesOf(decl).asm_label;
    return label ? strings[label] : names[decls[decl].name];
  }

  Interner& names;   // identifiers
  Interner strings;  // the bytes of string literals
  Ast ast;
  Types types;
  IdVector<DeclId, Decl> decls;
  IdVector<LabelId, Label> labels;

  // The functions, aliases, and variables of static or thread storage (local ones and compound
  // literals too) that this unit defines, each once, in the order of their definitions.
  std::vector<DeclId> definitions;
  std::vector<NodeId> file_scope_asm;  // Asm nodes
  // The roots of the tree. Most declarations, those in headers above all, have said all they have
  // to say once they are checked: their nodes are reused, unless `keeps_whole_tree` was set.
  std::vector<NodeId> external_declarations;
  bool keeps_whole_tree = false;

  // The tables behind the functions above.
  IdVector<NodeId, NodeFacts> facts;
  IdVector<ConstantId, Number> numbers;
  IdVector<Id<DeclAttributes>, DeclAttributes> attributes;
  std::vector<Initializer> initializers;
  std::vector<InitializerItem> initializer_items;
  std::vector<FunctionBody> bodies;
  std::vector<SwitchCases> switches;
  ListPool<NodeId> size_lists;
};

}  // namespace huecc::frontend
