#include "driver/measure/count_report.h"

#include <absl/strings/str_format.h>

#include <algorithm>
#include <map>
#include <vector>

#include "driver/measure/json.h"
#include "ssa/profile/counts.h"
#include "support/errors.h"
#include "support/files.h"

namespace huecc::driver {
namespace {

using ssa::profile::Event;
using ssa::profile::kEventNames;
using ssa::profile::Tally;

constexpr size_t kRowsShown = 20;

struct Place {
  explicit Place(SourcePosition position) : file(position.file), line(position.line) {}
  auto operator<=>(const Place&) const = default;
  std::string Print() const { return line ? absl::StrFormat("%s:%d", file, line) : "?"; }

  std::string file;
  uint32_t line;
};

struct FunctionCounts {
  Tally total;
  std::map<Place, Tally> lines;
};

struct Counts {
  uint64_t runs = 0;
  Tally total;
  // The copies of a header's function in several objects count as one.
  std::map<std::pair<std::string, Place>, FunctionCounts> functions;
};

Counts LoadCounts(const std::string& path) {
  const FileContents file = FileContents::Read(path);
  Counts counts;
  try {
    counts.runs = ssa::profile::ReadCounts(file.text(), [&](const ssa::profile::CountedLine& line) {
      FunctionCounts& function =
          counts.functions[{std::string(line.function), Place(line.function_position)}];
      for (Tally* sum : {&counts.total, &function.total, &function.lines[Place(line.position)]})
        sum->Add(line.tally);
    });
  } catch (const FatalError& error) {
    throw FatalError("cannot read the counts in '" + path + "': " + error.what());
  }
  return counts;
}

struct Row {
  std::string name;
  Tally tally;
};

std::string WithCommas(uint64_t number) {
  std::string text = std::to_string(number);
  for (size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, ",");
  return text;
}

// Shows the heaviest rows, in columns that are wide enough for `total`.
std::string PrintTable(const std::string& title, std::vector<Row> rows, const Tally& total,
                       uint64_t (*weigh)(const Tally&)) {
  std::erase_if(rows, [&](const Row& row) { return weigh(row.tally) == 0; });
  if (rows.empty()) return "";
  std::ranges::stable_sort(rows, std::greater(), [&](const Row& row) { return weigh(row.tally); });
  const auto print = [&](const auto& cell, const std::string& name) {
    std::string line;
    for (size_t column = 0; column < kEventNames.size(); ++column) {
      const size_t width =
          std::max(kEventNames[column].size(), WithCommas(total.amounts[column]).size());
      absl::StrAppendFormat(&line, "%*s  ", width, cell(column));
    }
    return line + name + '\n';
  };
  std::string text = '\n' + print([](size_t at) { return std::string(kEventNames[at]); }, title);
  for (const Row& row : std::span(rows).first(std::min(rows.size(), kRowsShown)))
    text += print([&](size_t at) { return WithCommas(row.tally.amounts[at]); }, row.name);
  if (rows.size() > kRowsShown)
    absl::StrAppendFormat(&text, "(%d more)\n", rows.size() - kRowsShown);
  return text;
}

uint64_t Instructions(const Tally& tally) { return tally[Event::kInstruction]; }
uint64_t SpillCode(const Tally& tally) { return tally[Event::kSpillStore] + tally[Event::kReload]; }

Json WithTally(Json object, const Tally& tally) {
  for (size_t index = 0; index < kEventNames.size(); ++index)
    object[kEventNames[index]] = tally.amounts[index];
  return object;
}

}  // namespace

std::string CountsAsText(const std::string& path) {
  const Counts counts = LoadCounts(path);
  std::vector<Row> functions{{"(all)", counts.total}};
  std::vector<Row> lines;
  for (const auto& [key, function] : counts.functions) {
    functions.push_back({key.first + " at " + key.second.Print(), function.total});
    for (const auto& [place, tally] : function.lines)
      lines.push_back({place.Print() + " in " + key.first, tally});
  }
  return absl::StrFormat("Executed in %d run%s:\n", counts.runs, counts.runs == 1 ? "" : "s") +
         PrintTable("function", functions, counts.total, Instructions) +
         PrintTable("line, by instructions", lines, counts.total, Instructions) +
         PrintTable("line, by spill code", lines, counts.total, SpillCode);
}

std::string CountsAsJson(const std::string& path) {
  const Counts counts = LoadCounts(path);
  Json functions = Json::array();
  for (const auto& [key, function] : counts.functions) {
    const auto& [name, start] = key;
    Json entry =
        WithTally({{"name", name}, {"file", start.file}, {"line", start.line}}, function.total);
    for (const auto& [place, tally] : function.lines)
      entry["lines"].push_back(WithTally({{"file", place.file}, {"line", place.line}}, tally));
    functions.push_back(std::move(entry));
  }
  return PrintJson({{"version", 1},
                    {"runs", counts.runs},
                    {"total", WithTally(Json::object(), counts.total)},
                    {"functions", std::move(functions)}});
}

}  // namespace huecc::driver
