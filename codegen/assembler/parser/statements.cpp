#include "codegen/assembler/parser/statements.h"

#include <algorithm>
#include <charconv>

#include "codegen/assembler/parser/scanner.h"

namespace huecc::codegen {
namespace {

constexpr size_t kMaxInsertionDepth = 256;
constexpr uint64_t kMaxInsertedBytes = uint64_t{1} << 27;

}  // namespace

void StatementReader::Start(std::string_view source, std::string_view file_name) {
  if (source.starts_with("\xef\xbb\xbf")) source.remove_prefix(3);  // a byte-order mark
  source_ = source;
  file_name_ = file_name;
  line_ = statement_line_ = 1;
}

void StatementReader::Insert(std::string text, uint64_t count) {
  if (insertions_.size() == kMaxInsertionDepth) Refuse("macros are nested too deeply");
  inserted_bytes_ += std::min(count, kMaxInsertedBytes) * (text.size() + 1);
  if (inserted_bytes_ > kMaxInsertedBytes) Refuse("macros and repetitions expand to over 128 MB");
  insertions_.push_back({std::move(text), count});
}

bool StatementReader::Next(std::string_view& statement) {
  while (!insertions_.empty() && insertions_.back().rest.empty()) {
    Insertion& insertion = insertions_.back();
    insertion.rest = insertion.text;
    if (insertion.count-- == 0) insertions_.pop_back();
  }
  if (!insertions_.empty()) {
    const uint64_t line = line_;
    Read(insertions_.back().rest);
    line_ = line;
  } else {
    if (source_.empty()) return false;
    statement_line_ = line_;
    Read(source_);
  }
  statement = statement_;
  return true;
}

void StatementReader::Read(std::string_view& text) {
  statement_.clear();
  while (!text.empty()) {
    const char c = text.front();
    if (c == '"' || c == '\'') {
      CopyQuoted(text);
    } else if (c == '#' || (c == '/' && text.starts_with("//"))) {
      SkipLineComment(text);
    } else if (c == '/' && text.starts_with("/*")) {
      SkipBlockComment(text);
    } else {
      text.remove_prefix(1);
      line_ += c == '\n';
      if (c == '\n' || c == ';') return;
      statement_ += c;
    }
  }
}

void StatementReader::CopyQuoted(std::string_view& text) {
  const char quote = text.front();
  size_t end = 1;
  while (end < text.size() && text[end] != '\n' &&
         (text[end] != quote || (quote == '\'' && end == 1))) {
    end += text[end] == '\\' ? 2 : 1;
    if (quote == '\'') break;  // a character needs no closing quote
  }
  end = std::min(text.size(), end + (end < text.size() && text[end] == quote));
  statement_ += text.substr(0, end);
  text.remove_prefix(end);
}

// The preprocessor's line markers, such as  # 12 "file.S",  are comments that move the position.
void StatementReader::SkipLineComment(std::string_view& text) {
  const std::string_view comment = text.substr(0, text.find('\n'));
  text.remove_prefix(comment.size());
  if (!statement_.empty() || !comment.starts_with("# ")) return;
  uint64_t line = 0;
  const auto [end, error] = std::from_chars(comment.begin() + 2, comment.end(), line);
  const std::string_view rest(end, comment.end());
  if (error != std::errc() || !rest.starts_with(" \"")) return;
  file_name_ = rest.substr(2, rest.rfind('"') - 2);
  line_ = line - 1;
}

void StatementReader::SkipBlockComment(std::string_view& text) {
  const size_t end = text.find("*/", 2);
  if (end == std::string_view::npos) Refuse("the comment has no end");
  line_ += std::count(text.begin(), text.begin() + end, '\n');
  text.remove_prefix(end + 2);
  statement_ += ' ';
}

}  // namespace huecc::codegen
