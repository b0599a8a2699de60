// Changing random bytes of a program nearly always breaks its syntax, and then the later stages see
// nothing new. So most mutations of a text replace a whole word by another that may fit there.
#include <cctype>
#include <cstdint>
#include <random>
#include <string>
#include <string_view>
#include <vector>

extern "C" size_t LLVMFuzzerMutate(char* data, size_t size, size_t max_size);

namespace {

constexpr std::string_view kAwkwardWords[] = {
    "0",        "-1",    "65",       "0x7fffffff", "0xffffffff",  "0x7fffffffffffffff",
    "-1ull",    "1e999", "\"\"",     "void",       "_Bool",       "long double",
    "__int128", "float", "struct s", "struct {}",  "_Atomic int", "typeof(int[0])",
    "(void)0",  "({})",  "(void*)0", "(int[]){}",  "static",      "9223372036854775808"};

bool IsInWord(unsigned char byte) { return std::isalnum(byte) != 0 || byte == '_'; }

std::vector<std::string_view> WordsOf(std::string_view text) {
  std::vector<std::string_view> words;
  for (size_t start = 0, end = 0; start < text.size(); start = ++end) {
    while (end < text.size() && IsInWord(text[end])) ++end;
    if (end > start) words.push_back(text.substr(start, end - start));
  }
  return words;
}

}  // namespace

extern "C" size_t LLVMFuzzerCustomMutator(char* data, size_t size, size_t max_size, unsigned seed) {
  std::minstd_rand random(seed);
  const auto pick = [&](const auto& list) { return list[random() % std::size(list)]; };
  std::string text(data, size);
  const std::vector<std::string_view> words = WordsOf({data, size});
  const bool is_binary = text.starts_with("\177ELF") || text.starts_with("!<");
  if (is_binary || words.empty() || random() % 3 == 0) {
    return LLVMFuzzerMutate(data, size, max_size);
  }
  const std::string_view word = pick(words);
  text.replace(word.data() - data, word.size(),
               random() % 3 == 0 ? pick(kAwkwardWords) : pick(words));
  return text.copy(data, max_size);
}
