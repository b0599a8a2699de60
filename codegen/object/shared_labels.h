// The labels, other than the module's symbols, that one fragment defines for others.
#pragma once

#include "codegen/object/expression.h"

namespace huecc::codegen {

constexpr Label kCommonFrameEntry(Label::Kind::kShared, 0);
constexpr Label kLineTableEnd(Label::Kind::kShared, 1);
constexpr uint32_t kFirstDebugLabel = 2;

}  // namespace huecc::codegen
