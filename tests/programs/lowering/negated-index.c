// Simplifying `end + -n` to `end - n` must not hide which array is written.
#include <stdio.h>

__attribute__((noinline)) int write_from_end(long distance) {
  char bytes[8];
  char *end = bytes + 8;
  long index = -distance;
  bytes[3] = 1;
  end[index] = 2;
  return bytes[3];
}

int main(void) { printf("%d %d\n", write_from_end(5), write_from_end(4)); }
