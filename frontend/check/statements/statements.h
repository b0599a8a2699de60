// What the checker's parts ask of statements.
#pragma once

#include "frontend/check/context.h"

namespace huecc::frontend {

// ---- statements.cpp

void CheckStatement(Context& context, NodeId node);
TypeId CheckStatementExpression(Context& context, NodeId node);

// ---- switches.cpp

void CheckSwitch(Context& context, NodeId node);
// A Case or a Default.
void CheckCase(Context& context, NodeId node);

// ---- asm.cpp

void CheckAsm(Context& context, NodeId node);

}  // namespace huecc::frontend
