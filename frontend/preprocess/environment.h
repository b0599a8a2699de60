// What every part of the preprocessor shares.
#pragma once

#include <string>

#include "frontend/language_options.h"
#include "frontend/preprocess/preprocessor_options.h"
#include "frontend/preprocess/token.h"
#include "support/diagnostics.h"
#include "support/errors.h"
#include "support/source_manager.h"

namespace huecc::frontend {

class Printer;

struct Environment {
  const LanguageOptions& language;
  const PreprocessorOptions& options;
  SourceManager& sources;
  Interner& names;
  Diagnostics& diagnostics;
  Printer* printer = nullptr;   // only for -E
  bool keeps_comments = false;  // gives them to the printer

  std::string_view Spelling(const Token& token) const { return SpellingOf(token, names); }

  // The tokens' spellings, with one space wherever there was any between them.
  std::string Join(std::span<const Token> tokens) const {
    std::string text;
    for (const Token& token : tokens) {
      if (token.Has(Token::kAfterSpace) && &token != tokens.data()) text += ' ';
      text += Spelling(token);
    }
    return text;
  }

  // For errors after which everything else would be an error too.
  [[noreturn]] void Stop() const { throw FatalError("compilation stopped"); }
};

}  // namespace huecc::frontend
