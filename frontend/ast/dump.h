// Walks of the whole tree that go by the table of shapes.
#pragma once

#include <string>

#include "frontend/ast/types.h"

namespace huecc::frontend {

class TranslationUnit;

// A node without its children. What it lacks is empty or none.
struct NodeDescription {
  std::string_view kind;
  std::string detail;  // its fields, such as "+" or "x#12"
  NameId name;
  DeclId decl;
  TypeId type;
  TypeId converted;
  bool is_lvalue = false;
  std::string constant;
};
NodeDescription Describe(const TranslationUnit& unit, NodeId node);

// For --emit=ast: an indented outline, with each expression's type and conversion.
std::string PrintAst(const TranslationUnit& unit);

// Throws InternalError unless every node has its declared shape, and at most one parent.
void VerifyAst(const TranslationUnit& unit);

}  // namespace huecc::frontend
