// The labels, other than the module's symbols, that one fragment defines for others.
#pragma once

#include "codegen/object/expression.h"

namespace huecc::codegen {

constexpr Label SharedLabel(uint32_t number) { return {Label::Kind::kShared, number}; }

constexpr Label kCommonFrameEntry = SharedLabel(0);
constexpr Label kLineTableEnd = SharedLabel(1);
constexpr Label kAbbreviationsStart = SharedLabel(2);
constexpr Label kUnitStart = SharedLabel(3);
constexpr Label kUnitEnd = SharedLabel(4);
constexpr Label kUnitRanges = SharedLabel(5);
constexpr Label kRangeListsEnd = SharedLabel(6);
constexpr Label kLocationListsEnd = SharedLabel(7);
// From here on come those of types and functions: see DebugUnit.
constexpr uint32_t kFirstDebugLabel = 8;

}  // namespace huecc::codegen
