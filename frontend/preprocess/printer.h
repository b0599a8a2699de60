// Writes the output of -E: tokens that scan back as the same tokens, on their own lines, with gcc's
// line markers.
#pragma once

#include <deque>
#include <string>
#include <string_view>

#include "frontend/preprocess/environment.h"

namespace huecc::frontend {

// The values are the flags of a line marker.
enum class FileChange : uint8_t { kNone = 0, kEnter = 1, kReturn = 2 };

class Printer {
 public:
  explicit Printer(const Environment& environment);

  void Print(const Token& token);
  // For -C. It waits for its turn, since the scanner may be ahead of a macro's expansion.
  void AddComment(SourceLocation location, std::string_view text) {
    comments_.push_back({location, text});
  }
  // On a line of its own.
  void PrintDirective(SourceLocation location, std::string_view text);
  void ChangeFile(const SourceManager::Segment& segment, FileChange change);
  std::string Finish();

 private:
  struct Comment {
    SourceLocation location;
    std::string_view text;
  };

  // None means all.
  void PrintCommentsBefore(SourceLocation location);
  uint32_t OffsetOf(SourceLocation location) const;
  uint32_t LineAt(uint32_t offset) const;
  void BeginLine(SourceLocation location);
  void MoveToLine(uint32_t line);
  void EndLine();
  void PrintMarker(uint32_t line, FileChange change);
  bool WouldJoinPrevious(const Token& token, char first) const;

  const Environment& environment_;
  std::string text_;
  SourceManager::Segment segment_;
  std::string marker_name_;  // the segment's, in quotes
  uint32_t line_ = 1;        // that the end of text_ is on
  bool at_line_start_ = true;
  std::deque<Comment> comments_;
  SourceLocation after_comment_;  // the next thing on the line of the last comment
  TokenKind previous_kind_ = TokenKind::kEndOfFile;
  uint32_t previous_end_ = 0;  // the location just after the previous token
};

}  // namespace huecc::frontend
