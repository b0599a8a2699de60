// Parses a user's file, and reports its first error as errors in C are reported.
#include "ssa/text/parser.h"
#include "support/diagnostics.h"

namespace huecc::ssa {

bool ReadModule(std::string_view file_name, FileContents contents, SourceManager& sources,
                Diagnostics& diagnostics, Module& module) {
  constexpr Error<std::string_view> kMalformed{"%s"};
  const FileId file = sources.AddFile(std::move(contents));
  sources.AddSegment(
      {.start = SourceLocation(0), .file = file, .name = sources.KeepName(file_name)});
  try {
    ParseModule(sources.text(file), module);
    return true;
  } catch (const ParseError& error) {
    diagnostics.Report(error.location, kMalformed, error.what());
    return false;
  }
}

}  // namespace huecc::ssa
