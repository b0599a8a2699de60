// Macro replacement (C23 6.10.5).
//
// Tokens come from a stack of *contexts*, each the unread rest of one macro's replacement, and from
// the current file when the stack is empty. A macro is not replaced while its context is on the
// stack, and a name that is met in that state is marked never to be replaced. This gives the
// standard's results without keeping a set of hidden names on each token.
#pragma once

#include <absl/container/inlined_vector.h>

#include <optional>
#include <span>
#include <vector>

#include "frontend/preprocess/directives/file_stack.h"
#include "frontend/preprocess/environment.h"
#include "frontend/preprocess/macros/macro_table.h"

namespace huecc::frontend {

class Directives;

class Expander {
 public:
  Expander(const Environment& environment, MacroTable& macros, FileStack& files,
           Directives& directives)
      : environment_(environment), macros_(macros), files_(files), directives_(directives) {}

  // The next token after replacement. Directives are carried out on the way.
  void Next(Token& token) {
    NextUnexpanded(token);
    if (MacroNamedBy(token) || IsEndOfFile(token)) Resolve(token);
  }

  // Does not go on past the end of a file.
  void NextUnexpanded(Token& token) {
    if (!contexts_.empty() && NextFromContext(token)) return;
    files_.scanner().Scan(token);
    if (token.Is(TokenKind::kHash) && token.Has(Token::kStartsLine)) NextAfterDirectives(token);
  }

  // Reads "name" or <name>, perhaps from macros. Reports an error if there is neither.
  std::optional<HeaderName> ReadHeaderName();
  // Makes `tokens` the next to be read.
  void Insert(std::vector<Token> tokens);
  // Forgets what is left of the replacements that a directive started.
  void DropContexts();

 private:
  using Buffer = std::vector<Token>;

  struct Context {
    explicit Context(std::span<const Token> tokens)
        : next(tokens.data()), end(tokens.data() + tokens.size()) {}

    const Token* next;
    const Token* end;
    uint32_t location_shift = 0;  // turns the body's file locations into macro locations
    // An argument that is being expanded ends like a file: nothing after it may be taken.
    bool is_argument = false;
    uint8_t final_space = 0;  // goes to the token after the last
    MacroDefinition* macro = nullptr;
    Buffer storage;
  };

  struct Argument {
    uint32_t begin = 0;  // in Invocation::written
    uint32_t end = 0;
    uint32_t expanded_begin = 0;  // in Invocation::expanded
    uint32_t expanded_end = 0;
    bool is_expanded = false;
  };

  struct Invocation {
    explicit Invocation(MacroDefinition& macro) : macro(macro) {}

    MacroDefinition& macro;
    uint32_t location_shift = 0;
    absl::InlinedVector<Argument, 8> arguments;
    Buffer written;
    Buffer expanded;
    bool omits_variadic = false;  // not even an empty argument was given for "..."
    bool has_placemarkers = false;

    std::span<const Token> Written(size_t index) const {
      return {written.data() + arguments[index].begin, written.data() + arguments[index].end};
    }
  };

  MacroId MacroNamedBy(const Token& token) const {
    if (!token.Is(TokenKind::kIdentifier) || token.Has(Token::kNeverExpand)) return {};
    return macros_.Find(token.name);
  }
  bool IsEndOfFile(const Token& token) const {
    return token.Is(TokenKind::kEndOfFile) && contexts_.empty();
  }

  // expander.cpp
  void Resolve(Token& token);
  bool NextFromContext(Token& token);
  void NextAfterDirectives(Token& token);
  void PopContext();
  bool Expand(Token& name, MacroDefinition& macro);
  bool ConsumeLeftParen();
  bool CollectArguments(const Token& name, Invocation& invocation);
  bool CheckArgumentCount(const Token& name, Invocation& invocation);
  std::span<const Token> ExpandedArgument(Invocation& invocation, size_t index);
  void Spend(size_t work, SourceLocation location);
  [[noreturn]] void StopAtLimit(SourceLocation location);
  Buffer TakeBuffer();
  void Recycle(Buffer& buffer);

  // substitution.cpp
  uint8_t Substitute(Invocation& invocation, std::span<const Token> body, Buffer& result);
  void AppendArgument(Invocation& invocation, const Token& parameter, bool is_pasted,
                      Buffer& result);
  const Token* AppendOptional(Invocation& invocation, const Token* start, Buffer& result);
  Token Stringize(std::span<const Token> tokens, SourceLocation location);
  void Paste(Buffer& tokens, size_t right);

  // builtin_macros.cpp
  bool ExpandBuiltin(Token& name, BuiltinMacro builtin);
  bool ExpandPragmaOperator(const Token& name);
  int AnswerQuery(const Token& name, BuiltinMacro query);
  std::string FormatTime(const char* format);

  const Environment& environment_;
  MacroTable& macros_;
  FileStack& files_;
  Directives& directives_;
  std::vector<Context> contexts_;
  std::vector<Buffer> spare_buffers_;
  uint32_t argument_depth_ = 0;
  uint64_t work_ = 0;  // tokens and bytes that replacement has made
  uint32_t counter_ = 0;
  std::optional<int64_t> start_time_;
};

}  // namespace huecc::frontend
