#include "linker/input/script.h"

#include <algorithm>

#include "support/errors.h"

namespace huecc::linker {
namespace {

class Tokens {
 public:
  Tokens(const std::string& path, std::string_view text, std::string_view punctuation)
      : path_(path), text_(text), punctuation_(punctuation) {
    Advance();
  }

  bool AtEnd() const { return token_.empty(); }

  bool Accept(std::string_view token) {
    if (token_ != token) return false;
    Advance();
    return true;
  }

  void Expect(std::string_view token) {
    if (!Accept(token)) Fail("expected '" + std::string(token) + "'");
  }

  std::string_view Name() {
    std::string_view name = token_;
    if (AtEnd() || IsPunctuation(name[0])) Fail("expected a name");
    Advance();
    return name.starts_with('"') ? name.substr(1, name.size() - 2) : name;
  }

  [[noreturn]] void Fail(const std::string& message) const {
    const auto line = std::ranges::count(text_.substr(0, position_), '\n') + 1;
    throw FatalError(path_ + ":" + std::to_string(line) + ": " + message);
  }

 private:
  static bool IsSpace(unsigned char byte) { return byte <= ' '; }
  bool IsPunctuation(char byte) const { return punctuation_.contains(byte); }

  void SkipPast(std::string_view end, const char* fault) {
    const size_t found = text_.find(end, position_ + end.size());
    if (found == std::string_view::npos) Fail(fault);
    position_ = found + end.size();
  }

  void SkipSpaceAndComments() {
    while (position_ < text_.size()) {
      if (IsSpace(text_[position_])) {
        ++position_;
      } else if (text_[position_] == '#') {
        position_ = std::min(text_.find('\n', position_), text_.size());
      } else if (text_.substr(position_).starts_with("/*")) {
        SkipPast("*/", "unterminated comment");
      } else if (position_ == 0 && text_.starts_with("\xef\xbb\xbf")) {
        position_ = 3;
      } else {
        return;
      }
    }
  }

  void Advance() {
    SkipSpaceAndComments();
    const size_t start = position_;
    if (start == text_.size()) {
      token_ = {};
      return;
    }
    if (text_[start] == '"') {
      SkipPast("\"", "unterminated string");
    } else if (!IsPunctuation(text_[position_++])) {
      while (position_ < text_.size() && !IsSpace(text_[position_]) &&
             !IsPunctuation(text_[position_])) {
        ++position_;
      }
    }
    token_ = text_.substr(start, position_ - start);
  }

  const std::string& path_;
  std::string_view text_;
  std::string_view punctuation_;
  std::string_view token_;
  size_t position_ = 0;
};

// inputs: '(' (name | 'AS_NEEDED' '(' name* ')')* ')'
void ParseInputs(Tokens& tokens, std::vector<ScriptInput>& inputs) {
  tokens.Expect("(");
  for (bool as_needed = false;;) {
    if (tokens.Accept(")")) {
      if (!as_needed) return;
      as_needed = false;
    } else if (!as_needed && tokens.Accept("AS_NEEDED")) {
      tokens.Expect("(");
      as_needed = true;
    } else if (!tokens.Accept(",")) {
      inputs.push_back({tokens.Name(), as_needed});
    }
  }
}

// patterns: ('global' ':' | 'local' ':' | name ';' | 'extern' '"C"' '{' (name ';')* '}' ';')* '}'
void ParsePatterns(Tokens& tokens, VersionNode& node) {
  std::vector<std::string_view>* patterns = &node.globals;
  for (bool in_extern = false;;) {
    if (tokens.Accept("}")) {
      if (!in_extern) return;
      in_extern = false;
    } else if (!in_extern && tokens.Accept("extern")) {
      if (tokens.Name() != "C") tokens.Fail("only extern \"C\" is supported");
      tokens.Expect("{");
      in_extern = true;
    } else if (!tokens.Accept(";")) {
      const std::string_view name = tokens.Name();
      if (!tokens.Accept(":")) {
        patterns->push_back(name);
      } else if (name == "global" || name == "local") {
        patterns = name == "global" ? &node.globals : &node.locals;
      } else {
        tokens.Fail("expected 'global:' or 'local:'");
      }
    }
  }
}

}  // namespace

std::vector<ScriptInput> ParseLibraryScript(const std::string& path, std::string_view text) {
  std::vector<ScriptInput> inputs;
  for (Tokens tokens(path, text, "(),;"); !tokens.AtEnd();) {
    if (tokens.Accept("GROUP") || tokens.Accept("INPUT")) {
      ParseInputs(tokens, inputs);
    } else if (tokens.Accept("OUTPUT_FORMAT") || tokens.Accept("OUTPUT_ARCH")) {
      std::vector<ScriptInput> formats;
      ParseInputs(tokens, formats);
    } else if (!tokens.Accept(";")) {
      tokens.Fail("not an object or library, nor a linker script of GROUP and INPUT commands");
    }
  }
  return inputs;
}

// node: name? '{' patterns name* ';'
std::vector<VersionNode> ParseVersionScript(const std::string& path, std::string_view text) {
  std::vector<VersionNode> nodes;
  for (Tokens tokens(path, text, "{}:;"); !tokens.AtEnd();) {
    VersionNode& node = nodes.emplace_back();
    if (!tokens.Accept("{")) {
      node.name = tokens.Name();
      tokens.Expect("{");
    }
    ParsePatterns(tokens, node);
    while (!tokens.Accept(";")) node.parents.push_back(tokens.Name());
  }
  return nodes;
}

}  // namespace huecc::linker
