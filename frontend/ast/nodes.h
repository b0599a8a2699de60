// The kinds of syntax tree node. Each has a view, a struct that names its fields, and a shape in
// the table at the end, which the verifier and the printer read.
//
// The tree is shallow (see kMaxNesting) except in two directions, along which a walk must loop and
// not recurse: the `left` of a Binary, and the `otherwise` of an If.
#pragma once

#include <cstdint>
#include <string_view>

#include "frontend/ast/ids.h"
#include "support/interner.h"
#include "support/list_pool.h"

namespace huecc::frontend {

inline constexpr int kMaxNesting = 2000;

enum class UnaryOperator : uint32_t {
  kPlus,
  kNegate,
  kComplement,  // of a complex number: its conjugate
  kNot,
  kAddressOf,
  kDereference,
  kPreIncrement,
  kPreDecrement,
  kPostIncrement,
  kPostDecrement,
  kReal,       // __real__: an lvalue if the operand is one; the operand may be real
  kImaginary,  // __imag__: likewise; of a real operand, zero
};

enum class BinaryOperator : uint32_t {
  kMultiply,
  kDivide,
  kRemainder,
  kAdd,
  kSubtract,
  kShiftLeft,
  kShiftRight,
  kAnd,
  kXor,
  kOr,
  kLess,
  kGreater,
  kLessEqual,
  kGreaterEqual,
  kEqual,
  kNotEqual,
  kLogicalAnd,
  kLogicalOr,
  kComma,
};

constexpr bool IsComparison(BinaryOperator op) {
  return op >= BinaryOperator::kLess && op <= BinaryOperator::kNotEqual;
}
constexpr bool IsShift(BinaryOperator op) {
  return op == BinaryOperator::kShiftLeft || op == BinaryOperator::kShiftRight;
}
constexpr bool IsLogical(BinaryOperator op) {
  return op == BinaryOperator::kLogicalAnd || op == BinaryOperator::kLogicalOr;
}
std::string_view Spelling(UnaryOperator op);
std::string_view Spelling(BinaryOperator op);

// ---- Expressions. "Converted" is explained at TranslationUnit::ConvertedTypeOf.

// Stands where a syntax error was. A tree with one is never lowered.
struct Invalid {};
// A number, a character, true, false or nullptr. `type` holds the bits of a TypeId.
struct Literal {
  ConstantId value;
  uint32_t type;
};
// An array lvalue; also __func__. `bytes` indexes TranslationUnit::strings, and includes the
// terminator. `element` holds the bits of a TypeId.
struct String {
  NameId bytes;
  uint32_t element;
};
// Read the declaration through TranslationUnit::DeclOf.
struct Name {
  DeclId decl;
};
// The operand of + - ~ is converted to the type of the result; that of ! is any scalar.
// ++ and -- compute in OperationTypeOf(node), like a CompoundAssign.
struct Unary {
  UnaryOperator op;
  NodeId operand;
};
// The operands are converted to one type, except:
//  - a shift's are promoted each on its own (for vectors both become the same vector type);
//  - the integer in pointer + integer, integer + pointer and pointer - integer becomes a long;
//  - a real operand beside a complex one stays real, with the same element type (C17 6.3.1.8);
//  - those of && || and the comma are not converted, and neither are two pointers.
// A comparison of vectors gives a vector of 0 and -1.
struct Binary {
  BinaryOperator op;
  NodeId left, right;
};
// `value` is converted to the unqualified type of `target`.
struct Assign {
  NodeId target, value;
};
// Converts the old value to OperationTypeOf(node), applies `op` as a Binary would (`value` is
// converted for it), and converts the result back.
struct CompoundAssign {
  BinaryOperator op;
  NodeId target, value;
};
// The arms are converted to the type of the result, which may be void. In `a ?: b` there is no
// `then`: the condition is tested unconverted, and its value is then converted to the result's
// type.
struct Conditional {
  NodeId condition, then, otherwise;
};
// `operand` is converted to the type of the cast, so its converted value is the result.
struct Cast {
  NodeId type_name, operand;
};
// One operand is a pointer (or decays to one), and the other is converted to long; or `base` is a
// vector, which need not be an lvalue.
struct Subscript {
  NodeId base, index;
};
// See TranslationUnit::MemberOf. The `base` of a dot need not be an lvalue.
struct MemberAccess {
  NodeId base;
  NameId member;
  uint32_t is_arrow;
};
// `callee` is converted to a pointer to function. Arguments are converted to their parameters'
// types, or promoted. See also TranslationUnit::BuiltinOf.
struct Call {
  NodeId callee;
  ListId arguments;
};
// `operand` is a TypeName or an expression. Constant, unless the operand is a variable length
// array: then the expression, or the type name's SizesOf, is evaluated.
struct Sizeof {
  NodeId operand;
};
struct Alignof {
  NodeId operand;
};
// Names the unnamed variable `object`, and initializes it if it is automatic.
struct CompoundLiteral {
  DeclId object;
  NodeId type_name, initializer;
};
// If its type is not void, the last statement of `body` is an ExpressionStatement with the value.
struct StatementExpression {
  NodeId body;
};
// &&label
struct LabelAddress {
  LabelId label;
};
// _Generic and __builtin_choose_expr stand for TranslationUnit::SelectedBy(node), lvalue or not.
struct Generic {
  NodeId control;
  ListId associations;
};
struct Choose {
  NodeId condition, then, otherwise;
};
// `list` is converted to a pointer to the va_list's one element.
struct VaArg {
  NodeId list, type_name;
};
// Constant, unless an index is not. Then add up the designators: MemberOf(designator).offset, or
// the converted index times the size of TypeOf(designator).
struct Offsetof {
  NodeId type_name;
  ListId designators;
};
struct TypesCompatible {
  NodeId first, second;
};
// __builtin_convertvector: converts each element.
struct ConvertVector {
  NodeId operand, type_name;
};

// ---- Statements. A label is a statement of its own, which marks the place of the next one.
// Conditions are scalars, and are not converted.

struct EmptyStatement {
  ListId attributes;
};
struct ExpressionStatement {
  NodeId expression;
};
struct Block {
  ListId statements;
};
struct If {
  NodeId condition, then, otherwise;
};
// `value` is promoted. See TranslationUnit::CasesOf.
struct Switch {
  NodeId value, body;
};
struct While {
  NodeId condition, body;
};
struct DoWhile {
  NodeId body, condition;
};
// `start` is a Declaration or an ExpressionStatement, whose scope is the loop.
struct For {
  NodeId start, condition, step, body;
};
struct LabelDefinition {
  LabelId label;
  ListId attributes;
};
struct Case {
  NodeId low, high;
};
struct Default {};
struct Goto {
  LabelId label;
};
// `target` is converted to a pointer. No cleanups run.
struct ComputedGoto {
  NodeId target;
};
struct Break {};
struct Continue {};
// `value` is converted to the function's return type, which may be void.
struct Return {
  NodeId value;
};
// `text` indexes TranslationUnit::strings, without a terminator. `operands` holds AsmOperands:
// outputs, inputs, clobbers and labels, in that order. At file scope there are none.
struct Asm {
  enum Flag : uint32_t { kVolatile = 1, kGoto = 2, kExtended = 4 /* has a colon */ };
  NameId text;
  uint32_t flags;
  ListId operands;
};
// `text` is the constraint or the clobber, stored like Asm::text. `name` is what %[name] refers
// to. `value` is an lvalue for an output, a LabelAddress for a label, and absent for a clobber.
struct AsmOperand {
  enum Role : uint32_t { kOutput, kInput, kClobber, kLabel };
  Role role;
  NameId name, text;
  NodeId value;
};

// ---- Declarations. Lowering needs only the first four.

// Evaluate SizesOf(this), then take the InitDeclarators in order.
struct Declaration {
  NodeId specifiers;
  ListId declarators;
};
// Evaluate SizesOf(this). Then, if `decl` is an automatic variable, it comes into being and
// gets its initializer. Other kinds of declaration need nothing more.
struct InitDeclarator {
  DeclId decl;
  NodeId declarator, initializer;
};
// A statement with nothing to do.
struct StaticAssert {
  NodeId condition, message;
};
// Evaluate SizesOf(this) where it stands in a Cast, Sizeof, CompoundLiteral or VaArg.
struct TypeName {
  NodeId specifiers, declarator;
};
// `declaration` has one declarator. `parameters` are the declarations of an old-style definition.
struct FunctionDefinition {
  NodeId declaration;
  ListId parameters;
  NodeId body;
};
// `keywords` is a set of Specifier. `type` is a specifier that is more than a keyword.
// `visibility` is that of #pragma GCC visibility.
struct Specifiers {
  uint32_t keywords;
  NodeId type;
  ListId attributes;
  uint32_t visibility;
};
struct TypedefName {
  DeclId decl;
};
// `pack` is the value of #pragma pack, or 0.
struct RecordDefinition {
  TagId tag;
  ListId members, attributes;
  uint32_t pack;
};
struct EnumDefinition {
  TagId tag;
  NodeId underlying;
  ListId enumerators, attributes;
};
// `underlying` is for `enum e : int;`.
struct TagReference {
  TagId tag;
  NodeId underlying;
};
struct Typeof {
  NodeId operand;
  uint32_t is_unqualified;
};
struct AtomicSpecifier {
  NodeId type_name;
};
struct BitIntSpecifier {
  NodeId width;
};
// `derivations` run from the name outwards: `*a[3]` is an ArrayOf, then a PointerTo.
struct Declarator {
  NameId name;
  ListId derivations, attributes;
  NameId asm_label;
};
struct PointerTo {
  uint32_t keywords;
  ListId attributes;
};
struct ArrayOf {
  uint32_t keywords;
  NodeId length;
  uint32_t is_star;
};
// An old-style list holds Parameters without specifiers.
struct FunctionOf {
  enum Style : uint32_t { kOldStyle, kPrototype, kVariadic };
  Style style;
  ListId parameters;
};
struct Parameter {
  DeclId decl;
  NodeId specifiers, declarator;
};
struct MemberDeclaration {
  NodeId specifiers;
  ListId declarators;
};
struct MemberDeclarator {
  NodeId declarator, width;
  ListId attributes;
};
struct Enumerator {
  DeclId decl;
  NodeId value;
  ListId attributes;
};
// `kind` is an AttributeKind. _Alignas is one too.
struct Attribute {
  uint32_t kind;
  NameId name;
  ListId arguments;
};
// An attribute's argument that is not looked up, as in format(printf, 1, 2).
struct Word {
  NameId name;
};
struct InitializerList {
  ListId items;
};
struct Designation {
  ListId designators;
  NodeId value;
};
struct MemberDesignator {
  NameId member;
};
struct IndexDesignator {
  NodeId first, last;
};
// The default association has no `type_name`.
struct Association {
  NodeId type_name, value;
};

// X(view, shape). A shape has a word for each field of the view:
//   expr, stmt, init (an expression or a list), operand (an expression or a type name), node
//   or the name of a kind      a child; with ? it may be absent, and with * it is a list of them
//   anything else              not a child; the word says how to print it
#define HUECC_EXPRESSION_NODES(X)                       \
  X(Invalid, "")                                        \
  X(Literal, "hidden hidden")                           \
  X(String, "string hidden")                            \
  X(Name, "decl")                                       \
  X(Unary, "unary expr")                                \
  X(Binary, "binary expr expr")                         \
  X(Assign, "expr expr")                                \
  X(CompoundAssign, "binary expr expr")                 \
  X(Conditional, "expr expr? expr")                     \
  X(Cast, "TypeName expr")                              \
  X(Subscript, "expr expr")                             \
  X(MemberAccess, "expr name arrow")                    \
  X(Call, "expr expr*")                                 \
  X(Sizeof, "operand")                                  \
  X(Alignof, "operand")                                 \
  X(CompoundLiteral, "hidden TypeName InitializerList") \
  X(StatementExpression, "Block")                       \
  X(LabelAddress, "label")                              \
  X(Generic, "operand Association*")                    \
  X(Choose, "expr expr expr")                           \
  X(VaArg, "expr TypeName")                             \
  X(Offsetof, "TypeName node*")                         \
  X(TypesCompatible, "TypeName TypeName")               \
  X(ConvertVector, "expr TypeName")

#define HUECC_STATEMENT_NODES(X)               \
  X(EmptyStatement, "Attribute*")              \
  X(ExpressionStatement, "expr")               \
  X(Block, "stmt*")                            \
  X(If, "expr stmt stmt?")                     \
  X(Switch, "expr stmt")                       \
  X(While, "expr stmt")                        \
  X(DoWhile, "stmt expr")                      \
  X(For, "stmt? expr? expr? stmt")             \
  X(LabelDefinition, "label Attribute*")       \
  X(Case, "expr expr?")                        \
  X(Default, "")                               \
  X(Goto, "label")                             \
  X(ComputedGoto, "expr")                      \
  X(Break, "")                                 \
  X(Continue, "")                              \
  X(Return, "expr?")                           \
  X(Asm, "string number AsmOperand*")          \
  X(Declaration, "Specifiers InitDeclarator*") \
  X(StaticAssert, "expr String?")

#define HUECC_OTHER_NODES(X)                                \
  X(AsmOperand, "number name string expr?")                 \
  X(InitDeclarator, "decl Declarator init?")                \
  X(TypeName, "Specifiers Declarator?")                     \
  X(FunctionDefinition, "Declaration Declaration* Block")   \
  X(Specifiers, "keywords node? Attribute* hidden")         \
  X(TypedefName, "decl")                                    \
  X(RecordDefinition, "tag node* Attribute* number")        \
  X(EnumDefinition, "tag TypeName? Enumerator* Attribute*") \
  X(TagReference, "tag TypeName?")                          \
  X(Typeof, "operand number")                               \
  X(AtomicSpecifier, "TypeName")                            \
  X(BitIntSpecifier, "expr")                                \
  X(Declarator, "name node* Attribute* string")             \
  X(PointerTo, "keywords Attribute*")                       \
  X(ArrayOf, "keywords expr? number")                       \
  X(FunctionOf, "number Parameter*")                        \
  X(Parameter, "hidden Specifiers? Declarator?")            \
  X(MemberDeclaration, "Specifiers MemberDeclarator*")      \
  X(MemberDeclarator, "Declarator? expr? Attribute*")       \
  X(Enumerator, "decl expr? Attribute*")                    \
  X(Attribute, "hidden name node*")                         \
  X(Word, "name")                                           \
  X(InitializerList, "node*")                               \
  X(Designation, "node* init")                              \
  X(MemberDesignator, "name")                               \
  X(IndexDesignator, "expr expr?")                          \
  X(Association, "TypeName? expr")

#define HUECC_NODES(X) HUECC_EXPRESSION_NODES(X) HUECC_STATEMENT_NODES(X) HUECC_OTHER_NODES(X)

enum class NodeKind : uint8_t {
#define HUECC_KIND(view, shape) k##view,
  HUECC_NODES(HUECC_KIND)
#undef HUECC_KIND
};

constexpr bool IsExpression(NodeKind kind) { return kind < NodeKind::kEmptyStatement; }
constexpr bool IsStatement(NodeKind kind) {
  return kind >= NodeKind::kEmptyStatement && kind < NodeKind::kAsmOperand;
}

template <typename View>
struct KindOfView;
#define HUECC_KIND_OF(view, shape)                        \
  template <>                                             \
  struct KindOfView<view> {                               \
    static constexpr NodeKind kValue = NodeKind::k##view; \
  };
HUECC_NODES(HUECC_KIND_OF)
#undef HUECC_KIND_OF

}  // namespace huecc::frontend
