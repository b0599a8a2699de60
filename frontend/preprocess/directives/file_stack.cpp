#include "frontend/preprocess/directives/file_stack.h"

namespace huecc::frontend {
namespace {

constexpr size_t kMaxIncludeDepth = 200;
constexpr uint32_t kMaxSegments = 1 << 23;

constexpr Error<int64_t> kIncludesTooDeep{"#include is nested more than %s deep"};

// One past the scanner, so that the end of a file has a location of its own.
SourceLocation After(const Scanner& scanner) {
  return SourceLocation(scanner.location().index() + 1);
}

}  // namespace

void FileStack::Enter(const FoundHeader& header, const HeaderSearch::Header& file,
                      SourceLocation included_from, size_t open_conditionals) {
  if (files_.size() > kMaxIncludeDepth) {
    environment_.diagnostics.Report(included_from, kIncludesTooDeep, kMaxIncludeDepth);
    environment_.Stop();
  }
  const std::string_view text = environment_.sources.text(file.file);
  if (text.size() >= SourceManager::kFirstMacroLocation) {
    throw FatalError("'" + std::string(file.path) + "' is longer than 2 GiB");
  }
  const FileChange change = files_.empty() ? FileChange::kNone : FileChange::kEnter;
  const SourceLocation start = After(scanner_);
  if (!files_.empty()) current().paused_scanner = scanner_;
  files_.push_back({.header = header, .outer_conditionals = open_conditionals});
  current().segment = {.file = file.file,
                       .name = file.path,
                       .included_from = included_from,
                       .is_system = header.is_system};
  scanner_ = Scanner(environment_, text, start);
  BeginSegment(start, change);
}

void FileStack::Leave() {
  const SourceLocation start = After(scanner_);
  files_.pop_back();
  scanner_ = current().paused_scanner;
  BeginSegment(start, FileChange::kReturn);
}

void FileStack::Rename(std::string_view name, uint32_t line, bool is_system, FileChange change,
                       SourceLocation directive) {
  SourceManager& sources = environment_.sources;
  SourceManager::Segment& segment = current().segment;
  segment.name = sources.KeepName(name);
  segment.line_shift =
      static_cast<int32_t>(line - sources.PhysicalLine(segment.file, scanner_.offset()));
  segment.is_system = current().header.is_system = is_system;
  if (change == FileChange::kEnter) segment.included_from = directive;
  if (change == FileChange::kReturn && segment.included_from) {
    segment.included_from = sources.SegmentOf(segment.included_from).included_from;
  }
  BeginSegment(After(scanner_), change);
}

void FileStack::BeginSegment(SourceLocation start, FileChange change) {
  if (uint64_t{start.index()} + scanner_.remaining() + 1 >= SourceManager::kFirstMacroLocation ||
      ++segment_count_ > kMaxSegments) {
    throw FatalError("the translation unit has more than 2 GiB of text or 4 million includes");
  }
  SourceManager::Segment& segment = current().segment;
  segment.start = start;
  segment.offset = scanner_.offset();
  scanner_.Relocate(start);
  environment_.sources.AddSegment(segment);
  if (environment_.printer != nullptr) environment_.printer->ChangeFile(segment, change);
}

}  // namespace huecc::frontend
