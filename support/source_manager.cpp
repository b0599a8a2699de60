#include "support/source_manager.h"

#include <algorithm>
#include <bit>

#include "support/byte_block.h"

namespace huecc {
namespace {

std::vector<uint32_t> FindLineStarts(std::string_view padded_text) {
  std::vector<uint32_t> starts{0};
  starts.reserve(padded_text.size() / 16);
  for (size_t offset = 0; offset < padded_text.size(); offset += ByteBlock::kSize) {
    uint32_t breaks = ByteBlock(padded_text.data() + offset).AnyOf<'\n'>();
    for (; breaks != 0; breaks &= breaks - 1) {
      starts.push_back(offset + std::countr_zero(breaks) + 1);
    }
  }
  starts.push_back(UINT32_MAX);
  return starts;
}

// The last of the ranges that starts at or before `location`.
template <typename Range>
const Range& RangeHolding(const std::vector<Range>& ranges, SourceLocation location) {
  if (ranges.back().start <= location) return ranges.back();
  return *(std::ranges::upper_bound(ranges, location, {}, &Range::start) - 1);
}

uint32_t OffsetIn(const SourceManager::Segment& segment, SourceLocation location) {
  return segment.offset + (location.index() - segment.start.index());
}

}  // namespace

SourcePosition SourceManager::PositionOf(SourceLocation location) const {
  if (!location || segments_.empty()) return {};
  location = InvocationOf(location);
  const Segment& segment = SegmentOf(location);
  if (!segment.file)
    return {segment.name, static_cast<uint32_t>(segment.line_shift), segment.offset};
  const uint32_t offset = OffsetIn(segment, location);
  const uint32_t line = PhysicalLine(segment.file, offset);
  const uint32_t line_start = files_[segment.file].line_starts[line - 1];
  return {segment.name, line + segment.line_shift, offset - line_start + 1};
}

bool SourceManager::IsInSystemHeader(SourceLocation location) const {
  return location && SegmentOf(SpellingOf(location)).is_system;
}

bool SourceManager::IsInMainFile(SourceLocation location) const {
  if (!location) return false;
  const Segment& segment = SegmentOf(InvocationOf(location));
  return segment.file == segments_.front().file && !segment.included_from;
}

SourceLocation SourceManager::InvocationOf(SourceLocation location) const {
  while (IsInMacro(location)) location = ExpansionOf(location).invocation;
  return location;
}

SourceLocation SourceManager::SpellingOf(SourceLocation location) const {
  if (!IsInMacro(location)) return location;
  const Expansion& expansion = ExpansionOf(location);
  return SourceLocation(expansion.body.index() + (location.index() - expansion.start.index()));
}

const SourceManager::Expansion& SourceManager::ExpansionOf(SourceLocation macro_location) const {
  return RangeHolding(expansions_, macro_location);
}

const SourceManager::Segment& SourceManager::SegmentOf(SourceLocation file_location) const {
  return RangeHolding(segments_, file_location);
}

std::string_view SourceManager::LineTextOf(SourceLocation file_location) const {
  const Segment& segment = SegmentOf(file_location);
  const uint32_t line = PhysicalLine(segment.file, OffsetIn(segment, file_location));
  std::string_view rest = text(segment.file).substr(files_[segment.file].line_starts[line - 1]);
  rest = rest.substr(0, rest.find('\n'));
  if (rest.ends_with('\r')) rest.remove_suffix(1);
  return rest;
}

FileId SourceManager::AddFile(FileContents contents) { return files_.Add({std::move(contents)}); }

uint32_t SourceManager::PhysicalLine(FileId file, uint32_t offset) const {
  const std::lock_guard lock(line_starts_mutex_);
  const File& source = files_[file];
  std::vector<uint32_t>& starts = source.line_starts;
  if (starts.empty()) starts = FindLineStarts(source.contents.text());

  constexpr uint32_t kNearbyBytes = 1024;
  uint32_t& line = source.last_line;
  if (offset - starts[line - 1] < kNearbyBytes) {
    while (starts[line] <= offset) ++line;
  } else {
    line = std::ranges::upper_bound(starts, offset) - starts.begin();
  }
  return line;
}

void SourceManager::AddSegment(const Segment& segment) { segments_.push_back(segment); }

}  // namespace huecc
