// What --stats says about a function's machine code, whichever allocator made it.
#pragma once

#include "codegen/object/function_writer.h"
#include "support/statistics.h"

namespace huecc::codegen {

void CountPhis(const ssa::Function& function, Statistics& statistics);
// The values of `function` from `first_added` on are the allocator's.
void CountRematerializations(const ssa::Function& function, ssa::ValueId first_added,
                             Statistics& statistics);
void CountCode(const Tally& tally, const Fragment& fragment, Statistics& statistics);

}  // namespace huecc::codegen
