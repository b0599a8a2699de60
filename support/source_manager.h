// Owns the source text of a compilation, and says what a SourceLocation means.
//
// There are two kinds of location. *File locations* number the bytes in the order in which the
// preprocessor reads them, so they compare by position in the translation unit. Each #include,
// return from one, or #line starts a new *segment* of them. *Macro locations* stand for the tokens
// of a macro's body in one particular expansion of it.
#pragma once

#include <mutex>
#include <string_view>
#include <vector>

#include "support/files.h"
#include "support/id.h"
#include "support/interner.h"
#include "support/source_location.h"

namespace huecc {

using FileId = Id<struct FileTag>;

// A location as the user should be told it, after #line.
struct SourcePosition {
  std::string_view file;  // lives as long as the SourceManager
  uint32_t line = 0;      // from 1; 0 if there is no location
  uint32_t column = 0;    // in bytes, from 1
};

// From the start of one token to the start of another, both included.
struct SourceRange {
  SourceLocation first;
  SourceLocation last;
};

class SourceManager {
 public:
  static constexpr uint32_t kFirstMacroLocation = 1U << 31;

  // A stretch of one file that is read without interruption.
  struct Segment {
    SourceLocation start;
    FileId file;
    uint32_t offset = 0;    // of `start` in the file
    std::string_view name;  // from KeepName
    // The line that `start` is said to be on is its physical line plus this.
    int32_t line_shift = 0;
    SourceLocation included_from;
    bool is_system = false;
  };

  struct Expansion {
    SourceLocation start;       // the macro location of the first byte of the body
    SourceLocation body;        // the file location of that byte
    SourceLocation invocation;  // of the macro's name; may be a macro location itself
    NameId macro;
  };

  // For a macro location, that of the outermost invocation. Safe to call from several threads once
  // the front end has finished.
  SourcePosition PositionOf(SourceLocation location) const;
  // Whether the token is written in a system header, perhaps in a macro that is used outside one.
  bool IsInSystemHeader(SourceLocation location) const;
  bool IsInMainFile(SourceLocation location) const;

  static bool IsInMacro(SourceLocation location) {
    return location && location.index() >= kFirstMacroLocation;
  }
  // The file location of the outermost macro invocation, or the location itself.
  SourceLocation InvocationOf(SourceLocation location) const;
  // The file location at which the token is written.
  SourceLocation SpellingOf(SourceLocation location) const;
  const Expansion& ExpansionOf(SourceLocation macro_location) const;
  const Segment& SegmentOf(SourceLocation file_location) const;
  const std::vector<Segment>& segments() const { return segments_; }
  // The physical line that holds the location, without its line break.
  std::string_view LineTextOf(SourceLocation file_location) const;

  // For -flto, which has positions but no text: makes the next location, from 0 up, stand for one.
  void AddPosition(SourcePosition position) {
    segments_.push_back({.start = SourceLocation(segments_.size()),
                         .offset = position.column,
                         .name = position.file,
                         .line_shift = static_cast<int32_t>(position.line)});
  }

  // What follows is for the preprocessor.
  FileId AddFile(FileContents contents);
  std::string_view text(FileId file) const { return files_[file].contents.text(); }
  std::string_view KeepName(std::string_view name) { return file_names_[file_names_.Intern(name)]; }
  uint32_t PhysicalLine(FileId file, uint32_t offset) const;
  // `segment.start` lies after every file location handed out so far.
  void AddSegment(const Segment& segment);
  // Returns the first of `size` new macro locations, or none if they have run out.
  SourceLocation AddExpansion(NameId macro, SourceLocation invocation, SourceLocation body,
                              uint32_t size) {
    if (size >= UINT32_MAX - next_macro_location_ || expansions_.size() == kMaxExpansions)
      return {};
    const SourceLocation start(next_macro_location_);
    expansions_.push_back({start, body, invocation, macro});
    next_macro_location_ += size;
    return start;
  }

 private:
  static constexpr size_t kMaxExpansions = 1U << 24;

  struct File {
    FileContents contents;
    // Made when first needed, since most compilations never ask for a line number.
    mutable std::vector<uint32_t> line_starts;
    mutable uint32_t last_line = 1;  // the last answer; the next is usually near it
  };

  IdVector<FileId, File> files_;
  std::vector<Segment> segments_;
  std::vector<Expansion> expansions_;
  Interner file_names_;
  mutable std::mutex line_starts_mutex_;
  uint32_t next_macro_location_ = kFirstMacroLocation;
};

}  // namespace huecc
