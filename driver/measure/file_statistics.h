// --stats: gathers what the stages count in each function of a module, and writes it as JSON.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "ssa/module.h"
#include "support/source_manager.h"
#include "support/statistics.h"

namespace huecc::driver {

// Outlives the module.
struct FileStatistics {
  struct OfFunction {
    std::string name;
    std::string file;
    uint32_t line = 0;
    Statistics statistics;
  };

  // Has the stages count in this object from now on.
  void Watch(ssa::Module& module, const SourceManager& sources);

  std::string name;
  Statistics module_steps;  // those that work on all functions at once
  std::vector<OfFunction> functions;
};

std::string StatisticsAsJson(std::span<const FileStatistics> files);

}  // namespace huecc::driver
