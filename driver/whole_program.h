// The driver's part in -flto: what goes into an object besides the module, and the linker's way
// back to the compiler.
#pragma once

#include <optional>
#include <string>

#include "driver/measure/file_statistics.h"
#include "driver/options.h"
#include "driver/outcome.h"
#include "linker/whole_program.h"
#include "ssa/module.h"

namespace huecc::driver {

// Names this build of huecc, and the options that files must share to be compiled as one.
std::string KindOfIr(const Options& options);

// Empty if the module cannot be merged with others.
std::string StoreIr(const Options& options, const ssa::Module& module);
void MergeIr(const linker::IrGroup& group, ssa::Module& whole, SourceManager& sources);

// The linker's callback. Gives nothing for the IR of another build, and after a failure, which it
// reports to `outcome`.
std::optional<std::string> CompileIr(const Options& options, const linker::IrGroup& group,
                                     Outcome& outcome, std::vector<FileStatistics>& statistics);

}  // namespace huecc::driver
