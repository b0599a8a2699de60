// The preprocessor as the rest of the compiler sees it: a stream of tokens (translation phases 1
// to 4). Adjacent string literals stay separate; literals.h joins them.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/language_options.h"
#include "frontend/preprocess/preprocessor_options.h"
#include "frontend/preprocess/token.h"
#include "support/diagnostics.h"
#include "support/source_manager.h"

namespace huecc::frontend {

// A pragma about one symbol, which holds wherever that symbol is declared.
struct SymbolPragma {
  enum class Kind : uint8_t {
    kWeak,    // #pragma weak name [= target]
    kRename,  // #pragma redefine_extname name target
  };
  Kind kind;
  SourceLocation location;
  NameId name;
  NameId target;
};

// A file that was read, for -M.
struct Dependency {
  std::string_view path;
  bool is_system;
  std::optional<FileIdentity> identity;  // if reading the file has shown it
};

// Everything passed to the constructor must outlive it.
class Preprocessor {
 public:
  Preprocessor(const LanguageOptions& language, const PreprocessorOptions& options,
               SourceManager& sources, Interner& names, Diagnostics& diagnostics);
  ~Preprocessor();

  // Call once, before reading tokens.
  void EnterMainFile(std::string_view name, FileContents contents);

  // Reads the next token, with keywords told from identifiers. Repeats kEndOfFile at the end.
  // Throws FatalError if there is no point in going on, as when a header is missing.
  void Next(Token& token);

  // From now on, also appends to `tokens` all that Next gives.
  void KeepTokens(std::vector<Token>& tokens);

  // Instead of calling Next: the whole output of -E.
  std::string PrintAll();

  // These are complete once the end of the file has been read.
  std::span<const SymbolPragma> symbol_pragmas() const;
  std::span<const Dependency> dependencies() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace huecc::frontend
