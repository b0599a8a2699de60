// #pragma and _Pragma. Some act on the preprocessor itself. The rest leave state for the parser,
// or with -E are printed for whatever compiles the output.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "frontend/preprocess/directives/file_stack.h"
#include "frontend/preprocess/environment.h"
#include "frontend/preprocess/macros/macro_table.h"
#include "frontend/preprocess/preprocessor.h"

namespace huecc::frontend {

class Pragmas {
 public:
  Pragmas(const Environment& environment, MacroTable& macros, HeaderSearch& headers,
          FileStack& files)
      : environment_(environment), macros_(macros), headers_(headers), files_(files) {}

  void Run(SourceLocation location, std::span<const Token> tokens);

  PragmaState state() const { return state_; }
  std::span<const SymbolPragma> symbol_pragmas() const { return symbol_pragmas_; }

 private:
  class Reader;
  struct Handler;
  struct SavedMacro {
    NameId name;
    MacroId macro;
  };
  struct SavedPacking {
    NameId label;
    uint8_t alignment;
  };

  static const Handler* FindHandler(Reader& reader);

  // Each returns whether the pragma was well formed.
  bool Once(Reader& reader);
  bool SystemHeader(Reader& reader);
  bool PushMacro(Reader& reader);
  bool PopMacro(Reader& reader);
  bool UserWarning(Reader& reader);
  bool UserError(Reader& reader);
  bool Message(Reader& reader);
  bool Diagnostic(Reader& reader);
  bool Pack(Reader& reader);
  bool SetVisibility(Reader& reader);
  bool Weak(Reader& reader);
  bool Rename(Reader& reader);
  bool Optimize(Reader& reader);
  bool AccessEnvironment(Reader& reader);
  bool Ignore(Reader& reader);
  bool RefuseUnlessDefault(Reader& reader);

  const Environment& environment_;
  MacroTable& macros_;
  HeaderSearch& headers_;
  FileStack& files_;
  PragmaState state_;
  std::vector<SavedMacro> saved_macros_;
  std::vector<SavedPacking> saved_packings_;
  std::vector<Visibility> saved_visibilities_;
  std::vector<WarningSettings> saved_warnings_;
  std::vector<SymbolPragma> symbol_pragmas_;
};

}  // namespace huecc::frontend
