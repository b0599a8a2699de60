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

void WarnIfEndIsReached(Context& context, NodeId body);

// ---- usage.cpp

void WarnIfDeprecated(Context& context, NodeId use, DeclId decl);
void WarnAboutLocals(Context& context);
void WarnAboutFileScope(Context& context);
// A variable's value is read, by way of `lvalue`.
void NoteRead(Context& context, NodeId lvalue);
// Drops the early reads, from the `start`th on, of variables that have since been assigned: a loop
// or a goto may bring control back to them.
void ExcuseEarlyReads(Context& context, size_t start);

}  // namespace huecc::frontend
