#include "regalloc/exchange/lines.h"

#include <absl/strings/str_format.h>
#include <absl/strings/str_split.h>

#include <charconv>

#include "support/errors.h"

namespace huecc::regalloc {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

template <typename T>
bool ReadWholeWord(std::string_view word, T& number) {
  const auto [end, error] = std::from_chars(word.begin(), word.end(), number);
  return error == std::errc() && end == word.end();
}

}  // namespace

Lines::Lines(std::string path, std::string_view text) : path_(std::move(path)), rest_(text) {
  if (rest_.starts_with(kByteOrderMark)) rest_.remove_prefix(kByteOrderMark.size());
}

bool Lines::Next() {
  while (!rest_.empty()) {
    const std::string_view line = rest_.substr(0, rest_.find('\n'));
    rest_.remove_prefix(std::min(line.size() + 1, rest_.size()));
    ++line_;
    words_.clear();
    for (const absl::string_view word :
         absl::StrSplit(absl::string_view(line.data(), line.size()), absl::ByAnyChar(" \t\r"),
                        absl::SkipEmpty())) {
      words_.emplace_back(word.data(), word.size());
    }
    if (!words_.empty() && kind() != "c") return true;
  }
  return false;
}

std::string_view Lines::Word(size_t index) const {
  if (index >= words_.size()) Refuse("the line ends too soon");
  return words_[index];
}

uint32_t Lines::Number(size_t index, uint32_t least, uint32_t most) const {
  uint32_t number = 0;
  if (!ReadWholeWord(Word(index), number) || number < least || number > most) {
    Refuse(absl::StrFormat("expected a number from %d to %d, not '%s'", least, most,
                           std::string(Word(index))));
  }
  return number;
}

float Lines::Weight(size_t index) const {
  float weight = 0;
  if (!ReadWholeWord(Word(index), weight) || !(weight >= 0))
    Refuse("expected a weight that is not negative, not '" + std::string(Word(index)) + "'");
  return weight;
}

void Lines::Refuse(std::string_view reason) const {
  throw FatalError(absl::StrFormat("%s:%d: %s", path_, std::max(line_, 1), std::string(reason)));
}

}  // namespace huecc::regalloc
