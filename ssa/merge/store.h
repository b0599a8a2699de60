// Turns a module into the bytes that -flto puts in an object. Only the same build of huecc reads
// them back, so the format is whatever store.cpp and load.cpp agree on.
#pragma once

#include <functional>
#include <string>

#include "ssa/module.h"

namespace huecc::ssa {

// Whether the module keeps its meaning when merged with others. It does not if it has assembly
// that defines symbols, or that names a static one, which merging might have to rename.
bool CanBeMerged(const Module& module);

// `map_path` gives the path that debug information should have for a file or folder.
std::string StoreModule(const Module& module,
                        const std::function<std::string(std::string_view)>& map_path);

}  // namespace huecc::ssa
