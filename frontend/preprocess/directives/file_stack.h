// The files that are being read, innermost last. Whenever reading moves to another file, or the
// file's name or line number is changed, the SourceManager and the printer of -E are told.
#pragma once

#include <vector>

#include "frontend/preprocess/directives/header_search.h"
#include "frontend/preprocess/environment.h"
#include "frontend/preprocess/printer.h"
#include "frontend/preprocess/scanner.h"

namespace huecc::frontend {

class FileStack {
 public:
  struct OpenFile {
    FoundHeader header;
    SourceManager::Segment segment;
    SourceLocation first_token;     // where an include guard would have to be
    size_t outer_conditionals = 0;  // how many were open when the file was entered
    Scanner paused_scanner;         // while an inner file is read
  };

  explicit FileStack(const Environment& environment) : environment_(environment) {}

  Scanner& scanner() { return scanner_; }
  OpenFile& current() { return files_.back(); }
  const OpenFile& main_file() const { return files_.front(); }
  size_t depth() const { return files_.size(); }

  void Enter(const FoundHeader& header, const HeaderSearch::Header& file,
             SourceLocation included_from, size_t open_conditionals);
  void Leave();
  // For #line and line markers: from here on, the file goes by this name and numbering.
  void Rename(std::string_view name, uint32_t line, bool is_system, FileChange change,
              SourceLocation directive);

 private:
  void BeginSegment(SourceLocation start, FileChange change);

  const Environment& environment_;
  Scanner scanner_;
  std::vector<OpenFile> files_;
  uint32_t segment_count_ = 0;
};

}  // namespace huecc::frontend
