// A legend is text: entries that each end in a zero byte, and start with a letter for their kind.
//   S<file>                          the source file of the lines that follow
//   F<line> <name>                   a function begins
//   C<line> <counter> <amounts...>   work, in the order of kEventNames
#include "ssa/profile/counts.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <charconv>

#include "ssa/profile/image.h"

namespace huecc::ssa::profile {
namespace {

// Takes the space after the number too.
uint64_t TakeNumber(std::string_view& text) {
  uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  RequireSound(error == std::errc());
  text.remove_prefix(std::min<size_t>(end + 1 - text.data(), text.size()));
  return number;
}

void ReadLegend(const Image& image, const std::function<void(const CountedLine&)>& visit) {
  std::string_view text(reinterpret_cast<const char*>(image.records.data()),
                        image.records.size() * sizeof(Record));
  CountedLine line;
  while (!text.empty() && text[0] != '\0') {
    const char kind = text[0];
    const size_t end = text.find('\0');
    RequireSound(end != std::string_view::npos);
    std::string_view entry = text.substr(1, end - 1);
    text.remove_prefix(end + 1);
    if (kind == 'S') {
      line.position.file = entry;
      continue;
    }
    line.position.line = TakeNumber(entry);
    if (kind == 'F') {
      line.function = entry;
      line.function_position = line.position;
      continue;
    }
    const uint64_t counter = TakeNumber(entry);
    RequireSound(kind == 'C' && counter < image.counters.size());
    if (image.counters[counter] == 0) continue;
    for (uint64_t& amount : line.tally.amounts)
      amount = TakeNumber(entry) * image.counters[counter];
    visit(line);
  }
}

}  // namespace

void Legend::SetFile(std::string_view file) {
  if (file == file_) return;
  file_ = file;
  text_.append("S").append(file).push_back('\0');
}

void Legend::BeginFunction(std::string_view name, SourcePosition position) {
  SetFile(position.file);
  text_.append(absl::StrCat("F", position.line, " ")).append(name).push_back('\0');
}

void Legend::Add(uint32_t counter, SourcePosition position, const Tally& tally) {
  SetFile(position.file);
  absl::StrAppend(&text_, "C", position.line, " ", counter, " ", absl::StrJoin(tally.amounts, " "));
  text_.push_back('\0');
}

std::string Legend::StartOfImage(uint32_t counter_count) const {
  const Header header{kCountsMagic, kVersion, text_.size() / sizeof(Record) + 1, counter_count};
  std::string bytes = std::string(reinterpret_cast<const char*>(&header), sizeof header) + text_;
  bytes.resize(sizeof header + header.record_count * sizeof(Record));
  const std::array<uint64_t, 2> total_and_runs{0, 1};
  return bytes.append(reinterpret_cast<const char*>(&total_and_runs), sizeof total_and_runs);
}

uint64_t ReadCounts(std::string_view file, const std::function<void(const CountedLine&)>& visit) {
  uint64_t runs = 0;
  do {
    const Image image = TakeImage(file, kCountsMagic);
    RequireSound(!image.counters.empty());
    runs = image.counters[0];
    ReadLegend(image, visit);
  } while (!file.empty());
  return runs;
}

}  // namespace huecc::ssa::profile
