// The source files of a recording: those that its positions point into.
#pragma once

#include <nlohmann/json.hpp>

#include "support/source_manager.h"

namespace huecc::driver::explain {

using Json = nlohmann::json;

class SourceTable {
 public:
  explicit SourceTable(const SourceManager& sources) : sources_(sources) {
    IndexOf(sources.segments().front());
  }

  // [file, line, column], or null.
  Json PositionOf(SourceLocation location) {
    if (!location) return {};
    const SourceManager::Segment& segment = sources_.SegmentOf(sources_.InvocationOf(location));
    const SourcePosition position = sources_.PositionOf(location);
    return Json::array({IndexOf(segment), position.line - segment.line_shift, position.column});
  }

  const SourceManager& sources() const { return sources_; }
  Json& files() { return files_; }

 private:
  size_t IndexOf(const SourceManager::Segment& segment) {
    std::optional<size_t>& index = indices_.Grow(segment.file);
    if (!index) {
      index = files_.size();
      files_.push_back({{"name", segment.name}, {"text", sources_.text(segment.file)}});
    }
    return *index;
  }

  const SourceManager& sources_;
  IdVector<FileId, std::optional<size_t>> indices_;
  Json files_ = Json::array();
};

}  // namespace huecc::driver::explain
