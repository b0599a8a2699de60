#pragma once

#include "support/id.h"

namespace huecc {

// A place in the source text of one compilation. Only SourceManager can turn it into a file, a line
// and a column, so everything else carries four bytes.
using SourceLocation = Id<struct SourceLocationTag>;

}  // namespace huecc
