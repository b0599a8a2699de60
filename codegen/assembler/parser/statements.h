// Splits assembly source into statements, without their comments, and keeps track of the line.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>

namespace huecc::codegen {

class StatementReader {
 public:
  // `source` must last until it has been read.
  void Start(std::string_view source, std::string_view file_name);
  // The statement lasts until the next call. Returns false at the end.
  bool Next(std::string_view& statement);
  // Makes `text` come next, `count` times over.
  void Insert(std::string text, uint64_t count);
  // Drops the rest of what was inserted, from the given depth on.
  void Abandon(size_t depth) { insertions_.resize(depth); }
  size_t depth() const { return insertions_.size(); }

  // Of the last statement, or of the one that it was inserted for: "file:line".
  std::string position() const { return file_name_ + ":" + std::to_string(statement_line_); }

 private:
  struct Insertion {
    std::string text;
    uint64_t count = 0;
    std::string_view rest;
  };

  void Read(std::string_view& text);
  void CopyQuoted(std::string_view& text);
  void SkipLineComment(std::string_view& text);
  void SkipBlockComment(std::string_view& text);

  std::string_view source_;
  std::deque<Insertion> insertions_;
  uint64_t inserted_bytes_ = 0;
  std::string statement_;
  std::string file_name_;
  uint64_t line_ = 1;
  uint64_t statement_line_ = 1;
};

}  // namespace huecc::codegen
