#include <pcre2.h>

#include "workload.h"

static const char* const patterns[] = {
    "\\b(\\w+) \\1\\b",
    "[a-z]+ing\\b",
    "(?i)(THE|ate|ion|est)[a-z]{2,5} ",
    "(?m)^(\\w+) .*?(\\d{3,})",
    "(?<=\\d )(?:[aeiou]\\w*|\\w*[^aeiou ]) (?!t)",
    "\\b(?:(\\w)(?:(?R)|\\w?)\\1)\\b",
    "(*UTF)\\p{Ll}{9,}+\\s",
};

static void search(const char* pattern, const char* text, size_t size) {
  int error;
  PCRE2_SIZE offset;
  pcre2_code* code =
      pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED, 0, &error, &offset, NULL);
  REQUIRE(code);
  pcre2_match_data* match = pcre2_match_data_create_from_pattern(code, NULL);
  PCRE2_SIZE* range = pcre2_get_ovector_pointer(match);
  size_t count = 0;
  uint64_t sum = 0;
  for (offset = 0;; offset = range[1], count++) {
    error = pcre2_match(code, (PCRE2_SPTR)text, size, offset, PCRE2_NO_UTF_CHECK, match, NULL);
    if (error < 0) break;
    sum = checksum(sum, range, 2 * sizeof *range);
  }
  REQUIRE(error == PCRE2_ERROR_NOMATCH);
  report(pattern, count, sum);
  pcre2_match_data_free(match);
  pcre2_code_free(code);
}

int main(int argc, char** argv) {
  size_t size = workload_size(argc, argv) * 35000;
  const char* text = make_text(size);
  for (size_t i = 0; i < sizeof patterns / sizeof *patterns; i++) search(patterns[i], text, size);
}
