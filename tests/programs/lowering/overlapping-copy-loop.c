// A loop that shifts memory by less than an element keeps the value that it read last.
#include <stdio.h>
#include <string.h>

__attribute__((noinline)) unsigned shift(char* bytes, long count) {
  unsigned last = 0;
  for (long i = 0; i < count; ++i) {
    memcpy(&last, bytes + 4 * i + 1, 4);
    memcpy(bytes + 4 * i, &last, 4);
  }
  return last;
}

int main(void) {
  char text[] = "abcdefghijklmnop";
  const unsigned last = shift(text, 3);
  printf("%.4s %s\n", (const char*)&last, text);
}
