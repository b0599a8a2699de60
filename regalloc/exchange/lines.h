// Reads a text format in which each line is a record of words.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace huecc::regalloc {

class Lines {
 public:
  Lines(std::string path, std::string_view text);

  // Moves on to the next line that is neither blank nor a comment, which starts with the word "c".
  bool Next();
  std::string_view kind() const { return words_.front(); }

  // These throw FatalError, with the path and the line, if the word is missing or wrong.
  std::string_view Word(size_t index) const;
  uint32_t Number(size_t index, uint32_t least, uint32_t most) const;
  float Weight(size_t index) const;  // not negative, but perhaps "inf"
  [[noreturn]] void Refuse(std::string_view reason) const;

 private:
  std::string path_;
  std::string_view rest_;
  int line_ = 0;
  std::vector<std::string_view> words_;
};

}  // namespace huecc::regalloc
