// Joins stored modules into one that means what the linker would have made of their machine code.
#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "ssa/module.h"
#include "support/source_manager.h"

namespace huecc::ssa {

// What the linker has found out about a global name. The default allows no liberties.
struct Resolution {
  bool prevails = true;         // the definition in the module that asks is the one that counts
  bool is_used_outside = true;  // of the modules that are being merged
  bool is_exported = true;
  bool is_required = false;  // some reference to it is not weak
};

// `whole` starts empty, and `sources` gets the positions that its debug information refers to.
// `resolve` takes the index of a module. Throws FatalError if the modules contradict each other.
void Merge(std::span<const std::string_view> stored,
           const std::function<Resolution(size_t, std::string_view)>& resolve, Module& whole,
           SourceManager& sources);

}  // namespace huecc::ssa
