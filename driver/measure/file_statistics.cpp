#include "driver/measure/file_statistics.h"

#include <cmath>

#include "driver/measure/json.h"

namespace huecc::driver {
namespace {

Json StepsAsJson(const Statistics& statistics) {
  Json steps = Json::array();
  for (const auto& [name, instructions_in, instructions_out, time] : statistics.steps) {
    steps.push_back({{"step", name},
                     {"instructions_in", instructions_in},
                     {"instructions_out", instructions_out},
                     {"nanoseconds", time.count()}});
  }
  return steps;
}

Json FunctionAsJson(const FileStatistics::OfFunction& function) {
  Json counts = Json::object();
  for (const auto& [name, amount] : function.statistics.entries())
    counts[name] = amount == std::trunc(amount) ? Json(std::llround(amount)) : Json(amount);
  std::chrono::nanoseconds time{};
  for (const Statistics::Step& step : function.statistics.steps) time += step.time;
  return {{"name", function.name},       {"file", function.file},
          {"line", function.line},       {"nanoseconds", time.count()},
          {"counts", std::move(counts)}, {"steps", StepsAsJson(function.statistics)}};
}

}  // namespace

void FileStatistics::Watch(ssa::Module& module, const SourceManager& sources) {
  functions.reserve(module.functions.size());  // so that the pointers stay good
  for (const ssa::FunctionId id : module.functions.ids()) {
    if (!module.IsLive(id)) continue;
    const ssa::Function& function = module.functions[id];
    const SourcePosition position = sources.PositionOf(function.location);
    functions.push_back(
        {std::string(module.NameOf(function.symbol)), std::string(position.file), position.line});
    module.statistics.Grow(function.symbol) = &functions.back().statistics;
  }
}

std::string StatisticsAsJson(std::span<const FileStatistics> files) {
  Json entries = Json::array();
  for (const FileStatistics& file : files) {
    Json functions = Json::array();
    for (const auto& function : file.functions) functions.push_back(FunctionAsJson(function));
    entries.push_back({{"name", file.name},
                       {"steps", StepsAsJson(file.module_steps)},
                       {"functions", std::move(functions)}});
  }
  return PrintJson({{"version", 1}, {"files", std::move(entries)}});
}

}  // namespace huecc::driver
