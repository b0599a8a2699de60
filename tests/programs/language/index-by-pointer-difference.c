// An index that is the difference of two pointers leads into the array that it indexes.
#include <stdio.h>

char text[8] = "abcdefg";
char copy[8];

__attribute__((noinline)) int shift(const char* start, int seed) {
  char local[4];
  char* volatile seen = local;
  copy[2] = seed;
  for (const char* p = text; *p; p++) copy[p - start] = *p + 1;
  return copy[2] + (seen == 0);
}

int main(void) { printf("%d\n", shift(text, 1)); }
