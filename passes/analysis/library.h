// The functions of the C library whose meaning the passes rely on (C17 7.1.3 reserves their names).
#pragma once

#include "passes/analysis/summary.h"
#include "ssa/module.h"

namespace huecc::passes {

enum class Routine : uint8_t {
  kNone,
  kMemcpy,
  kMemmove,
  kMemset,
  kMemcmp,
  kStrlen,
  kStrcmp,
  kStrcpy,
  kReader,  // any other that only reads memory
  kMath,    // reads no memory, and writes only errno
};

IdVector<ssa::SymbolId, Routine> FindRoutines(const ssa::Module& module);
// An old program may declare a routine as it likes.
bool HasUsualSignature(Routine routine, const ssa::Signature& signature);
Effects EffectsOfRoutine(Routine routine);

}  // namespace huecc::passes
