// How the printers spell strings, names, literals and the attributes of symbols.
#pragma once

#include <string>

#include "ssa/module.h"

namespace huecc::ssa::text {

std::string Quoted(std::string_view bytes);
// `sigil` and the name, which is quoted unless it is a plain word.
std::string NameText(char sigil, std::string_view name);
// A constant, without its type.
std::string LiteralText(const Function& function, ValueId constant);
// Each with a space in front.
std::string AttributesText(const Module& module, SymbolId symbol);

// Appends a space and `word`, unless the word is empty.
inline void AppendWord(std::string& text, std::string_view word) {
  if (!word.empty()) text.append(" ").append(word);
}

}  // namespace huecc::ssa::text
