// What the checker's parts ask of expressions.
#pragma once

#include <optional>
#include <string_view>

#include "frontend/check/context.h"

namespace huecc::frontend {

// ---- expressions.cpp

// Gives the expression its type, which is returned, and checks all that is in it.
TypeId CheckExpression(Context& context, NodeId node);
// The same, where the value is used: returns the type after UseValue.
TypeId CheckValue(Context& context, NodeId node);
TypeId CheckUnevaluated(Context& context, NodeId expression_or_type_name);
// For a value that is compared with zero.
void CheckCondition(Context& context, NodeId node);
// `what` names the value's role: "an array's size". Reports if it is not an integer constant.
std::optional<Int128> CheckIntegerConstant(Context& context, NodeId node, std::string_view what);

// ---- lvalues.cpp

// Lvalue conversion, and the decay of arrays and functions (C17 6.3.2.1).
TypeId UseValue(Context& context, NodeId node);
// `action` is what would change it: "assign to".
bool RequireModifiable(Context& context, NodeId node, std::string_view action);
// The variable that the lvalue is, or is a member or vector element of; or none.
DeclId VariableOf(const TranslationUnit& unit, NodeId lvalue);
// The bit-field that the expression designates, or null.
const Member* BitFieldOf(const TranslationUnit& unit, NodeId node);
// Reports if the struct or union has no such member.
MemberId FindMember(Context& context, TypeId record, NameId name, NodeId where);
TypeId CheckName(Context& context, NodeId node);
TypeId CheckSubscript(Context& context, NodeId node);
TypeId CheckMemberAccess(Context& context, NodeId node);
TypeId CheckAddressOf(Context& context, NodeId node, NodeId operand);
TypeId CheckDereference(Context& context, NodeId node, NodeId operand);

// ---- conversions.cpp. These take values, which have been through UseValue.

// The type after the integer promotions, which for a bit-field depend on its width.
TypeId PromotedTypeOf(const TranslationUnit& unit, NodeId value);
bool IsNullPointerConstant(const TranslationUnit& unit, NodeId value);

// Why a value is converted as if by assignment, for messages.
struct Purpose {
  enum Kind : uint8_t { kAssignment, kInitialization, kReturn, kArgument } kind;
  uint32_t position = 0;  // of the argument, from 1
  NameId callee;
};
void ConvertAsIfByAssignment(Context& context, NodeId value, TypeId target, Purpose purpose);
TypeId CheckCast(Context& context, NodeId node);

// ---- operators.cpp

TypeId CheckUnary(Context& context, NodeId node);
TypeId CheckBinary(Context& context, NodeId node);
TypeId CheckAssign(Context& context, NodeId node);
TypeId CheckCompoundAssign(Context& context, NodeId node);
// Reports unless the size of what `pointer` points to is known.
bool RequireSteppable(Context& context, NodeId where, TypeId pointer);

// ---- conditionals.cpp

TypeId CheckConditional(Context& context, NodeId node);
TypeId CheckGeneric(Context& context, NodeId node);
TypeId CheckChoose(Context& context, NodeId node);

// ---- calls.cpp, generic_builtins.cpp and builtin_folding.cpp

TypeId CheckCall(Context& context, NodeId node);
// Types a function that a call has declared: a builtin, a library function, or `int name()`.
void TypeImplicitFunction(Context& context, DeclId function);
// For a builtin that takes many types. The arguments are values already.
TypeId CheckGenericBuiltin(Context& context, NodeId call, Builtin builtin);
// Checks and folds what the builtin's signature cannot say.
void FinishBuiltinCall(Context& context, NodeId call, Builtin builtin);

// ---- folding.cpp. Each of the Fold functions takes a node that has its type and conversions.

// Records the value of `node`, in its own type.
void SetConstant(Context& context, NodeId node, const Constant& value, bool is_strictly_constant);
void SetInteger(Context& context, NodeId node, Int128 value);
// The number that the operand is known to be, after its conversion.
std::optional<Constant> KnownValue(const TranslationUnit& unit, NodeId operand);
std::optional<Int128> KnownInteger(const TranslationUnit& unit, NodeId operand);
std::optional<bool> KnownTruth(const Context& context, NodeId operand);
void FoldUnary(Context& context, NodeId node);
void FoldBinary(Context& context, NodeId node);
void FoldConditional(Context& context, NodeId node);
void FoldCast(Context& context, NodeId node);

}  // namespace huecc::frontend
