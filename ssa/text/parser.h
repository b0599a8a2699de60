// Reads the text form that docs/ir.md describes. What it accepts has passed the verifier.
#pragma once

#include "ssa/module.h"
#include "support/errors.h"
#include "support/files.h"

namespace huecc {
class Diagnostics;
class SourceManager;
}  // namespace huecc

namespace huecc::ssa {

class ParseError : public FatalError {
 public:
  ParseError(SourceLocation location, const std::string& message)
      : FatalError(message), location(location) {}

  SourceLocation location;
};

// Fills in an empty module, or throws ParseError. Locations are offsets into `text`.
void ParseModule(std::string_view text, Module& module);

// The same for a user's file, which must be the first that `sources` sees. Reports any error, and
// returns whether there was none.
bool ReadModule(std::string_view file_name, FileContents contents, SourceManager& sources,
                Diagnostics& diagnostics, Module& module);

}  // namespace huecc::ssa
