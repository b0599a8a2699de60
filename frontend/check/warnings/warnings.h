// Warnings about valid code that is probably wrong. Real projects build with -Werror, so where one
// of these is in doubt, it keeps quiet.
#pragma once

#include "frontend/check/context.h"

namespace huecc::frontend {

// ---- expressions.cpp. Each takes a node that has been checked.

void WarnAboutBinary(Context& context, NodeId node, BinaryOperator op, NodeId left, NodeId right);
void WarnAboutCondition(Context& context, NodeId condition);
void WarnIfResultUnused(Context& context, NodeId expression);
void WarnIfLocalAddress(Context& context, NodeId returned);

// ---- formats.cpp

void CheckFormat(Context& context, NodeId call, DeclId function);

// ---- flow.cpp

// Whether control can leave the statement at its end.
bool ReachesEnd(Context& context, NodeId statement);
void WarnIfEndIsReached(Context& context, NodeId body);

// ---- usage.cpp

void WarnIfDeprecated(Context& context, NodeId use, DeclId decl);
void WarnAboutLocals(Context& context);
void WarnAboutFileScope(Context& context);

// ---- initialization.cpp

void WarnAboutEarlyReads(Context& context);
void NoteAssignment(Context& context, NodeId lvalue);
inline void NoteBranch(Context& context) { context.function.half_assigned.clear(); }
// A variable's value is read, by way of `lvalue`.
void NoteRead(Context& context, NodeId lvalue);
// Drops the early reads, from the `start`th on, of variables that have since been assigned: a loop
// or a goto may bring control back to them.
void ExcuseEarlyReads(Context& context, size_t start);

// Keeps apart what the two arms of an `if` assign.
class ArmAssignments {
 public:
  explicit ArmAssignments(Context& context) : context_(context) {}

  void BeginFirst() { first_ = context_.function.first_assigned.size(); }
  void BeginSecond();
  void Join(If statement);

 private:
  Context& context_;
  size_t first_ = 0, second_ = 0;  // where each arm's part of FunctionState::first_assigned starts
};

}  // namespace huecc::frontend
