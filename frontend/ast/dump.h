// Walks of the whole tree that go by the table of shapes.
#pragma once

#include <string>

namespace huecc::frontend {

class TranslationUnit;

// For --emit=ast: an indented outline, with each expression's type and conversion.
std::string PrintAst(const TranslationUnit& unit);

// Throws InternalError unless every node has its declared shape, and at most one parent.
void VerifyAst(const TranslationUnit& unit);

}  // namespace huecc::frontend
